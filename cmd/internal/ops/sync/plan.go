package sync

import (
	"context"
	"fmt"
	"path"
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// plan is one merge of the store with the remote, before either is changed.
type plan struct {
	// ours is the store as it was read.
	ours, theirs files
	steps        []step
	conflicts    []Conflict
	// held are the memories that stay as they are on both sides.
	held []memex.ID
}

// step brings one memory to the same state on both sides.
type step struct {
	id                   memex.ID
	ours, theirs, merged *memex.Memory
}

func (s *syncer) plan(ctx context.Context, tx *store.Tx) (p plan, err error) {
	if p.ours, err = filesIn(tx.Place(memex.InPersonal)); err != nil {
		return plan{}, err
	}
	if p.theirs, err = s.filesAt(ctx, s.mirror.Tip.Commit); err != nil {
		return plan{}, err
	}
	for _, id := range p.ours.differing(p.theirs) {
		base, err := s.filesAt(ctx, s.state.baseOf(id))
		if err != nil {
			return plan{}, err
		}
		if problem := p.merge(tx, id, base); problem != nil {
			tx.Report(*problem)
			p.held = append(p.held, id)
		}
	}
	return p, nil
}

// filesAt reads each commit once: nearly all memories have the same base.
func (s *syncer) filesAt(ctx context.Context, commit gitsync.Hash) (_ files, err error) {
	if s.commits[commit] == nil {
		s.commits[commit], err = filesAt(ctx, s.mirror.Repo, commit, s.folder)
	}
	return s.commits[commit], err
}

// merge plans for one memory, or returns why it cannot take part.
func (p *plan) merge(tx *store.Tx, id memex.ID, base files) *memex.Problem {
	local := tx.Place(memex.InPersonal).PathOf(id)
	leftOut := func(path string, err error) *memex.Problem {
		problem := memex.ProblemOf(path, err)
		problem.Severity, problem.Message = memex.SeverityWarning, "not synced: "+problem.Message
		return &problem
	}
	var v review.Versions
	var err error
	if v.Ours, err = p.ours.memory(id); err != nil {
		return leftOut(filepath.Join(filepath.Dir(local), p.ours[id].name), err)
	}
	if v.Theirs, err = p.theirs.memory(id); err != nil {
		return leftOut("the remote's "+p.theirs[id].name, err)
	}
	if v.Base, err = base.memory(id); err != nil {
		v.Base = nil
	}
	merged, ok := reconcile(v)
	if !ok {
		p.conflicts, p.held = append(p.conflicts, Conflict{ID: id, Path: local, Versions: v}), append(p.held, id)
		return nil
	}
	if err := refuseSecret(tx, merged); err != nil {
		return leftOut(local, err)
	}
	p.steps = append(p.steps, step{id, v.Ours, v.Theirs, merged})
	return nil
}

// refuseSecret does not mask instead, since that would let one project's
// patterns rewrite a personal memory on every machine.
func refuseSecret(tx *store.Tx, m *memex.Memory) error {
	if m == nil {
		return nil
	}
	clean, err := tx.Clean(*m)
	if err == nil && !same(&clean, m) {
		err = memex.Errorf(memex.CodeInvalid, "it holds a secret").WithHint("remove that with `open-memex edit %s` where it was typed", m.ID)
	}
	return err
}

// outgoing returns the files to change on the remote, and the news that they are.
func (p *plan) outgoing(folder string) (map[string][]byte, News, error) {
	changes, news := map[string][]byte{}, noNews()
	for _, s := range p.steps {
		if same(s.merged, s.theirs) {
			continue
		}
		news.add(s.id, s.theirs, s.merged)
		if s.theirs != nil {
			changes[path.Join(folder, p.theirs[s.id].name)] = nil
		}
		if s.merged != nil {
			data, err := memex.Encode(*s.merged)
			if err != nil {
				return nil, News{}, fmt.Errorf("cannot send %s: %w", s.id, err)
			}
			changes[path.Join(folder, string(s.id)+".yaml")] = data
		}
	}
	return changes, news, nil
}

// apply changes the store. A memory that was written meanwhile is held for the next sync.
func (p *plan) apply(tx *store.Tx, result *Synced) error {
	now, err := filesIn(tx.Place(memex.InPersonal))
	if err != nil {
		return err
	}
	var writes []memex.Memory
	var forgets []step
	for _, s := range p.steps {
		switch {
		case same(s.merged, s.ours):
			continue
		case !now.sameAs(p.ours, s.id):
			tx.Warn("run `open-memex sync` again", "%s changed here during the sync, and is not up to date yet", s.id)
			p.held = append(p.held, s.id)
			continue
		case s.merged != nil:
			writes = append(writes, *s.merged)
		}
		if s.merged == nil || s.ours != nil && forgottenAt(s.merged) > forgottenAt(s.ours) {
			forgets = append(forgets, s)
		}
		if s.merged != nil && s.merged.Fact != nil && s.merged.Fact.State == memex.SlotConflict {
			result.Disputed = append(result.Disputed, Slot{s.merged.Fact.Entity, s.merged.Fact.Attribute})
		}
		result.Received.add(s.id, s.ours, s.merged)
	}
	if _, err := tx.PutAll(memex.InPersonal, writes); err != nil {
		return err
	}
	for _, s := range forgets {
		erase := tx.EraseOldWords
		if s.merged == nil {
			erase = tx.Erase
		}
		if err := erase(personalFile(tx, *s.ours)); err != nil {
			return err
		}
	}
	return nil
}

func forgottenAt(m *memex.Memory) int64 {
	if m.Fact == nil {
		return 0
	}
	return m.Fact.ForgottenAtMS
}

func personalFile(tx *store.Tx, m memex.Memory) memex.File {
	return memex.File{Memory: m, Location: memex.InPersonal, Path: tx.Place(memex.InPersonal).PathOf(m.ID)}
}
