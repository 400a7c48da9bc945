package sync

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// file is a memory file that has not been parsed, since most are the same on both sides.
type file struct {
	name string
	data []byte
	// err is why there is no data.
	err error
}

// files is a folder of memories, on disk or in git.
type files map[memex.ID]file

// put keeps, of two names for one id, the one that a read of the store takes.
func (set files) put(f file) {
	stem, ok := memex.Stem(f.name)
	if old, taken := set[memex.ID(stem)]; ok && (!taken || old.name != stem+".yaml") {
		set[memex.ID(stem)] = f
	}
}

func personalFiles(ws *store.Workspace) (files, error) {
	dir := memex.Dir{Path: ws.Source(memex.InPersonal).Path}
	names, err := dir.Names()
	all := files{}
	for _, name := range names {
		data, _, err := memex.ReadRegular(filepath.Join(dir.Path, name), memex.MaxFileBytes)
		if !errors.Is(err, fs.ErrNotExist) {
			all.put(file{name, data, err})
		}
	}
	return all, err
}

// filesAt returns none for an empty commit.
func filesAt(ctx context.Context, repo gitsync.Repo, commit gitsync.Hash, dir string) (files, error) {
	tree, err := repo.Files(ctx, commit, dir)
	if err != nil {
		return nil, err
	}
	var names []string
	var hashes []gitsync.Hash
	for name, hash := range tree {
		names = append(names, name)
		hashes = append(hashes, hash)
	}
	blobs, err := repo.Blobs(ctx, hashes...)
	all := files{}
	for i, data := range blobs {
		all.put(file{name: names[i], data: data})
	}
	return all, err
}

// memory returns nil if there is no such file.
func (set files) memory(id memex.ID) (*memex.Memory, error) {
	f, ok := set[id]
	if !ok || f.err != nil {
		return nil, f.err
	}
	parsed, err := memex.Dir{Location: memex.InPersonal}.Parse(string(id)+".yaml", f.data)
	return &parsed.Memory, err
}

func (set files) sameAs(other files, id memex.ID) bool {
	a, inA := set[id]
	b, inB := other[id]
	return inA == inB && bytes.Equal(a.data, b.data)
}

// differing returns the ids whose files are not the same in both, sorted.
func (set files) differing(other files) []memex.ID {
	var ids []memex.ID
	for _, side := range []files{set, other} {
		for id := range side {
			if !set.sameAs(other, id) {
				ids = append(ids, id)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
