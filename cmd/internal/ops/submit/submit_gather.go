package submit

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// submission is what one submit will commit. Gathering it writes nothing.
type submission struct {
	checkout
	tx  *store.Tx
	act review.Act
	// edits are the uncommitted files in the repo, by name.
	edits map[string]gitsync.Edit

	items     []*item
	requested map[memex.ID]bool
	// predecessors are repo memories that items replace, and superseded those that this changes.
	predecessors []*item
	superseded   []memex.ID
	redacted     bool
}

// item is one memory as it will be committed. A deleted one has only its id.
type item struct {
	memex.Memory
	name string
	// edit is empty for a memory that is committed already.
	edit gitsync.Edit
	// rewrite is set if the file on disk is not yet this memory.
	rewrite bool
	draft   *memex.File
}

func gather(ctx context.Context, tx *store.Tx, c checkout, req SubmitRequest) (s *submission, err error) {
	s = &submission{checkout: c, tx: tx, act: review.Act{At: tx.Now()}, requested: map[memex.ID]bool{}}
	if s.edits, err = c.Uncommitted(ctx, c.dir); err != nil {
		return nil, err
	}
	if s.act.By, err = c.actor(ctx, ""); err != nil {
		return nil, err
	}
	refs := slices.Clone(req.IDs)
	if req.All {
		waiting, err := s.waiting()
		if err != nil {
			return nil, err
		}
		refs = append(refs, waiting...)
	}
	for _, ref := range refs {
		it, err := s.find(ref)
		if err != nil {
			return nil, err
		}
		if !s.requested[it.ID] {
			s.items, s.requested[it.ID] = append(s.items, it), true
		}
	}
	for _, it := range s.items {
		if err := s.admit(it); err != nil {
			return nil, err
		}
	}
	if err := s.retirePredecessors(); err != nil {
		return nil, err
	}
	pending := func(it *item) bool { return it.edit != "" || it.draft != nil }
	if len(s.items) > 0 && !slices.ContainsFunc(slices.Concat(s.items, s.predecessors), pending) {
		it := s.items[0]
		return nil, memex.Errorf(memex.CodeState, "%s is already committed, as %s", it.ID, it.State()).
			WithHint("push the branch for review; `open-memex pr-status` or `open-memex promote %s` takes the next step", it.ID)
	}
	return s, nil
}

// waiting reads the outbox itself: an index would hide a draft behind the file
// that an interrupted submit has left in the repo.
func (s *submission) waiting() ([]string, error) {
	drafts, problems, err := s.tx.Place(memex.InOutbox).ReadAll()
	s.tx.Report(problems...)
	var ids []string
	for _, f := range drafts {
		if store.Waiting(index.EntryOf(f), s.act.At) {
			ids = append(ids, string(f.ID))
		}
	}
	return ids, err
}

func (s *submission) find(ref string) (*item, error) {
	f, err := s.tx.FindAnywhere(ref)
	if memex.HasCode(err, memex.CodeNotFound) || err == nil && s.tx.Elsewhere(f) {
		if it := s.deleted(ref); it != nil {
			return it, nil
		}
	}
	switch {
	case err != nil:
		return nil, err
	case f.Location == memex.InPersonal:
		return nil, memex.Errorf(memex.CodeState, "%s is a personal memory, which stays private", f.ID).
			WithHint("`open-memex propose %s` copies it into a draft that you can submit", f.ID)
	case f.Location == memex.InRepo:
		return s.inRepo(f)
	case !s.tx.Elsewhere(f) && withdrawn(f, s.act.At):
		return nil, errWithdrawn(f)
	}
	it := &item{Memory: f.Memory, name: filepath.Base(s.place.PathOf(f.ID)), edit: gitsync.EditAdded, rewrite: true}
	if !s.tx.Elsewhere(f) {
		it.draft = &f
	}
	return it, nil
}

// deleted finds a memory that was forgotten since the last commit.
func (s *submission) deleted(ref string) *item {
	names := map[memex.ID]string{}
	var ids []memex.ID
	for name, edit := range s.edits {
		if id, ok := idOf(name); ok && edit == gitsync.EditDeleted {
			ids, names[id] = append(ids, id), name
		}
	}
	id, err := store.CompleteID(ref, ids)
	if err != nil {
		return nil
	}
	return &item{Memory: memex.Memory{ID: id}, name: names[id], edit: gitsync.EditDeleted}
}

func (s *submission) inRepo(f memex.File) (*item, error) {
	it := &item{Memory: f.Memory, name: filepath.Base(f.Path)}
	if it.edit = s.edits[it.name]; it.edit == gitsync.EditConflicted {
		return nil, memex.Errorf(memex.CodeConflict, "%s has a merge conflict", f.ID).WithHint("open-memex resolve %s", f.ID)
	}
	// A draft beside the repo's file is what an interrupted submit leaves.
	draft, err := s.tx.Place(memex.InOutbox).Read(f.ID)
	if memex.HasCode(err, memex.CodeNotFound) {
		return it, nil
	}
	if err != nil {
		return nil, err
	}
	if masked, _, err := s.tx.Mask(draft.Content); err != nil || masked != it.Content {
		return nil, memex.Errorf(memex.CodeConflict, "%s has one text in the repository and another in the outbox", f.ID).
			WithHint("compare %s with %s, and delete the one that you do not want", f.Path, draft.Path)
	}
	it.draft = &draft
	return it, nil
}

// admit masks secrets once more, since files are also edited by hand, and takes
// the step from draft to proposed.
func (s *submission) admit(it *item) (err error) {
	if it.edit == "" || it.edit == gitsync.EditDeleted {
		return nil
	}
	before := it.Revision()
	s.tx.Redacted = false
	if it.Memory, err = s.tx.Clean(it.Memory); err != nil {
		return err
	}
	if it.Memory, err = review.Submit(it.Memory, s.act); err != nil {
		return err
	}
	s.cutPrivateTies(&it.Memory)
	it.rewrite = it.rewrite || s.tx.Redacted || it.Revision() != before
	s.redacted = s.redacted || s.tx.Redacted
	return nil
}

func (s *submission) retirePredecessors() error {
	for _, it := range s.items {
		for _, id := range replacedBy(it.Memory) {
			old, err := s.predecessor(id)
			if memex.HasCode(err, memex.CodeNotFound) {
				if it.edit == gitsync.EditAdded {
					s.tx.Warn("if another branch has it, submit "+string(it.ID)+" there", "%s replaces %s, which is not in this checkout", it.ID, id)
				}
				continue
			}
			if err != nil {
				return err
			}
			if it.edit != gitsync.EditAdded || !it.Standing() {
				continue
			}
			if changed, err := retire(&old.Memory, it.ID); err != nil {
				return err
			} else if changed {
				old.rewrite, s.superseded = true, append(s.superseded, id)
			}
		}
	}
	return nil
}

// predecessor joins the commit even if this submit does not change it: a
// rejection of its successor may have.
func (s *submission) predecessor(id memex.ID) (*item, error) {
	for _, known := range slices.Concat(s.items, s.predecessors) {
		if known.ID == id {
			return known, nil
		}
	}
	f, err := s.place.Read(id)
	if err != nil {
		return nil, err
	}
	old, err := s.inRepo(f)
	if err != nil {
		return nil, err
	}
	s.predecessors = append(s.predecessors, old)
	return old, s.admit(old)
}

func (s *submission) change() change {
	var ch change
	for _, it := range slices.Concat(s.items, s.predecessors) {
		if ch.names = append(ch.names, it.name); it.rewrite {
			ch.write = append(ch.write, it.Memory)
		}
	}
	return ch
}
