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
	tests := make([]func(suspect) bool, len(erased))
	for i, f := range erased {
		tests[i] = copyOf(f)
	}
	places := make([][]string, len(erased))
	for _, folder := range folders {
		files, _, _ := folder.ReadAll() // every search reports what cannot be read
		for _, f := range files {
			s := suspectOf(f)
			for i, isCopy := range tests {
				if isCopy(s) {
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

// suspect is a memory that may be a copy, prepared once for all that were erased.
type suspect struct {
	memex.File
	wording journal.Wording
	texts   []*journal.Text
}

func suspectOf(f memex.File) suspect {
	s := suspect{File: f, wording: journal.WordingOf(f.Memory)}
	for _, text := range append(journal.Statements(f.Memory), f.Aliases...) {
		s.texts = append(s.texts, journal.TextOf(text))
	}
	for _, entry := range f.ReviewHistory {
		s.texts = append(s.texts, journal.TextOf(entry.Note))
	}
	return s
}

// copyOf counts other words for the same only where one text is likely to come from the other.
func copyOf(erased memex.File) func(suspect) bool {
	wording, text := journal.WordingOf(erased.Memory), journal.TextOf(erased.Content)
	echoes := journal.EchoesOf([]memex.Memory{erased.Memory})
	inSuccession := func(f memex.File) bool { return f.Supersedes != "" || f.SupersededBy != "" }
	return func(s suspect) bool {
		switch {
		case s.Fact != nil && s.Fact.State == memex.SlotForgotten:
			return false
		case s.Type == memex.TypeDigest: // it may have cut the text short
			return echoes.In(s.Content)
		case s.ID == erased.ID && !s.CreatedAt.IsZero() && s.CreatedAt.Equal(erased.CreatedAt): // an earlier or later version
			return true
		case s.DerivedFrom == erased.ID || s.wording.In(text):
			return true
		}
		akin := isPersonal(erased) || isPersonal(s.File) || s.Source == memex.SourceCapture || inSuccession(s.File) && inSuccession(erased)
		if akin {
			return slices.ContainsFunc(s.texts, wording.CopiedIn)
		}
		return slices.ContainsFunc(s.texts, wording.In)
	}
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
			for _, at := range source.PerProject() {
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
	wording, origin := journal.WordingOf(erased.Memory), w.importedFrom[erased.ID]
	for _, file := range slices.Compact([]string{filepath.Join(w.Project.Root, "AGENTS.md"), origin}) {
		data, _, err := memex.ReadRegular(file, mostBytes)
		text := journal.TextOf(string(data))
		if err == nil && (wording.In(text) || file == origin && wording.CopiedIn(text)) {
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
