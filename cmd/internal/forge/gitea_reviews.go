package forge

import (
	"context"
	"fmt"
	"slices"
	"time"

	"code.gitea.io/sdk/gitea"

	"github.com/open-memex/open-memex/review"
)

// login is empty for a team, a deleted account and the user of Actions.
func login(user *gitea.User) string {
	if user == nil || user.ID < 0 {
		return ""
	}
	return user.UserName
}

func (g *giteaForge) reviews(number int64) ([]*gitea.PullReview, error) {
	return giteaPages(g, fmt.Sprint("the reviews of #", number), 0, func(page gitea.ListOptions) ([]*gitea.PullReview, *gitea.Response, error) {
		return g.client.ListPullReviews(g.owner, g.name, number, gitea.ListPullReviewsOptions{ListOptions: page})
	})
}

// verdicts goes by the flag official, which Gitea sets on the latest verdict of
// each person whose approval counts. Only an administrator may ask for permissions.
func (g *giteaForge) verdicts(number int64) ([]review.Review, error) {
	listed, err := g.reviews(number)
	spelling := map[gitea.ReviewStateType]review.Verdict{
		gitea.ReviewStateApproved: review.Approve, gitea.ReviewStateRequestChanges: review.RequestChanges,
	}
	var reviews []review.Review
	for _, r := range listed {
		verdict := spelling[r.State]
		if verdict != "" && (r.Dismissed || !r.Official) {
			verdict = review.Dismissed
		}
		reviews = append(reviews, review.Review{By: login(r.Reviewer), Verdict: verdict, At: r.Submitted.UTC(), Words: r.Body, Commit: r.CommitID})
	}
	return review.Standing(reviews), err
}

func (g *giteaForge) ReviewComments(_ context.Context, since time.Time, most int) (comments []review.Comment, err error) {
	pulls, err := g.list(gitea.StateAll, mostPullsRead)
	for _, pr := range pulls {
		if len(comments) >= most || pr.Updated != nil && pr.Updated.Before(since) {
			break
		}
		found, err := g.commentsOn(pr)
		if err != nil {
			return nil, err
		}
		comments = append(comments, found...)
	}
	return newest(comments, since, most), err
}

func (g *giteaForge) commentsOn(pr *gitea.PullRequest) (comments []review.Comment, err error) {
	reviews, err := g.reviews(pr.Index)
	for _, r := range reviews {
		if r.CodeCommentsCount == 0 || r.State == gitea.ReviewStatePending || login(r.Reviewer) == "" {
			continue
		}
		listed, response, err := g.client.ListPullReviewComments(g.owner, g.name, pr.Index, r.ID)
		if err != nil {
			return nil, g.explain(response, err, fmt.Sprint("the comments on #", pr.Index))
		}
		for _, c := range withoutNulls(listed) {
			line := int(max(c.LineNum, c.OldLineNum))
			comments = append(comments, review.Comment{
				Pull: int(pr.Index), URL: c.HTMLURL, At: c.Created.UTC(),
				Path: c.Path, Line: line, Body: c.Body, Changed: c.Resolver != nil || r.Stale,
				Reply: slices.ContainsFunc(comments, func(first review.Comment) bool { return first.Path == c.Path && first.Line == line }),
			})
		}
	}
	return comments, err
}
