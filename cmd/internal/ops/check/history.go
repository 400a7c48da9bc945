package check

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// history reads a change out of git. It keeps the first error for the end.
type history struct {
	ctx  context.Context
	repo gitsync.Repo
	dir  string
	// fork is where head left tip, the base.
	tip, fork, head gitsync.Hash
	err             error
}

// version is one memory file in git.
type version struct {
	id   memex.ID
	blob gitsync.Hash
}

func has(versions []version, id memex.ID) bool {
	return slices.ContainsFunc(versions, func(v version) bool { return v.id == id })
}

func readChange(ctx context.Context, ws *store.Workspace, base string, files folder, private []memex.File) (change, error) {
	h := &history{ctx: ctx, repo: gitsync.Open(ws.Project.Root), dir: ws.Settings.MemoryDir}
	if err := h.locate(base); err != nil {
		return change{}, err
	}
	c := change{base: base, deleted: map[memex.ID]bool{}, renamedFrom: map[memex.ID]memex.ID{}}
	atTip, atFork := h.versions(h.tip), h.versions(h.fork)
	c.edited = h.edited(atFork, files)

	var written, removed []version
	for _, w := range h.diff(h.repo.Writes(ctx, h.tip, h.head, h.dir)) {
		id := idOf(w.Path)
		// A merge sees only the ends: to it, a file that was added and deleted was never there.
		if w.New == "" && !has(written, id) && has(atTip, id) && (files[id].Path != "" || !has(atFork, id)) {
			c.unforgotten = append(c.unforgotten, w.Path)
		}
		written = append(written, version{id, w.New})
	}
	for _, r := range h.diff(h.repo.Removals(ctx, h.tip, h.dir)) {
		from, to := idOf(r.OldPath), idOf(r.Path)
		removed = append(removed, version{from, r.Old})
		c.deleted[from] = true
		if from != to {
			c.renamedFrom[to] = from
		}
	}
	for _, v := range atTip {
		delete(c.deleted, v.id)
	}
	c.written = h.memories(written)
	c.departed = h.memories(slices.DeleteFunc(slices.Concat(written, atTip, atFork, removed), func(v version) bool {
		_, present := files[v.id]
		return present
	}))
	if h.err != nil {
		return change{}, h.err
	}
	return c, c.readCode(ctx, ws, h.fork, files, private)
}

// readCode adds what the change does to the code that memories speak of and guard.
func (c *change) readCode(ctx context.Context, ws *store.Workspace, fork gitsync.Hash, files folder, private []memex.File) error {
	delta, err := ws.Delta(ctx, fork)
	if err != nil {
		return err
	}
	c.paths = delta.Paths()
	if c.touched, err = touchedAnchors(ctx, ws, delta, files); err != nil {
		return err
	}
	c.broken, err = brokenGuards(ctx, ws, delta, append(files.memories(), private...))
	return err
}

func (h *history) locate(base string) (err error) {
	const hint = "name a branch or commit that this clone has, such as origin/main; in CI, check out with fetch-depth: 0"
	if h.tip, err = h.repo.Resolve(h.ctx, base); err != nil {
		return err
	}
	if h.tip == "" {
		return memex.Errorf(memex.CodeNotFound, "the base %.80q is not a commit here", base).WithHint(hint)
	}
	if h.head, err = h.repo.Resolve(h.ctx, "HEAD"); err == nil && h.head != "" {
		h.fork, err = h.repo.MergeBase(h.ctx, h.tip, h.head)
	}
	if err == nil && h.fork == "" {
		err = memex.Errorf(memex.CodeGit, "HEAD and %s have no history in common here", base).WithHint(hint)
	}
	return err
}

// keep notes the first error, and reports whether there has been none.
func (h *history) keep(err error) bool {
	h.err = cmp.Or(h.err, err)
	return h.err == nil
}

// diff keeps the changes to memory files.
func (h *history) diff(changes []gitsync.FileChange, err error) []gitsync.FileChange {
	h.keep(err)
	return slices.DeleteFunc(changes, func(c gitsync.FileChange) bool {
		return idOf(c.OldPath) == "" || path.Dir(c.OldPath) != path.Clean(h.dir)
	})
}

func (h *history) versions(commit gitsync.Hash) []version {
	blobs, err := h.repo.Files(h.ctx, commit, h.dir)
	h.keep(err)
	var versions []version
	for name, blob := range blobs {
		if id := idOf(name); id != "" {
			versions = append(versions, version{id, blob})
		}
	}
	slices.SortFunc(versions, func(a, b version) int { return cmp.Compare(a.id, b.id) })
	return versions
}

// contents visits each version with its bytes.
func (h *history) contents(versions []version, visit func(memex.ID, []byte)) {
	hashes := make([]gitsync.Hash, len(versions))
	for i, v := range versions {
		hashes[i] = v.blob
	}
	if blobs, err := h.repo.Blobs(h.ctx, hashes...); h.keep(err) {
		for i, data := range blobs {
			visit(versions[i].id, data)
		}
	}
}

// memories leaves out deletions, and versions that cannot be read.
func (h *history) memories(versions []version) (memories []memex.Memory) {
	h.contents(versions, func(id memex.ID, data []byte) {
		if m, _, err := memex.Decode(data, id, memex.InRepo); err == nil {
			memories = append(memories, m)
		}
	})
	return memories
}

func (h *history) edited(before []version, files folder) map[memex.ID]memex.Memory {
	edited := map[memex.ID]memex.Memory{}
	for id := range files {
		edited[id] = memex.Memory{}
	}
	h.contents(before, func(id memex.ID, data []byte) {
		if bytes.Equal(data, files[id].data) {
			delete(edited, id)
			return
		}
		m, _, err := memex.Decode(data, id, memex.InRepo)
		edited[id] = m
		if err == nil && m.Revision() == files[id].Revision() { // only line ends or comments differ
			delete(edited, id)
		}
	})
	return edited
}
