package store

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/internal/plaintext"
	"github.com/open-memex/open-memex/memex"
)

// Delta is the files in which the work tree differs from a commit, untracked
// ones included and memories left out.
type Delta []gitsync.FileChange

// Paths returns the changed paths: both, for a file that was renamed.
func (d Delta) Paths() (paths []string) {
	for _, c := range d {
		paths = append(paths, c.OldPath, c.Path)
	}
	return slices.Compact(paths)
}

// Delta compares the work tree with a commit.
func (w *Workspace) Delta(ctx context.Context, commit gitsync.Hash) (Delta, error) {
	repo := gitsync.Open(w.Project.Root)
	changes, err := repo.RenamedSince(ctx, commit)
	if err != nil {
		return nil, err
	}
	changes = slices.DeleteFunc(changes, func(c gitsync.FileChange) bool { return w.IsMemoryFile(c.Path) })
	// Git also lists a file that was only touched.
	unsure := slices.DeleteFunc(slices.Clone(changes), func(c gitsync.FileChange) bool { return c.New != "" || c.OldPath != c.Path })
	before, err := w.Before(ctx, unsure)
	if err != nil {
		return nil, err
	}
	changes = slices.DeleteFunc(changes, func(c gitsync.FileChange) bool {
		old := before[c.Path]
		return len(old) > 0 && bytes.Equal(withoutReturns(old), withoutReturns(w.fileBytes(c.Path)))
	})
	untracked, err := repo.Untracked(ctx)
	for _, path := range slices.DeleteFunc(untracked, w.IsMemoryFile) {
		changes = append(changes, gitsync.FileChange{OldPath: path, Path: path})
	}
	return changes, err
}

func withoutReturns(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r"), nil) }

// Before returns what the files held before their changes, by their old paths, in one read.
func (w *Workspace) Before(ctx context.Context, changes Delta) (map[string][]byte, error) {
	names := make([]string, len(changes))
	for i, c := range changes {
		names[i] = string(c.Old)
	}
	contents, err := gitsync.Open(w.Project.Root).Contents(ctx, names)
	before := make(map[string][]byte, len(changes))
	for i, c := range changes {
		if contents[i] != nil {
			before[c.OldPath] = contents[i]
		}
	}
	return before, err
}

// IsMemoryFile reports whether path lies among the repository's memories, which
// no guard watches: they quote what they forbid.
func (w *Workspace) IsMemoryFile(path string) bool {
	return strings.HasPrefix(path, w.Settings.MemoryDir+"/")
}

// FileText returns the text of a file in the work tree, or "" if it has none.
func (w *Workspace) FileText(path string) string { return TextOf(w.fileBytes(path)) }

func (w *Workspace) fileBytes(path string) []byte {
	const maxBytes = 16 << 20
	data, _, _ := memex.ReadRegular(filepath.Join(w.Project.Root, path), maxBytes)
	return data
}

// TextOf returns a source file's text, or "" for a binary one.
func TextOf(data []byte) string {
	text := plaintext.Lines(data)
	if plaintext.LooksBinary(text) {
		return ""
	}
	return string(text)
}
