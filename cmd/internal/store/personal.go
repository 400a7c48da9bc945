package store

import (
	"os"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// QuotesPersonal reports whether text repeats a personal memory. If that cannot be found out, it says so too.
func (w *Workspace) QuotesPersonal(text string, shown []journal.Shown) bool {
	files, err := w.personalLike(text, shown)
	return err != nil || slices.ContainsFunc(files, func(f memex.File) bool {
		wasShown := slices.ContainsFunc(shown, func(s journal.Shown) bool { return s.ID == f.ID })
		return journal.Quotes(text, f.Memory, wasShown)
	})
}

// RefusePersonal fails if a text that is bound for the project says most of what a personal
// memory says, unless the project has that already: as a memory, or in the text that this one replaces.
func (w *Workspace) RefusePersonal(text, replaced string) error {
	files, err := w.personalLike(text, nil)
	said := journal.TextOf(text)
	for _, f := range files {
		if journal.WordingOf(f.Memory).CopiedIn(said) && journal.Adds(f.Memory, text, replaced) && !w.projectHas(f.Content) {
			return memex.Errorf(memex.CodeForbidden, "this repeats the personal memory %s, which only the user may share", f.ID).
				WithHint("leave that part out, or ask the user to run `open-memex propose %s`", f.ID)
		}
	}
	return err
}

func (w *Workspace) projectHas(text string) bool {
	snapshot, err := w.Snapshot(memex.Project)
	return err == nil && len(snapshot.Equal(text)) > 0
}

// VetAgentText is RefusePersonal for what a model writes. What a person writes is their own choice.
func (w *Workspace) VetAgentText(at memex.Location, texts ...string) error {
	return w.VetAgentChange(memex.File{Location: at}, texts...)
}

// VetAgentChange is VetAgentText for texts that take the place of old.
func (w *Workspace) VetAgentChange(old memex.File, texts ...string) error {
	if !w.ByTool || isPersonal(old) {
		return nil
	}
	for _, text := range texts {
		if err := w.RefusePersonal(text, old.Content); err != nil {
			return err
		}
	}
	return nil
}

// guardPersonal sees a memory before it is written over its last version in s.
func (tx *Tx) guardPersonal(s Source, m memex.Memory) error {
	if !s.Personal && !tx.ByTool {
		return nil
	}
	old, err := s.Read(m.ID)
	if err == nil && s.Personal && !strings.Contains(m.Content, old.Content) {
		tx.noteWithdrawal()
		if old.Fact == nil { // a slot keeps its old values, by which they can still be known
			tx.erased = append(tx.erased, old)
		}
	}
	var notes []string
	for _, entry := range m.ReviewHistory[min(len(old.ReviewHistory), len(m.ReviewHistory)):] {
		notes = append(notes, entry.Note)
	}
	return tx.VetAgentText(s.dir.Location, notes...)
}

// personalLike returns the personal memories that text may repeat: those that it finds as a query,
// those that were shown, and the newest of the retired ones, which no search finds.
func (w *Workspace) personalLike(text string, shown []journal.Shown) (files []memex.File, err error) {
	const mostFound, mostRetired, mostQueryBytes = 20, 100, 16 << 10
	if text == "" || !w.Access.Scope.Covers(memex.InPersonal) {
		return nil, nil
	}
	snapshot, err := w.Snapshot(memex.Personal)
	if err != nil {
		return nil, err
	}
	var entries []index.Entry
	for e := range snapshot.Entries() {
		if !e.Live(w.Now()) {
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, rules.NewestFirst)
	entries = entries[:min(len(entries), mostRetired)]
	for _, s := range shown {
		if e, ok := snapshot.Entry(s.ID); ok {
			entries = append(entries, e)
		}
	}
	query, _ := textutil.Clip(strings.ReplaceAll(text, `"`, " "), mostQueryBytes)
	found, err := snapshot.Search(index.Query{Text: query, Limit: mostFound, Now: w.Now()})
	if err != nil {
		return nil, err
	}
	for _, hit := range found.Hits {
		entries = append(entries, hit.Entry)
	}
	for _, e := range entries {
		f, err := w.Read(e)
		if err != nil {
			return nil, err
		}
		files = append(files, f)
	}
	return files, nil
}

func (w *Workspace) withdrawalPath() string { return w.Paths.State(memex.Personal, "withdrawal") }

// LastWithdrawal changes whenever a personal memory is forgotten or reworded. An agent
// may still repeat the old words, and nothing is left by which to know them.
func (w *Workspace) LastWithdrawal() string {
	stamp, _ := os.ReadFile(w.withdrawalPath()) // none yet
	return string(stamp)
}

// noteWithdrawal stamps by a hash of the last stamp, which says nothing of the memory.
func (tx *Tx) noteWithdrawal() {
	tx.WriteFile(tx.withdrawalPath(), []byte(memex.ContentHash("after "+tx.LastWithdrawal())))
}
