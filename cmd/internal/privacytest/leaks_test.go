package privacytest

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	api "github.com/blugelabs/bluge_segment_api"
	"github.com/blugelabs/ice"

	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/memex"
)

func (w *world) leak(s *secret, where string) {
	w.t.Helper()
	const shown = 16
	related := slices.DeleteFunc(slices.Clone(w.history), func(line string) bool { return !strings.Contains(line, s.mark) })
	w.t.Fatalf("%q is in %.1500s\n\nWhat named it:\n%s\n\nThe last steps:\n%s", s.text(), where,
		strings.Join(related[max(0, len(related)-shown):], "\n"), strings.Join(w.history[max(0, len(w.history)-shown/4):], "\n"))
}

// expectHidden fails if text, which goes to an audience, has a secret of a narrower one.
func (w *world) expectHidden(from audience, where, text string) {
	w.t.Helper()
	for _, s := range w.secrets {
		if i := strings.Index(strings.ToLower(text), s.mark); s.audience < from && i >= 0 {
			w.leak(s, where+": "+text[max(0, i-300):])
		}
	}
}

// eachFile passes over git's folder, whose objects only git can read.
func (w *world) eachFile(dir string, visit func(path, text string)) {
	w.must(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git":
			return fs.SkipDir
		case entry.IsDir():
			return nil
		}
		data, err := os.ReadFile(path)
		text := path + "\n" + string(data)
		if filepath.Ext(path) == ".seg" {
			text += w.termsOf(data)
		}
		visit(path, text)
		return err
	}))
}

// termsOf unpacks the dictionary of an index segment, which is the last of its eight sections.
func (w *world) termsOf(segment []byte) string {
	const lastStartsAt = 4 + 8 + 4*6
	loaded, err := ice.Load(api.NewDataBytes(segment[binary.LittleEndian.Uint32(segment[lastStartsAt:]):]))
	w.must(err)
	dictionary, err := loaded.Dictionary("terms")
	w.must(err)
	var terms bytes.Buffer
	for iterator := dictionary.Iterator(nil, nil, nil); ; {
		entry, err := iterator.Next()
		w.must(err)
		if entry == nil {
			return terms.String()
		}
		terms.WriteString("\nterm " + entry.Term())
	}
}

func (w *world) filesHolding(dir, word string) (paths []string) {
	w.eachFile(dir, func(path, text string) {
		if strings.Contains(strings.ToLower(text), word) {
			paths = append(paths, path)
		}
	})
	return paths
}

func (w *world) checkProject(at place) {
	w.eachFile(w.projects[at.project].Dir, func(path, text string) { w.expectHidden(everyone, path, text) })
	if a := w.command(at, opNamed("export"), args{"scope": "project", "output": w.path("project.jsonl")}); !a.ok {
		w.t.Fatal(a.text)
	}
	exported, err := os.ReadFile(w.path("project.jsonl"))
	w.must(err)
	w.expectHidden(projectTokens, "a project export", string(exported))
}

// checkGit covers the remotes too, since all that they have came from these clones.
func (w *world) checkGit() {
	for name, s := range w.projects {
		w.expectHidden(everyone, "the git objects of "+name, s.Git("cat-file", "--batch-all-objects", "--batch"))
	}
}

// checkForgotten holds a forget to its reply. Any other memory with the text is named, and of a
// personal one also any rewording. If no memory has it, no file of the data directory does.
func (w *world) checkForgotten(s *secret, erased memex.File, reply string) {
	holders := w.filesHolding(w.user.Home, s.mark)
	kept := strings.Contains(reply, "the memory ")
	for _, path := range holders {
		id, isMemory := strings.CutSuffix(filepath.Base(path), ".yaml")
		if !isMemory || strings.Contains(reply, "the memory "+id) {
			continue
		}
		data, err := os.ReadFile(path)
		w.must(err)
		if source.Of(erased.Location).Personal || journal.IsDigestID(memex.ID(id)) || strings.Contains(string(data), s.text()) {
			w.leak(s, path+" after a forget that said: "+reply+"\n"+string(data))
		}
		kept = true
	}
	if len(holders) == 0 {
		w.succeeded[erasedEverywhere] = true
	} else if !kept {
		w.leak(s, strings.Join(holders, ", ")+" after a forget that said: "+reply)
	}
}
