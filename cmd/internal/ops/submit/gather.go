package submit

import (
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/internal/plaintext"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// submission is what one submit will commit. Gathering it writes nothing.
type submission struct {
	ws   *store.Workspace
	req  Request
	repo store.Source
	act  review.Act
	head gitsync.Head
	// parent holds the memories on which a pull request builds. It is nil for a commit in the checkout.
	parent map[memex.ID]*item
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
	// captures counts those that --all leaves for their author to look at.
	captures int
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
	// seen is the revision of the draft or the private copy from which it was made.
	seen memex.Revision
}

// newSubmission asks git all that gather needs, since no git may run under the lock.
func newSubmission(ctx context.Context, ws *store.Workspace, c store.Checkout, req Request) (*submission, error) {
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
	for _, ref := range s.req.Retires {
		if _, err := s.ws.Find(ref); err != nil {
			return err
		}
	}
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
	if s.req.PR {
		return nil
	}
	pending := func(it *item) bool { return it.edit != "" || it.isDraft || it.rewrite }
	if it := s.items[0]; !slices.ContainsFunc(slices.Concat(s.items, s.predecessors), pending) {
		return memex.Errorf(memex.CodeState, "%s is already committed, as %s", it.ID, it.State()).
			WithHint("push the branch for review; `open-memex pr-status` or `open-memex promote %s` takes the next step", it.ID)
	}
	return s.obstacle
}

// refs reads the outbox itself: an index would hide a draft behind a repo file with its id.
func (s *submission) refs() ([]string, error) {
	refs := slices.Clone(s.req.IDs)
	if s.req.Changes {
		refs = append(refs, s.changed()...)
	}
	if !s.req.All {
		return refs, nil
	}
	drafts, problems, err := s.ws.Source(memex.InOutbox).ReadAll()
	s.ws.Report(problems...)
	for _, f := range drafts {
		switch e := index.EntryOf(f); {
		case rules.Waiting(e, s.act.At):
			refs = append(refs, string(f.ID))
		case rules.Offered(e, s.act.At) && !slices.Contains(refs, string(f.ID)):
			s.captures++
		}
	}
	return refs, err
}

// changed returns the ids of the uncommitted files.
func (s *submission) changed() (ids []string) {
	for _, name := range slices.Sorted(maps.Keys(s.edits)) {
		if id, ok := rules.IDOf(name); ok {
			ids = append(ids, string(id))
		}
	}
	return ids
}

// warnOfWhatStays names what a user who asked for everything might think has gone along.
func (s *submission) warnOfWhatStays() {
	if !s.req.All {
		return
	}
	left := slices.DeleteFunc(s.changed(), func(id string) bool {
		return slices.ContainsFunc(slices.Concat(s.items, s.predecessors), func(it *item) bool { return string(it.ID) == id })
	})
	if len(left) > 0 {
		s.ws.Warn("`open-memex submit --changes` takes them", "uncommitted changes stay behind: %s", strings.Join(left[:min(len(left), mostListed)], ", "))
	}
	if s.captures > 0 {
		s.ws.Warn("`open-memex review` shows each, and shares it at a key", "%s not submitted unseen",
			textutil.Plural(s.captures, "captured draft is", "captured drafts are"))
	}
}

func (s *submission) find(ref string) (*item, error) {
	f, err := s.ws.FindAnywhere(ref)
	kind := source.Of(f.Location)
	if memex.HasCode(err, memex.CodeNotFound) || kind.Elsewhere {
		if id, err := rules.CompleteID(strings.Split(ref, "@")[0], slices.Collect(maps.Keys(s.forgotten))); err == nil {
			return s.forgotten[id], nil
		}
	}
	switch {
	case err != nil:
		return nil, err
	case kind.Tracked:
		return s.inRepo(f)
	case kind.Foreign:
		err = store.ErrReadOnly(memex.CodeForbidden, f)
	case kind.Personal:
		err = memex.Errorf(memex.CodeState, "%s is a personal memory, which stays private", f.ID).
			WithHint("`open-memex propose %s` copies it into a draft that you can submit", f.ID)
	case kind.Drafts:
		err = rules.RefuseWithdrawn(f, s.act.At)
	}
	name := filepath.Base(s.repo.PathOf(f.ID))
	return &item{Memory: f.Memory, name: name, edit: gitsync.EditAdded, rewrite: true, isDraft: kind.Drafts, seen: f.Revision()}, err
}

func (s *submission) inRepo(f memex.File) (*item, error) {
	it := &item{Memory: f.Memory, name: filepath.Base(f.Path)}
	it.edit = s.edits[it.name]
	if it.edit == gitsync.EditConflicted {
		return nil, memex.Errorf(memex.CodeConflict, "%s has a merge conflict", f.ID).WithHint("open-memex resolve %s", f.ID)
	}
	// Reviewers see nothing of a file in UTF-16.
	data, _, _ := memex.ReadRegular(f.Path, memex.MaxFileBytes)
	it.rewrite = plaintext.LooksBinary(data)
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
	m.Tags = slices.DeleteFunc(m.Tags, func(tag string) bool { return tag == rules.PrivateTag })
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
	if s.parent != nil {
		if s.parent[id] == nil {
			return nil, rules.NoSuchID(id)
		}
		s.predecessors = append(s.predecessors, s.parent[id])
		return s.parent[id], nil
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
