package submit

import (
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// submission is what one submit will commit. Gathering it writes nothing.
type submission struct {
	ws   *store.Workspace
	req  SubmitRequest
	repo store.Source
	act  review.Act
	head gitsync.Head
	// obstacle is why git would refuse a commit, which matters only if there is one to make.
	obstacle error
	// edits are the uncommitted files in the repo, by name.
	edits map[string]gitsync.Edit
	// forgotten are those of them that are deleted, as HEAD has them.
	forgotten map[memex.ID]*item

	items     []*item
	requested map[memex.ID]bool
	// predecessors are repo memories that items replace, and superseded those that this changes.
	predecessors []*item
	superseded   []memex.ID
	redacted     bool
}

// item is one memory as it will be committed.
type item struct {
	memex.Memory
	name string
	// edit is empty for a memory that is committed already.
	edit gitsync.Edit
	// rewrite is set if the file on disk is not yet this memory.
	rewrite bool
	// isDraft is set if the outbox has it.
	isDraft bool
}

// newSubmission asks git all that gather needs, since no git may run under the lock.
func newSubmission(ctx context.Context, ws *store.Workspace, c store.Checkout, req SubmitRequest) (*submission, error) {
	s := &submission{ws: ws, req: req, repo: c.Memories(), act: review.Act{At: ws.Now()}}
	s.requested, s.forgotten = map[memex.ID]bool{}, map[memex.ID]*item{}
	s.obstacle = c.CanCommit(ctx, req.Branch)
	var err error
	if s.head, err = c.Head(ctx); err != nil {
		return nil, err
	}
	if s.edits, err = c.Uncommitted(ctx, c.Dir); err != nil {
		return nil, err
	}
	for name, edit := range s.edits {
		if id, ok := rules.IDOf(name); ok && edit == gitsync.EditDeleted {
			data, _ := c.ReadFile(ctx, s.head.Commit, path.Join(c.Dir, name))
			m, _, _ := memex.Decode(data, id, memex.InRepo) // a broken file can be forgotten too
			m.ID = id
			s.forgotten[id] = &item{Memory: m, name: name, edit: edit}
		}
	}
	s.act.By, err = c.Actor(ctx, "")
	return s, err
}

func (s *submission) gather() error {
	refs, err := s.refs()
	if err != nil {
		return err
	}
	for _, ref := range refs {
		it, err := s.find(ref)
		if err != nil {
			return err
		}
		if !s.requested[it.ID] {
			s.requested[it.ID] = true
			s.items = append(s.items, it)
		}
	}
	for _, it := range s.items {
		if err := s.admit(it); err != nil {
			return err
		}
	}
	if err := s.updatePredecessors(); err != nil || len(s.items) == 0 {
		return err
	}
	pending := func(it *item) bool { return it.edit != "" || it.isDraft }
	if it := s.items[0]; !slices.ContainsFunc(slices.Concat(s.items, s.predecessors), pending) {
		return memex.Errorf(memex.CodeState, "%s is already committed, as %s", it.ID, it.State()).
			WithHint("push the branch for review; `open-memex pr-status` or `open-memex promote %s` takes the next step", it.ID)
	}
	return s.obstacle
}

// refs reads the outbox itself: an index would hide a draft behind a repo file with its id.
func (s *submission) refs() ([]string, error) {
	refs := slices.Clone(s.req.IDs)
	if !s.req.All {
		return refs, nil
	}
	drafts, problems, err := s.ws.Source(memex.InOutbox).ReadAll()
	s.ws.Report(problems...)
	for _, f := range drafts {
		if rules.Waiting(index.EntryOf(f), s.act.At) {
			refs = append(refs, string(f.ID))
		}
	}
	return refs, err
}

func (s *submission) find(ref string) (*item, error) {
	f, err := s.ws.FindAnywhere(ref)
	kind := source.Of(f.Location)
	if memex.HasCode(err, memex.CodeNotFound) || kind.Elsewhere {
		if id, err := rules.CompleteID(ref, slices.Collect(maps.Keys(s.forgotten))); err == nil {
			return s.forgotten[id], nil
		}
	}
	switch {
	case err != nil:
		return nil, err
	case kind.Tracked:
		return s.inRepo(f)
	case kind.Personal:
		err = memex.Errorf(memex.CodeState, "%s is a personal memory, which stays private", f.ID).
			WithHint("`open-memex propose %s` copies it into a draft that you can submit", f.ID)
	case kind.Drafts:
		err = rules.RefuseWithdrawn(f, s.act.At)
	}
	name := filepath.Base(s.repo.PathOf(f.ID))
	return &item{Memory: f.Memory, name: name, edit: gitsync.EditAdded, rewrite: true, isDraft: kind.Drafts}, err
}

func (s *submission) inRepo(f memex.File) (*item, error) {
	it := &item{Memory: f.Memory, name: filepath.Base(f.Path)}
	if it.edit = s.edits[it.name]; it.edit == gitsync.EditConflicted {
		return nil, memex.Errorf(memex.CodeConflict, "%s has a merge conflict", f.ID).WithHint("open-memex resolve %s", f.ID)
	}
	// A draft beside the repo's file is what an older release left if it was interrupted.
	draft, err := s.ws.Source(memex.InOutbox).Read(f.ID)
	if memex.HasCode(err, memex.CodeNotFound) {
		return it, nil
	}
	if err != nil {
		return nil, err
	}
	if masked, _, err := s.ws.Mask(draft.Content); err != nil || masked != it.Content {
		return nil, memex.Errorf(memex.CodeConflict, "%s has one text in the repository and another in the outbox", f.ID).
			WithHint("compare %s with %s, and delete the one that you do not want", f.Path, draft.Path)
	}
	it.isDraft = true
	return it, nil
}

// admit masks secrets once more, since files are also edited by hand, and takes
// the step from draft to proposed.
func (s *submission) admit(it *item) error {
	if it.edit == "" || it.edit == gitsync.EditDeleted {
		return nil
	}
	m, masked, err := s.ws.Masked(it.Memory)
	if err != nil {
		return err
	}
	if m, err = review.Submit(m, s.act); err != nil {
		return err
	}
	s.cutPrivateTies(&m)
	it.rewrite = it.rewrite || masked || m.Revision() != it.Revision()
	it.Memory = m
	s.redacted = s.redacted || masked
	return nil
}

func (s *submission) updatePredecessors() error {
	for _, it := range s.items {
		for _, id := range rules.ReplacedBy(it.Memory) {
			if err := s.updatePredecessor(it, id); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *submission) updatePredecessor(it *item, id memex.ID) error {
	old, err := s.predecessor(id)
	switch {
	case memex.HasCode(err, memex.CodeNotFound):
		if it.edit == gitsync.EditAdded {
			s.ws.Warn("if another branch has it, submit "+string(it.ID)+" there",
				"%s replaces %s, which is not in this checkout", it.ID, id)
		}
		return nil
	case err != nil || old.edit == gitsync.EditDeleted:
	case it.edit == gitsync.EditDeleted: // forget has done this, unless the file was deleted by hand
		old.rewrite = rules.Outlive(&old.Memory, it.Memory, nil) || old.rewrite
	case it.edit == gitsync.EditAdded && it.Standing():
		var retired bool
		if retired, err = rules.Retire(&old.Memory, it.ID); retired {
			old.rewrite = true
			s.superseded = append(s.superseded, id)
		}
	}
	return err
}

// predecessor joins the commit even if this submit does not change it: a
// rejection of its successor may have, or its being forgotten.
func (s *submission) predecessor(id memex.ID) (*item, error) {
	for _, known := range slices.Concat(s.items, s.predecessors) {
		if known.ID == id {
			return known, nil
		}
	}
	f, err := s.repo.Read(id)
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
