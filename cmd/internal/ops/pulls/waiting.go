package pulls

import (
	"context"
	"maps"

	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// gatherWaiting asks about the pull requests that `submit --pr` opened, whose branches are not checked out.
func (q *inquiry) gatherWaiting(ctx context.Context) error {
	for _, branch := range submit.OwnBranches(q.ws) {
		found, err := q.about(ctx, branch, 0)
		if err != nil {
			return err
		}
		found.Texts = maps.Clone(found.Texts)
		maps.DeleteFunc(found.Texts, func(id memex.ID, _ texts) bool { return q.Memories().Has(id) })
		q.accept(found)
	}
	return nil
}

// whileWaiting tells of a review without recording it: that is for the file on the branch.
func whileWaiting(f memex.File, e evidence) review.Transition {
	_, t := e.pr.Decide(f.Memory, e.textAt)
	t.To = t.From
	switch e.pr.State {
	case review.PullClosed:
		t.To = memex.Rejected
	case review.PullMerged:
		t.Reason += "; `git pull` brings it here"
	case review.PullOpen:
	}
	return t
}

// endTurnedDown rejects the waiting memories whose pull request was closed. Their text stays.
func (q *inquiry) endTurnedDown(ctx context.Context) error {
	var refs []store.Ref
	for _, e := range q.found {
		if source.Of(e.at).Elsewhere && e.pr.State == review.PullClosed {
			refs = append(refs, store.Ref{ID: string(e.id)})
		}
	}
	if len(refs) == 0 {
		return nil
	}
	return q.ws.ChangeAll(ctx, refs, func(tx *store.Tx, f memex.File) error {
		f.ReviewState, f.ReviewNote = memex.Rejected, "its pull request was closed without a merge"
		_, err := tx.Put(f.Location, f.Memory)
		return err
	})
}
