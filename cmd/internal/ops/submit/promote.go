package submit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// PromoteRequest takes one step on the ladder with repo memories.
type PromoteRequest struct {
	ID       string   `arg:"ID"`
	More     []string `arg:"[ID...]" only:"cli web"`
	Reject   bool     `help:"turn it down; needs --note" agent:"Needs a note"`
	Resubmit bool     `help:"put a rejected memory up for review again"`
	Note     string   `help:"<TEXT> for the review record"`
	By       string   `help:"the <NAME> to record instead of git's user.name"`
	Commit   bool     `only:"cli" help:"commit the change"`
	// Revision, if set, refuses the step when the memory has changed since.
	Revision memex.Revision `only:"mcp web" agent:"The revision that the person saw"`
}

var PromoteOp = ops.Op[PromoteRequest, ops.Each[Promoted]]{
	Run: Promote, Effect: ops.Writes, Commits: true,
	Command: "promote", Usage: "ID...", Tool: "memory_promote", Set: ops.Review, Route: "POST /api/promote",
	Summary:  "Approve, publish, reject or resubmit repository memories",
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
	// Revision is the one that was written.
	Revision memex.Revision `json:"revision"`
}

// Promote approves, publishes, rejects or resubmits memories, all or none.
func Promote(ctx context.Context, ws *store.Workspace, req PromoteRequest) (results ops.Each[Promoted], err error) {
	c, err := ws.WritableCheckout()
	if err != nil {
		return nil, err
	}
	if req.Reject && req.Resubmit {
		return nil, memex.Errorf(memex.CodeUsage, "a memory cannot be rejected and resubmitted at once").
			WithHint("choose one of the two")
	}
	act := review.Act{At: ws.Now(), Note: strings.TrimSpace(req.Note)}
	if act.By, err = c.Actor(ctx, req.By); err != nil {
		return nil, err
	}
	if ws.Settings.Trust == settings.TrustDefaultBranch {
		ws.Trusted() // runs git, so not under the lock
	}
	refs := store.Refs(store.Ref{ID: req.ID, Revision: req.Revision, Anywhere: true}, req.More)
	hash, err := c.Save(ctx, req.Commit, func(tx *store.Tx) (store.Commit, error) {
		var lines []string
		err := tx.Each(refs, func(tx *store.Tx, f memex.File) error {
			var result Promoted
			m, err := req.promote(tx, f, act, &result)
			results = append(results, result)
			lines = append(lines, fmt.Sprintf("Mark memory as %s: %s", result.To, gist(m)))
			return err
		})
		if len(lines) > 1 {
			lines = slices.Insert(lines, 0, fmt.Sprintf("Record the review of %d memories\n", len(lines)))
		}
		return store.Commit{Message: strings.Join(lines, "\n")}, err
	})
	for i := range results {
		results[i].Commit = hash
	}
	return results, err
}

func checkPromotable(tx *store.Tx, f memex.File) error {
	switch kind := source.Of(f.Location); {
	case kind.Personal:
		return memex.Errorf(memex.CodeState, "%s is a personal memory, which nobody reviews", f.ID).
			WithHint("open-memex propose %s", f.ID)
	case kind.Elsewhere || kind.Foreign:
		return store.ErrReadOnly(memex.CodeState, f)
	case kind.Drafts:
		return memex.Errorf(memex.CodeState, "%s is still a draft in the outbox", f.ID).WithHint("open-memex submit %s", f.ID)
	case tx.Settings.Trust != settings.TrustDefaultBranch:
		return nil
	case view.State(tx.Workspace, index.EntryOf(f)) == memex.Published:
		return memex.Errorf(memex.CodeState, "%s is published, since it is on the default branch", f.ID).
			WithHint("replace it with `open-memex supersede %s TEXT`, or retire it with `open-memex status %s deprecated`", f.ID, f.ID)
	}
	tx.Warn("merge it into the default branch to publish it", "this repository trusts only its default branch, so an approval in the file changes no ranking")
	return nil
}

func (req PromoteRequest) promote(tx *store.Tx, f memex.File, act review.Act, result *Promoted) (memex.Memory, error) {
	if err := checkPromotable(tx, f); err != nil {
		return memex.Memory{}, err
	}
	step := review.Promote
	if req.Reject {
		step = review.Reject
	} else if req.Resubmit {
		step = review.Resubmit
	}
	m, err := tx.Clean(f.Memory) // first, so that an approval covers the text that is written
	if err == nil {
		m, err = step(m, act)
	}
	var written memex.File
	if err == nil {
		written, err = tx.PutAny(memex.InRepo, m)
	}
	if err != nil {
		return memex.Memory{}, err
	}
	*result = Promoted{ID: m.ID, From: f.State(), To: m.ReviewState, Predecessors: []memex.ID{}, Revision: written.Revision()}
	if req.Reject || req.Resubmit && m.Standing() {
		result.Predecessors, err = updatePredecessors(tx, m)
	}
	result.Redacted = tx.Redacted()
	return m, err
}

// updatePredecessors reinstates the memories that m replaces if m is rejected, and retires them if not.
func updatePredecessors(tx *store.Tx, m memex.Memory) ([]memex.ID, error) {
	ids := []memex.ID{}
	for _, id := range rules.ReplacedBy(m) {
		old, err := tx.Source(memex.InRepo).Read(id)
		var changed bool
		switch {
		case memex.HasCode(err, memex.CodeNotFound):
			continue
		case err != nil:
		case m.ReviewState == memex.Rejected:
			changed = rules.Reinstate(&old.Memory, m.ID)
		default:
			changed, err = rules.Retire(&old.Memory, m.ID)
		}
		if changed {
			ids = append(ids, id)
			_, err = tx.PutAny(memex.InRepo, old.Memory)
		}
		if err != nil {
			return nil, err
		}
	}
	return ids, nil
}
