package store

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store/lock"
	"github.com/open-memex/open-memex/cmd/internal/store/memo"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Wait says where a submitted memory waits.
type Wait struct {
	Branch string `json:"branch"`
	// Pushed is the revision that `submit --pr` last sent, if it made the branch.
	Pushed memex.Revision `json:"pushed,omitempty"`
	// Replaces is its file on the default branch at that time, if it had one.
	Replaces gitsync.Hash `json:"replaces,omitempty"`
}

func (w *Workspace) waitsPath() string { return w.Paths.State(memex.Project, "waiting.json") }

// Waits lacks what the first release submitted, and keeps one that was forgotten after it was pushed.
func (w *Workspace) Waits() map[memex.ID]Wait {
	if w.waits == nil {
		w.waits = map[memex.ID]Wait{}
		maps.Copy(w.waits, memo.Load[map[memex.ID]Wait](w.waitsPath()))
	}
	return w.waits
}

// NoteSubmitted swaps a draft for a private copy, which outlives a deleted branch.
func (tx *Tx) NoteSubmitted(m memex.Memory, wait Wait) error {
	tx.RemoveFile(tx.Source(memex.InOutbox).PathOf(m.ID))
	tx.Waits()[m.ID] = wait
	return cmp.Or(tx.write(tx.Source(source.Waiting), m), tx.WriteJSON(tx.waitsPath(), tx.Waits()))
}

// EndWait drops a private copy.
func (tx *Tx) EndWait(id memex.ID) error {
	tx.RemoveFile(tx.Source(source.Waiting).PathOf(id))
	delete(tx.Waits(), id)
	return tx.WriteJSON(tx.waitsPath(), tx.Waits())
}

// settleWaiting ends the wait of what was merged, once for each commit of the default
// branch: a teammate's merge and a plain `git pull` are all that it takes. It waits for no lock.
func (w *Workspace) settleWaiting() {
	if w.settled || w.tx != nil || w.Access.ReadOnly {
		return
	}
	w.settled = true
	c, err := w.Checkout()
	if ids, _ := w.Source(source.Waiting).IDs(); err != nil || len(ids) == 0 {
		return
	}
	trunk, err := c.DefaultBranch(w.request)
	if path := w.treeCache("settled"); err == nil && memo.Load[gitsync.Hash](path) != trunk.Commit && c.dropArrived(w.request, lock.NoWait()) == nil {
		memo.Save(path, trunk.Commit)
	}
}

// Copies divides the private copies of submitted memories by whether they have
// reached the default branch, even if someone has forgotten them there since.
func (c Checkout) Copies(ctx context.Context) (waiting, arrived []memex.ID, err error) {
	if waiting, err = c.ws.Source(source.Waiting).IDs(); err != nil || len(waiting) == 0 {
		return nil, nil, err
	}
	trunk, err := c.DefaultBranch(ctx)
	if err != nil {
		return nil, nil, err
	}
	files, err := c.Files(ctx, trunk.Commit, c.Dir)
	seen := map[memex.ID]bool{}
	for name := range files {
		id, _ := rules.IDOf(name)
		seen[id] = true
	}
	// History is slow in a large repository, so it is asked only about a copy that would be shown.
	if err == nil && slices.ContainsFunc(waiting, func(id memex.ID) bool { return !seen[id] && !c.Memories().Has(id) }) {
		var versions []gitsync.Version
		versions, err = c.History(ctx, trunk.Commit, c.Dir, 0)
		for _, v := range versions {
			id, _ := rules.IDOf(v.Path)
			seen[id] = true
		}
	}
	// A change to a memory that was there already has arrived only once its file has changed.
	for id, wait := range c.ws.Waits() {
		if wait.Replaces != "" && slices.Contains(slices.Collect(maps.Values(files)), wait.Replaces) {
			seen[id] = false
		}
	}
	arrived = slices.DeleteFunc(slices.Clone(waiting), func(id memex.ID) bool { return !seen[id] })
	return slices.DeleteFunc(waiting, func(id memex.ID) bool { return seen[id] }), arrived, err
}

// DropArrivedCopies is housekeeping, so a failure is only a warning.
func (c Checkout) DropArrivedCopies(ctx context.Context) {
	if err := c.dropArrived(ctx, ctx); err != nil {
		c.ws.Warn("the next command tries again", "cannot drop the private copies of merged memories: %v", err)
	}
}

func (c Checkout) dropArrived(ctx, wait context.Context) error {
	_, arrived, err := c.Copies(ctx)
	if err != nil || len(arrived) == 0 {
		return err
	}
	return c.ws.Update(wait, memex.Project, func(tx *Tx) (err error) {
		for _, id := range arrived {
			err = cmp.Or(err, tx.EndWait(id))
		}
		return err
	})
}
