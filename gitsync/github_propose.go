package gitsync

import (
	"context"

	"github.com/google/go-github/v62/github"

	"github.com/open-memex/open-memex/review"
)

// Propose opens a pull request in the team's repository. If the branch has an
// open one, that gets the new title and body.
func (g *GitHub) Propose(ctx context.Context, p review.Proposal) (review.Link, error) {
	pr, b, err := g.find(ctx, p.Branch)
	if err != nil {
		return review.Link{}, err
	}
	if pr.GetState() == "open" {
		pr, _, err = g.client.PullRequests.Edit(ctx, b.owner, b.name, pr.GetNumber(), &github.PullRequest{Title: &p.Title, Body: &p.Body})
	} else {
		pr, err = g.create(ctx, p)
	}
	if err != nil {
		return review.Link{}, explain(err, "the pull request of "+p.Branch)
	}
	return review.Link{Number: pr.GetNumber(), URL: pr.GetHTMLURL()}, nil
}

func (g *GitHub) create(ctx context.Context, p review.Proposal) (*github.PullRequest, error) {
	owner, branch, err := g.headOf(ctx, p.Branch)
	if err != nil {
		return nil, err
	}
	opening := &github.NewPullRequest{Head: new(owner + ":" + branch), Base: &p.Base, Title: &p.Title, Body: &p.Body}
	pr, _, err := g.client.PullRequests.Create(ctx, g.bases[0].owner, g.bases[0].name, opening)
	return pr, err
}
