package submit

import (
	"context"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// ProposeRequest names personal memories or fact slots to offer to the project.
type ProposeRequest struct {
	IDs          []string `arg:"ID..."`
	LocalApprove bool     `help:"approve the copy yourself" json:"localApprove"`
}

var ProposeOp = ops.Op[ProposeRequest, Proposed]{
	Run: Propose, Effect: ops.Writes, Command: "propose", Tool: "memory_propose", Set: ops.Review, Route: "POST /api/propose",
	Summary:  "Copy personal memories into this project's outbox",
	About:    "The original stays private. Submit the copy to share it.",
	Examples: []string{"open-memex propose 6YF1KS"},
	ForAgent: "Copy personal memories into this project's outbox, when the user asks.",
}

// Proposed is the outcome of Propose.
type Proposed struct {
	Drafts []Draft `json:"drafts"`
}

// Draft is the project's copy of a private memory.
type Draft struct {
	ID          memex.ID `json:"id"`
	DerivedFrom memex.ID `json:"derived_from"`
	// Created is false if the project already had that text.
	Created bool `json:"created"`
}

// Propose copies each memory into the outbox, or none if one cannot be copied.
func Propose(ctx context.Context, ws *store.Workspace, req ProposeRequest) (result Proposed, err error) {
	c, err := ws.WritableCheckout()
	if err != nil {
		return Proposed{}, err
	}
	if len(req.IDs) == 0 {
		return Proposed{}, memex.Errorf(memex.CodeUsage, "name the memories to propose").
			WithHint("`open-memex list --scope personal` shows their ids")
	}
	act := review.Act{At: ws.Now()}
	if req.LocalApprove {
		if act.By, err = c.Actor(ctx, ""); err != nil {
			return Proposed{}, err
		}
	}
	err = ws.Update(ctx, memex.Both, func(tx *store.Tx) error {
		saved := map[string]memex.ID{} // by text, since a snapshot does not see this Update
		for _, ref := range req.IDs {
			m, err := copyOf(tx, ref, req.LocalApprove, act)
			if err != nil {
				return err
			}
			if slices.ContainsFunc(result.Drafts, func(d Draft) bool { return d.DerivedFrom == m.DerivedFrom }) {
				continue
			}
			draft := Draft{ID: saved[m.Content], DerivedFrom: m.DerivedFrom}
			if draft.ID == "" {
				if draft, err = saveCopy(tx, m, act); err != nil {
					return err
				}
			}
			saved[m.Content] = draft.ID
			result.Drafts = append(result.Drafts, draft)
		}
		return nil
	})
	return result, err
}

func copyOf(tx *store.Tx, ref string, approve bool, act review.Act) (memex.Memory, error) {
	f, err := tx.Find(ref)
	if err != nil {
		return memex.Memory{}, err
	}
	switch kind := source.Of(f.Location); {
	case kind.Shared:
		return memex.Memory{}, memex.Errorf(memex.CodeState, "%s is already in the repository, as %s", f.ID, f.State()).
			WithHint("open-memex promote %s", f.ID)
	case kind.Drafts && f.Fact == nil && f.Type != memex.TypeDigest:
		return memex.Memory{}, memex.Errorf(memex.CodeState, "%s is already a draft in the outbox", f.ID).
			WithHint("open-memex submit %s", f.ID)
	}
	// Masked first, so that an approval covers the text that is written.
	original, err := tx.Clean(f.Memory)
	if err != nil {
		return memex.Memory{}, err
	}
	return review.Propose(original, approve, act)
}

// saveCopy writes m unless the project has its text, as it does when a request is repeated.
func saveCopy(tx *store.Tx, m memex.Memory, act review.Act) (Draft, error) {
	snapshot, err := tx.Snapshot(memex.Project)
	if err != nil {
		return Draft{}, err
	}
	equal, ok := rules.Known(snapshot.Equal(m.Content), act.At, func(e index.Entry) bool {
		return source.Of(e.Location).Shared || source.Of(e.Location).Elsewhere || rules.Waiting(e, act.At)
	})
	if !ok {
		_, err := tx.Put(memex.InOutbox, m)
		return Draft{ID: m.ID, DerivedFrom: m.DerivedFrom, Created: true}, err
	}
	known, err := tx.Read(equal)
	if err == nil && source.Of(known.Location).Drafts && m.State() == memex.Approved && known.State() != memex.Approved {
		_, err = tx.Put(memex.InOutbox, review.ApproveLocally(known.Memory, act))
	}
	return Draft{ID: known.ID, DerivedFrom: m.DerivedFrom}, err
}
