package submit

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// PromoteRequest takes one step on the ladder with a repo memory.
type PromoteRequest struct {
	ID       string `arg:"ID"`
	Reject   bool   `help:"turn it down; needs --note" agent:"Needs a note"`
	Resubmit bool   `help:"put a rejected memory up for review again"`
	Note     string `help:"<TEXT> for the review record"`
	By       string `help:"the <NAME> to record instead of git's user.name"`
	Commit   bool   `only:"cli" help:"commit the change"`
	// Revision, if set, refuses the step when the memory has changed since.
	Revision memex.Revision `only:"web"`
}

var PromoteOp = ops.Op[PromoteRequest, Promoted]{
	Run: Promote, Effect: ops.Writes, Commits: true,
	Command: "promote", Tool: "memory_promote", Set: ops.Review, Route: "POST /api/promote",
	Summary:  "Approve, publish, reject or resubmit a repo memory",
	About:    "One step a call: proposed, approved, published.",
	Examples: []string{"open-memex promote 6YF1KS --commit", `open-memex promote 6YF1KS --reject --note "We moved to decimals"`},
	ForAgent: "Record a person's review: proposed to approved to published. Never on your own judgement.",
}

// Promoted is the outcome of Promote.
type Promoted struct {
	ID   memex.ID          `json:"id"`
	From memex.ReviewState `json:"from"`
	To   memex.ReviewState `json:"to"`
	// Predecessors are live again after a rejection, or superseded again after a resubmission.
	Predecessors []memex.ID   `json:"predecessors"`
	Commit       gitsync.Hash `json:"commit,omitempty"`
	Redacted     bool         `json:"redacted"`
}

// Promote approves, publishes, rejects or resubmits a memory.
func Promote(ctx context.Context, ws *store.Workspace, req PromoteRequest) (result Promoted, err error) {
	c, err := openToWrite(ws)
	if err != nil {
		return Promoted{}, err
	}
	if req.Reject && req.Resubmit {
		return Promoted{}, memex.Errorf(memex.CodeUsage, "a memory cannot be rejected and resubmitted at once").WithHint("choose one of the two")
	}
	err = ws.Update(ctx, func(tx *store.Tx) error {
		f, err := tx.FindAnywhere(req.ID)
		if err != nil {
			return err
		}
		if err := cmp.Or(checkPromotable(tx, f), store.CheckRevision(f, req.Revision)); err != nil {
			return err
		}
		m, err := req.step(ctx, tx, c, f.Memory)
		if err != nil {
			return err
		}
		write, err := req.predecessors(c, m)
		if err != nil {
			return err
		}
		result = Promoted{ID: m.ID, From: f.State(), To: m.ReviewState, Predecessors: idsOf(write)}
		if write = append(write, m); req.Commit {
			result.Commit, err = c.commit(ctx, tx, change{write: write, message: fmt.Sprintf("Mark memory as %s: %s", result.To, gist(m))})
		} else {
			_, err = tx.PutAll(memex.InRepo, write)
		}
		result.Redacted = tx.Redacted
		return err
	})
	return result, err
}

func checkPromotable(tx *store.Tx, f memex.File) error {
	switch {
	case f.Location == memex.InPersonal:
		return memex.Errorf(memex.CodeState, "%s is a personal memory, which nobody reviews", f.ID).WithHint("open-memex propose %s", f.ID)
	case tx.Elsewhere(f):
		return store.ErrElsewhere(memex.CodeState, f.ID)
	case f.Location == memex.InOutbox:
		return memex.Errorf(memex.CodeState, "%s is still a draft in the outbox", f.ID).WithHint("open-memex submit %s", f.ID)
	case tx.Settings.Trust != settings.TrustDefaultBranch:
		return nil
	case tx.State(index.EntryOf(f)) == memex.Published:
		return memex.Errorf(memex.CodeState, "%s is published, since it is on the default branch", f.ID).
			WithHint("replace it with `open-memex supersede %s TEXT`, or retire it with `open-memex status %s deprecated`", f.ID, f.ID)
	}
	tx.Warn("merge it into the default branch to publish it", "this repository trusts only its default branch, so an approval in the file changes no ranking")
	return nil
}

func (req PromoteRequest) step(ctx context.Context, tx *store.Tx, c checkout, m memex.Memory) (memex.Memory, error) {
	by, err := c.actor(ctx, strings.TrimSpace(req.By))
	if err != nil {
		return memex.Memory{}, err
	}
	// Masked first, so that an approval covers the text that is written.
	if m, err = tx.Clean(m); err != nil {
		return memex.Memory{}, err
	}
	switch act := (review.Act{By: by, At: tx.Now(), Note: strings.TrimSpace(req.Note)}); {
	case req.Reject:
		return review.Reject(m, act)
	case req.Resubmit:
		return review.Resubmit(m, act)
	default:
		return review.Promote(m, act)
	}
}

// predecessors returns the memories that m replaces, where the step changes them.
func (req PromoteRequest) predecessors(c checkout, m memex.Memory) ([]memex.Memory, error) {
	update := retire
	if req.Reject {
		update = reinstate
	} else if !req.Resubmit || !m.Standing() {
		return nil, nil
	}
	var changed []memex.Memory
	for _, id := range replacedBy(m) {
		old, err := c.place.Read(id)
		if memex.HasCode(err, memex.CodeNotFound) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if differs, err := update(&old.Memory, m.ID); err != nil {
			return nil, err
		} else if differs {
			changed = append(changed, old.Memory)
		}
	}
	return changed, nil
}

func idsOf(memories []memex.Memory) []memex.ID {
	ids := make([]memex.ID, len(memories))
	for i, m := range memories {
		ids[i] = m.ID
	}
	return ids
}
