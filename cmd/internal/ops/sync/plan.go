package sync

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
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
	// forgotten are those that are gone on purpose.
	forgotten map[memex.ID]bool
}

// step brings one memory to the same state on both sides.
type step struct {
	id                   memex.ID
	ours, theirs, merged *memex.Memory
}

func (s *syncer) plan(ctx context.Context) (p plan, err error) {
	if err := s.ws.Update(ctx, memex.Personal, p.readOurs); err != nil {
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
		if _, here := p.ours[id]; s.req.Restore && !here && !p.forgotten[id] {
			base = nil // so it reads as new on the remote
		}
		if problem := p.merge(s.ws, id, base); problem != nil {
			s.ws.Report(*problem)
			p.held = append(p.held, id)
		}
	}
	return p, nil
}

// readOurs writes nothing, but under the lock it sees no change half made.
func (p *plan) readOurs(tx *store.Tx) (err error) {
	p.forgotten = map[memex.ID]bool{}
	marks, _ := os.ReadDir(tx.Paths.Sync().Forgotten) // without them, refuseAccident asks
	for _, mark := range marks {
		p.forgotten[memex.ID(mark.Name())] = true
	}
	p.ours, err = personalFiles(tx.Workspace)
	return err
}

// refuseAccident keeps a slip with rm from travelling to every machine as forgetting.
func (p *plan) refuseAccident() error {
	const many = 5
	deleted := 0
	for _, s := range p.steps {
		if s.ours == nil && s.merged == nil && !p.forgotten[s.id] {
			deleted++
		}
	}
	if deleted < many && deleted <= len(p.ours) {
		return nil
	}
	return memex.Errorf(memex.CodeState, "%s deleted here without `forget`, so nothing was synced",
		textutil.Plural(deleted, "personal memory was", "personal memories were")).
		WithHint("`open-memex sync --restore` brings them back; `open-memex sync --yes` deletes them on every machine")
}

// filesAt reads each commit once: nearly all memories have the same base.
func (s *syncer) filesAt(ctx context.Context, commit gitsync.Hash) (_ files, err error) {
	if s.commits[commit] == nil {
		s.commits[commit], err = filesAt(ctx, s.mirror.Repo, commit, s.folder)
	}
	return s.commits[commit], err
}

// merge plans for one memory, or returns why it cannot take part.
func (p *plan) merge(ws *store.Workspace, id memex.ID, base files) *memex.Problem {
	local := ws.Source(memex.InPersonal).PathOf(id)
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
		p.conflicts = append(p.conflicts, Conflict{ID: id, Path: local, Versions: v})
		p.held = append(p.held, id)
		return nil
	}
	if err := refuseSecret(ws, merged); err != nil {
		return leftOut(local, err)
	}
	p.steps = append(p.steps, step{id, v.Ours, v.Theirs, merged})
	return nil
}

// refuseSecret does not mask instead, since that would let one project's
// patterns rewrite a personal memory on every machine.
func refuseSecret(ws *store.Workspace, m *memex.Memory) error {
	if m == nil {
		return nil
	}
	clean, _, err := ws.Masked(*m)
	if err == nil && !same(&clean, m) {
		err = memex.Errorf(memex.CodeInvalid, "it holds a secret").
			WithHint("remove that with `open-memex edit %s` where it was typed", m.ID)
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
	now, err := personalFiles(tx.Workspace)
	if err != nil {
		return err
	}
	for _, s := range p.steps {
		switch {
		case same(s.merged, s.ours):
			continue
		case !now.sameAs(p.ours, s.id):
			tx.Warn("run `open-memex sync` again", "%s changed here during the sync, and is not up to date yet", s.id)
			p.held = append(p.held, s.id)
			continue
		case s.merged == nil:
			p.forgotten[s.id] = true
			err = tx.Erase(personalFile(tx, *s.ours))
		default:
			if s.ours != nil && forgottenAt(s.merged) > forgottenAt(s.ours) {
				tx.EraseOldWords(personalFile(tx, *s.ours))
			}
			if fact := s.merged.Fact; fact != nil && fact.State == memex.SlotConflict {
				result.Disputed = append(result.Disputed, Slot{fact.Entity, fact.Attribute})
			}
			_, err = tx.PutAny(memex.InPersonal, *s.merged)
		}
		if err != nil {
			return err
		}
		result.Received.add(s.id, s.ours, s.merged)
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
	return memex.File{Memory: m, Location: memex.InPersonal, Path: tx.Source(memex.InPersonal).PathOf(m.ID)}
}
