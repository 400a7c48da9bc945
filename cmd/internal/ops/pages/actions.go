package pages

import (
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// Action is something that a page offers to do with a memory. Its operation checks again.
type Action string

// The actions, the likeliest first.
const (
	StillTrue   Action = "still_true"
	Submit      Action = "submit"
	Approve     Action = "approve"
	Publish     Action = "publish"
	Resubmit    Action = "resubmit"
	Reject      Action = "reject"
	Propose     Action = "propose"
	KeepPrivate Action = "keep_private"
	Edit        Action = "edit"
	Supersede   Action = "supersede"
	Forget      Action = "forget"
	ForgetFact  Action = "forget_fact"
)

func actionsOn(ws *store.Workspace, v view.Memory, e index.Entry) []Action {
	f := v.File()
	actions := []Action{}
	kind, now := source.Of(f.Location), ws.Now()
	if ws.Access.ReadOnly || kind.Foreign {
		return actions
	}
	offer := func(action Action, fits bool) {
		if fits {
			actions = append(actions, action)
		}
	}
	writable := ws.Writable(f.Location, f.ID)
	editable := writable && rules.RefuseSlot(f.Memory) == nil && f.Status != memex.Retracted
	reviewed := kind.Tracked && f.Status == memex.Active && v.ReviewState != memex.Published
	allows := func(step func(memex.Memory, review.Act) (memex.Memory, error)) bool {
		_, err := step(f.Memory, review.Act{Note: "a reason"})
		return reviewed && err == nil
	}
	advances := allows(review.Promote) && ws.Settings.Trust != settings.TrustDefaultBranch
	hasOutbox := ws.Project.InRepo && ws.Access.Scope == memex.Both

	offer(StillTrue, writable && v.Stale != "" && e.Live(now))
	offer(Submit, rules.Submittable(e, now) && ws.Project.InRepo)
	offer(Approve, advances && v.ReviewState == memex.Proposed)
	offer(Publish, advances && v.ReviewState == memex.Approved)
	offer(Resubmit, allows(review.Resubmit))
	offer(Reject, allows(review.Reject))
	offer(Propose, hasOutbox && e.Live(now) && (kind.Personal || rules.IsSlot(e)))
	offer(KeepPrivate, rules.Offered(e, now))
	offer(Edit, editable)
	offer(Supersede, editable && f.Status == memex.Active)
	offer(Forget, !rules.IsSlot(e))
	offer(ForgetFact, rules.IsSlot(e))
	return actions
}
