package submit

import (
	"cmp"
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

// DestinationRequest is the part of a Request that says where the commit goes.
type DestinationRequest struct {
	Branch string `only:"web"`
	PR     bool   `json:"pr"`
}

// Destination is where a submit would put its commit.
type Destination struct {
	// Branch is empty for a new pull request, whose first memory names it.
	Branch string `json:"branch"`
	// Base is the pull request's target.
	Base string `json:"base"`
	// Cautions are what a person should know first.
	Cautions []string `json:"cautions"`
}

var DestinationOp = ops.Op[DestinationRequest, Destination]{Run: Foresee, Route: "GET /api/destination"}

// Foresee fails where a submit would, whatever its memories. For a pull request it asks the remote.
func Foresee(ctx context.Context, ws *store.Workspace, req DestinationRequest) (Destination, error) {
	if req.PR {
		return foreseePullRequest(ctx, ws)
	}
	c, err := ws.Checkout()
	if err != nil {
		return Destination{}, err
	}
	head, err := c.Head(ctx)
	if err := cmp.Or(err, c.CanCommit(ctx, req.Branch)); err != nil {
		return Destination{}, err
	}
	r, err := findRoute(ctx, c.Repo, head, cmp.Or(req.Branch, head.Branch), "")
	d := Destination{Branch: r.branch, Base: r.base.Name, Cautions: []string{}}
	for _, caution := range r.cautions(req.Branch != "") {
		d.Cautions = append(d.Cautions, caution.Message)
	}
	return d, err
}

func foreseePullRequest(ctx context.Context, ws *store.Workspace) (Destination, error) {
	p, err := newProposal(ctx, ws, Request{PR: true, DryRun: true})
	if err != nil {
		return Destination{}, err
	}
	err = p.findBranch(ctx)
	d := Destination{Branch: p.branch.Name, Base: p.target.Name, Cautions: []string{}}
	if p.noHub != nil {
		d.Cautions = append(d.Cautions, "the branch is pushed, but the pull request is left for you to open: "+p.noHub.Error())
	}
	return d, err
}

// MayPush reports whether a pull request is this request's to open, and has a remote to go to.
func MayPush(ctx context.Context, ws *store.Workspace) bool {
	c, err := ws.Checkout()
	if err != nil || ws.Access.Guest {
		return false
	}
	remotes, _ := c.Remotes(ctx) // a submit says what is wrong
	return len(remotes) > 0
}
