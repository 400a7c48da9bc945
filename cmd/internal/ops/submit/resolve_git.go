package submit

import (
	"bytes"
	"context"
	"path"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

func (c checkout) gitConflicts(ctx context.Context, ws *store.Workspace) ([]candidate, error) {
	unmerged, err := c.Unmerged(ctx, c.dir)
	if err != nil || len(unmerged) == 0 {
		return nil, err
	}
	ours, theirs := c.MergeSides(ctx)
	var candidates []candidate
	for _, u := range unmerged {
		id, ok := idOf(u.Path)
		if !ok {
			continue
		}
		file := ConflictedFile{ID: id, Path: filepath.Join(c.place.Path, path.Base(u.Path)), Location: memex.InRepo, Ours: ours.Label, Theirs: theirs.Label}
		versions, err := review.ParseVersions(id, memex.InRepo, u.Base, c.own(ctx, u.Path, u.Ours, ours), c.own(ctx, u.Path, u.Theirs, theirs))
		if err != nil {
			file.Error = memex.Errorf(memex.CodeConflict, "%w", err).WithHint("merge %s by hand, then `git add` it", u.Path)
		}
		candidates = append(candidates, candidate{file, versions, func(merged *memex.Memory) error {
			return ws.Update(ctx, func(tx *store.Tx) error { return c.settle(ctx, tx, file, versions, merged) })
		}})
	}
	return candidates, nil
}

// own returns a side's real file. Where git took two new memories for renames of
// one old one, it has put a blend of both in the index.
func (c checkout) own(ctx context.Context, file string, staged []byte, side gitsync.MergeSide) []byte {
	if !bytes.Contains(staged, []byte("<<<<<<<")) {
		return staged
	}
	if committed, err := c.ReadFile(ctx, side.Commit, file); err == nil && committed != nil {
		return committed
	}
	return staged
}

// settle writes the result and tells git that the conflict is over.
func (c checkout) settle(ctx context.Context, tx *store.Tx, file ConflictedFile, v review.Versions, merged *memex.Memory) error {
	name := filepath.Base(file.Path)
	if err := c.refuseHandMerged(name, v.Base, v.Ours, v.Theirs, merged); err != nil {
		return err
	}
	var write []memex.Memory
	if merged != nil {
		write = append(write, *merged)
	}
	// After a false rename, keeping the old memory must not cost the new one, whose file this is.
	for _, side := range []*memex.Memory{v.Ours, v.Theirs} {
		if merged != nil && merged.ID != file.ID && side != nil && side.ID == file.ID {
			write = append(write, *side)
		}
	}
	written, err := tx.PutAll(memex.InRepo, write)
	if err == nil && !slices.Contains(idsOf(write), file.ID) {
		err = tx.Remove(memex.File{Location: memex.InRepo, Path: file.Path})
	}
	if err != nil {
		return err
	}
	paths := []string{path.Join(c.dir, name)}
	for _, f := range written {
		paths = append(paths, path.Join(c.dir, filepath.Base(f.Path)))
	}
	return c.Stage(ctx, paths...)
}

// refuseHandMerged protects a valid file that is none of the known versions: a person has written it.
func (c checkout) refuseHandMerged(name string, known ...*memex.Memory) error {
	f, err := c.place.ReadFile(name)
	if valid := err == nil; !valid || slices.ContainsFunc(known, func(m *memex.Memory) bool { return m != nil && m.Revision() == f.Revision() }) {
		return nil
	}
	return memex.Errorf(memex.CodeState, "%s has already been merged by hand", name).
		WithHint("keep that with `git add %s`, or start again with `git checkout --merge -- %s`", f.Path, f.Path)
}
