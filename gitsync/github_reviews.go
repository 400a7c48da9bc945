package gitsync

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/google/go-github/v62/github"

	"github.com/open-memex/open-memex/review"
)

// verdicts returns the standing verdicts of the reviewers who have write access.
func (g *GitHub) verdicts(ctx context.Context, b base, number int) ([]review.Review, error) {
	listed, err := g.reviews(ctx, b, number)
	if err != nil {
		return nil, err
	}
	reviews, association := make([]review.Review, len(listed)), map[string]string{}
	for i, r := range listed {
		reviews[i] = review.Review{
			By: r.GetUser().GetLogin(), Verdict: review.Verdict(r.GetState()),
			At: r.GetSubmittedAt().Time, Words: r.GetBody(), Commit: r.GetCommitID(),
		}
		association[reviews[i].By] = r.GetAuthorAssociation()
	}
	counted := []review.Review{}
	for _, r := range review.Standing(reviews) {
		switch writes, err := g.mayWrite(ctx, writer{b.slug, r.By}, association[r.By]); {
		case err != nil:
			return nil, err
		case !writes:
			continue
		}
		// A force-push can move a review to a commit that the reviewer never saw.
		made, err := g.commitTime(ctx, b, Hash(r.Commit))
		if err != nil {
			return nil, err
		}
		if made.IsZero() || made.After(r.At) {
			r.Commit = ""
		}
		counted = append(counted, r)
	}
	return counted, nil
}

func (g *GitHub) reviews(ctx context.Context, b base, number int) ([]*github.PullRequestReview, error) {
	listed, err := all(func(page github.ListOptions) ([]*github.PullRequestReview, *github.Response, error) {
		return g.client.PullRequests.ListReviews(ctx, b.owner, b.name, number, &page)
	})
	if err != nil {
		return nil, explain(err, fmt.Sprintf("the reviews of %s#%d", b, number))
	}
	return listed, nil
}

type writer struct {
	repo  slug
	login string
}

// mayWrite goes by the association only if our token may not ask, since members
// and collaborators can be read-only.
func (g *GitHub) mayWrite(ctx context.Context, w writer, association string) (bool, error) {
	if writes, asked := g.writers[w]; asked {
		return writes, nil
	}
	level, _, err := g.client.Repositories.GetPermissionLevel(ctx, w.repo.owner, w.repo.name, url.PathEscape(w.login))
	switch {
	case err == nil || status(err) == http.StatusNotFound:
		g.writers[w] = slices.Contains([]string{"admin", "write"}, level.GetPermission())
	case status(err) == http.StatusForbidden:
		g.writers[w] = slices.Contains([]string{"OWNER", "MEMBER", "COLLABORATOR"}, association)
	default:
		return false, explain(err, "the permission of "+w.login)
	}
	return g.writers[w], nil
}

// commitTime is zero for a commit that neither this clone nor GitHub has.
func (g *GitHub) commitTime(ctx context.Context, b base, commit Hash) (time.Time, error) {
	if commit == "" {
		return time.Time{}, nil
	}
	if made, err := g.repo.CommitTime(ctx, commit); err != nil || !made.IsZero() {
		return made, err
	}
	got, _, err := g.client.Git.GetCommit(ctx, b.owner, b.name, url.PathEscape(string(commit)))
	if err != nil && !isUnknown(err) {
		return time.Time{}, explain(err, fmt.Sprintf("commit %.7s", commit))
	}
	return got.GetCommitter().GetDate().Time, nil
}
