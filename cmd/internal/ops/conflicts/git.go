package conflicts

import (
	"bytes"
	"context"
	"path"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

func gitConflicts(ctx context.Context, ws *store.Workspace, c store.Checkout) ([]candidate, error) {
	unmerged, err := c.Unmerged(ctx, c.Dir)
	if err != nil || len(unmerged) == 0 {
		return nil, err
	}
	ours, theirs := c.MergeSides(ctx)
	var candidates []candidate
	for _, u := range unmerged {
		id, ok := rules.IDOf(u.Path)
		if !ok {
			continue
		}
		file := ConflictedFile{ID: id, Path: filepath.Join(c.Memories().Path, path.Base(u.Path)), Location: memex.InRepo, Ours: ours.Label, Theirs: theirs.Label}
		versions, err := review.ParseVersions(id, memex.InRepo, u.Base,
			unblended(ctx, c.Repo, u.Path, u.Ours, ours), unblended(ctx, c.Repo, u.Path, u.Theirs, theirs))
		if err != nil {
			file.Error = memex.Errorf(memex.CodeConflict, "%w", err).WithHint("merge %s by hand, then `git add` it", u.Path)
		}
		file.Successors = textsOf(c.Memories(), rivals(versions))
		candidates = append(candidates, candidate{file, versions, func(merged *memex.Memory) error {
			turn, err := ws.TakeTurn(ctx)
			if err != nil {
				return err
			}
			defer turn.End()
			_, err = turn.Commit(ctx, func(tx *store.Tx) (store.Commit, error) {
				return store.Commit{StageOnly: true, Names: []string{path.Base(u.Path)}}, writeMerged(tx, file, versions, merged)
			})
			return err
		}})
	}
	return candidates, nil
}

// unblended returns a side's real file. Where git took two new memories for renames of
// one old one, it has put a blend of both in the index.
func unblended(ctx context.Context, repo gitsync.Repo, file string, staged []byte, side gitsync.MergeSide) []byte {
	if !bytes.Contains(staged, []byte("<<<<<<<")) {
		return staged
	}
	if committed, err := repo.ReadFile(ctx, side.Commit, file); err == nil && committed != nil {
		return committed
	}
	return staged
}

// rivals returns the successors of a memory that both sides have superseded, each in its own way.
func rivals(v review.Versions) []memex.ID {
	if v.Ours == nil || v.Theirs == nil || v.Ours.SupersededBy == v.Theirs.SupersededBy || min(v.Ours.SupersededBy, v.Theirs.SupersededBy) == "" {
		return nil
	}
	return []memex.ID{v.Ours.SupersededBy, v.Theirs.SupersededBy}
}

func textsOf(repo store.Source, ids []memex.ID) map[memex.ID]string {
	texts := map[memex.ID]string{}
	for _, id := range ids {
		if f, err := repo.Read(id); err == nil {
			texts[id] = f.Content
		}
	}
	return texts
}

func writeMerged(tx *store.Tx, file ConflictedFile, v review.Versions, merged *memex.Memory) error {
	if err := refuseHandMerged(tx, file.ID, v.Base, v.Ours, v.Theirs, merged); err != nil {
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
	for _, id := range rivals(v) {
		if loser, err := tx.Source(memex.InRepo).Read(id); err == nil && merged != nil && id != merged.SupersededBy && loser.Standing() {
			loser.Status, loser.SupersededBy = memex.Superseded, merged.SupersededBy
			write = append(write, loser.Memory)
		}
	}
	for _, m := range write {
		if _, err := tx.PutAny(memex.InRepo, m); err != nil {
			return err
		}
	}
	if slices.Contains(rules.IDs(write), file.ID) {
		return nil
	}
	return tx.Remove(memex.File{Location: memex.InRepo, Path: file.Path})
}

// refuseHandMerged protects a valid file that is none of the known versions: a person has written it.
func refuseHandMerged(tx *store.Tx, id memex.ID, known ...*memex.Memory) error {
	f, err := tx.Source(memex.InRepo).Read(id)
	if valid := err == nil; !valid || slices.ContainsFunc(known, func(m *memex.Memory) bool { return m != nil && m.Revision() == f.Revision() }) {
		return nil
	}
	return memex.Errorf(memex.CodeState, "%s has already been merged by hand", filepath.Base(f.Path)).
		WithHint("keep that with `git add %s`, or start again with `git checkout --merge -- %s`", f.Path, f.Path)
}
