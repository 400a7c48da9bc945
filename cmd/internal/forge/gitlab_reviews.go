package forge

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/review"
)

type approval struct {
	User gitLabUser
	// At is zero on an older server.
	At time.Time `json:"approved_at"`
}

type discussion struct {
	Notes []struct {
		ID               int
		Body             string
		Author           gitLabUser
		System, Resolved bool
		At               time.Time `json:"created_at"`
		Position         struct {
			Path string `json:"new_path"`
			Line int    `json:"new_line"`
		}
	}
}

func (g *gitLabForge) approvals(ctx context.Context, mr *mergeRequest) ([]approval, error) {
	var answer struct {
		By []approval `json:"approved_by"`
	}
	err := g.get(ctx, g.in("merge_requests/%d/approvals", mr.IID), &answer)
	return answer.By, err
}

func (g *gitLabForge) discussions(ctx context.Context, mr *mergeRequest) ([]discussion, error) {
	return gitLabPages[discussion](ctx, g.gitLabClient, g.in("merge_requests/%d/discussions", mr.IID), nil, 0)
}

func (g *gitLabForge) verdicts(ctx context.Context, mr *mergeRequest) ([]review.Review, error) {
	approvals, err := g.approvals(ctx, mr)
	if err != nil {
		return nil, err
	}
	var reviewers []struct {
		User  gitLabUser
		State string
		At    time.Time `json:"created_at"`
	}
	if err := g.get(ctx, g.in("merge_requests/%d/reviewers", mr.IID), &reviewers); err != nil {
		return nil, err
	}
	byUser := map[gitLabUser]review.Review{}
	for _, a := range approvals {
		if byUser[a.User], err = g.approved(ctx, mr, a); err != nil {
			return nil, err
		}
	}
	for _, r := range reviewers {
		if r.State == "requested_changes" {
			byUser[r.User] = review.Review{By: r.User.Username, Verdict: review.RequestChanges, At: r.At.UTC()}
		}
	}
	var counted []review.Review
	for user, r := range byUser {
		writes, err := g.mayWrite(ctx, user)
		if err != nil {
			return nil, err
		}
		if writes && user.ID != mr.Author.ID { // a project may let authors approve their own
			counted = append(counted, r)
		}
	}
	slices.SortFunc(counted, func(a, b review.Review) int { return strings.Compare(a.By, b.By) })
	return review.Standing(counted), nil
}

// approved finds the commit that was approved: the newest that was pushed
// before. GitLab records none, and an approval may outlive later pushes.
func (g *gitLabForge) approved(ctx context.Context, mr *mergeRequest, a approval) (r review.Review, err error) {
	if a.At.IsZero() {
		if a.At, err = g.approvedAt(ctx, mr, a.User); err != nil {
			return r, err
		}
	}
	type version struct {
		Head string    `json:"head_commit_sha"`
		At   time.Time `json:"created_at"`
	}
	newestFirst, err := gitLabPages[version](ctx, g.gitLabClient, g.in("merge_requests/%d/versions", mr.IID), nil, 0)
	r = review.Review{By: a.User.Username, Verdict: review.Approve, At: a.At.UTC()}
	if i := slices.IndexFunc(newestFirst, func(v version) bool { return v.At.Before(a.At) }); i >= 0 {
		r.Commit = newestFirst[i].Head
	}
	return r, err
}

func (g *gitLabForge) approvedAt(ctx context.Context, mr *mergeRequest, by gitLabUser) (latest time.Time, err error) {
	discussions, err := g.discussions(ctx, mr)
	for _, d := range discussions {
		for _, note := range d.Notes {
			if note.System && note.Author.ID == by.ID && note.Body == "approved this merge request" && note.At.After(latest) {
				latest = note.At
			}
		}
	}
	return latest, err
}

func (g *gitLabForge) mayWrite(ctx context.Context, user gitLabUser) (bool, error) {
	const developer = 30
	if _, asked := g.writers[user.ID]; !asked {
		var member struct {
			Level int `json:"access_level"`
		}
		if err := g.get(ctx, g.in("members/all/%d", user.ID), &member); err != nil && !errors.Is(err, errMissing) {
			return false, err
		}
		g.writers[user.ID] = member.Level >= developer
	}
	return g.writers[user.ID], nil
}

func (g *gitLabForge) ReviewComments(ctx context.Context, since time.Time, most int) (comments []review.Comment, err error) {
	query := url.Values{"order_by": {"updated_at"}, "updated_after": {since.UTC().Format(time.RFC3339)}}
	listed, err := gitLabPages[mergeRequest](ctx, g.gitLabClient, g.in("merge_requests"), query, mostPullsRead)
	for _, mr := range listed {
		if mr.Notes == 0 || len(comments) >= most {
			continue
		}
		discussions, err := g.discussions(ctx, &mr)
		if err != nil {
			return nil, err
		}
		for _, d := range discussions {
			comments = append(comments, d.comments(&mr)...)
		}
	}
	return newest(comments, since, most), err
}

func (d discussion) comments(mr *mergeRequest) (comments []review.Comment) {
	changed := false // GitLab adds a system note to a thread whose line has changed
	for _, note := range d.Notes {
		changed = changed || note.System || note.Resolved
	}
	for i, note := range d.Notes {
		if !note.System && !note.Author.Bot && note.Position.Path != "" {
			comments = append(comments, review.Comment{
				Pull: mr.IID, URL: fmt.Sprint(mr.WebURL, "#note_", note.ID), At: note.At.UTC(),
				Path: note.Position.Path, Line: note.Position.Line, Body: note.Body, Reply: i > 0, Changed: changed,
			})
		}
	}
	return comments
}
