package gitsync

import (
	"context"
	"path"
	"slices"
	"strconv"
	"time"

	"github.com/google/go-github/v62/github"

	"github.com/open-memex/open-memex/review"
)

// ReviewComments returns the newest comments that people have made on lines since a time, newest first.
func (g *GitHub) ReviewComments(ctx context.Context, since time.Time, most int) (comments []review.Comment, err error) {
	for _, b := range g.bases {
		opts := &github.PullRequestListCommentsOptions{Sort: "created", Direction: "desc", Since: since}
		opts.ListOptions = github.ListOptions{Page: 1, PerPage: 100}
		for len(comments) < most {
			listed, response, err := g.client.PullRequests.ListComments(ctx, b.owner, b.name, 0, opts)
			if err != nil {
				return nil, explain(err, "the review comments of "+b.String())
			}
			for _, c := range listed {
				if c != nil && c.GetUser().GetType() != "Bot" && !c.GetCreatedAt().Before(since) {
					comments = append(comments, commentOf(c))
				}
			}
			if response.NextPage <= opts.Page {
				break
			}
			opts.Page = response.NextPage
		}
	}
	slices.SortStableFunc(comments, func(a, b review.Comment) int { return b.At.Compare(a.At) })
	return comments[:min(len(comments), most)], nil
}

func commentOf(c *github.PullRequestComment) review.Comment {
	number, _ := strconv.Atoi(path.Base(c.GetPullRequestURL()))
	return review.Comment{
		Pull: number, URL: c.GetHTMLURL(), At: c.GetCreatedAt().Time,
		Path: c.GetPath(), Line: c.GetOriginalLine(), Body: c.GetBody(),
		Reply: c.InReplyTo != nil, Changed: c.OriginalLine != nil && c.Line == nil,
	}
}
