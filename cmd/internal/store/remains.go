package store

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/memex"
)

// Remains names, for each memory that was erased, the places that still hold
// its text: other memories, files of notes, and branches.
func (w *Workspace) Remains(ctx context.Context, erased ...memex.File) [][]string {
	if len(erased) == 0 {
		return nil
	}
	personal := slices.ContainsFunc(erased, isPersonal)
	folders := w.foldersInSight(personal)
	tests := make([]func(memex.File) bool, len(erased))
	for i, f := range erased {
		tests[i] = copyOf(f)
	}
	places := make([][]string, len(erased))
	for _, folder := range folders {
		files, _, _ := folder.ReadAll() // every search reports what cannot be read
		for _, f := range files {
			for i, isCopy := range tests {
				if isCopy(f) {
					places[i] = append(places[i], fmt.Sprintf("the memory %s (%s)", f.ID, folder.name))
				}
			}
		}
	}
	for i, f := range erased {
		places[i] = slices.Concat(places[i], w.notesWith(f), w.branchesWith(ctx, f))
	}
	return places
}

// copyOf counts other words for the same only where one text is likely to come from the other.
func copyOf(erased memex.File) func(memex.File) bool {
	copies, contains := journal.Copies(erased.Memory), journal.Contains(erased.Memory)
	echoes := journal.EchoesOf([]memex.Memory{erased.Memory})
	inSuccession := func(m memex.Memory) bool { return m.Supersedes != "" || m.SupersededBy != "" }
	return func(f memex.File) bool {
		m := f.Memory
		if m.Fact != nil && m.Fact.State == memex.SlotForgotten {
			return false
		}
		if m.Type == memex.TypeDigest { // it may have cut the text short
			return echoes.In(m.Content)
		}
		if m.ID == erased.ID && !m.CreatedAt.IsZero() && m.CreatedAt.Equal(erased.CreatedAt) { // an earlier or later version
			return true
		}
		akin := isPersonal(erased) || isPersonal(f) || m.Source == memex.SourceCapture || inSuccession(m) && inSuccession(erased.Memory)
		return m.DerivedFrom == erased.ID || journal.Contains(m)(erased.Content) || slices.ContainsFunc(textsOf(m), func(text string) bool {
			return contains(text) || akin && copies(text)
		})
	}
}

func textsOf(m memex.Memory) []string {
	texts := append(journal.Statements(m), m.Aliases...)
	for _, entry := range m.ReviewHistory {
		texts = append(texts, entry.Note)
	}
	return texts
}

// namedFolder is a folder of memories, and what to call it.
type namedFolder struct {
	memex.Dir
	name string
}

// foldersInSight gives a guest the sources that it searches. The owner also gets those of other
// namespaces and projects and, for a personal memory, which may have been proposed anywhere, their work trees.
func (w *Workspace) foldersInSight(personal bool) (folders []namedFolder) {
	add := func(dir memex.Dir, name string) {
		if !slices.ContainsFunc(folders, func(f namedFolder) bool { return f.Path == dir.Path }) {
			folders = append(folders, namedFolder{dir, name})
		}
	}
	sources, _ := w.Searched(memex.Both) // no access refuses both
	for _, s := range sources {
		if s.Drafts {
			add(s.dir, "outbox of "+rules.KeyName(string(w.Project.Key)))
		}
		add(s.dir, string(s.Name))
	}
	if w.Access.Guest || w.Access.Scope != memex.Both {
		return folders
	}
	for _, space := range w.spaces() {
		suffix := ""
		if space.Paths.Data != w.Paths.Data {
			suffix = ", namespace " + space.namespace()
		}
		add(space.Source(memex.InPersonal).dir, string(memex.InPersonal)+suffix)
		_ = space.eachProject(func(there *Workspace) error {
			for _, at := range []memex.Location{memex.InOutbox, source.Waiting, source.Followed} {
				add(there.Source(at).dir, fmt.Sprintf("%s of %s%s", source.Of(at).Name, rules.KeyName(string(there.Project.Key)), suffix))
			}
			for _, tree := range there.treeIndexes() {
				if personal && tree.inUse() {
					add(tree.memories(), "in "+tree.folder)
				}
			}
			return nil
		})
	}
	return folders
}

// notesWith looks in the file that distill-agents writes, and in the one that the memory was imported from.
func (w *Workspace) notesWith(erased memex.File) (places []string) {
	const mostBytes = 8 << 20
	if w.Access.Guest {
		return nil
	}
	for _, file := range slices.Compact([]string{filepath.Join(w.Project.Root, "AGENTS.md"), w.importedFrom[erased.ID]}) {
		text, _, err := memex.ReadRegular(file, mostBytes)
		if err == nil && (journal.Contains(erased.Memory)(string(text)) || file == w.importedFrom[erased.ID] && journal.Copies(erased.Memory)(string(text))) {
			places = append(places, "the file "+file)
		}
	}
	return places
}

func (w *Workspace) branchesWith(ctx context.Context, erased memex.File) (places []string) {
	const mostNamed = 10
	c, err := w.Checkout()
	if err != nil || isPersonal(erased) {
		return nil
	}
	branches, _ := c.BranchesWith(ctx, path.Join(c.Dir, filepath.Base(erased.Path))) // the reply still speaks of git's history
	for _, branch := range branches[:min(len(branches), mostNamed)] {
		places = append(places, "the branch "+branch)
	}
	if more := len(branches) - mostNamed; more > 0 {
		places = append(places, fmt.Sprint(more, " more branches"))
	}
	return places
}
