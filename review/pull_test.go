package review_test

import (
	"strings"
	"testing"
	"time"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// reviews reads "bob:APPROVED cy:COMMENTED@old"; the commit is "head" unless given.
func reviews(list string) (all []review.Review) {
	for i, item := range strings.Fields(list) {
		by, verdict, _ := strings.Cut(item, ":")
		verdict, commit, given := strings.Cut(verdict, "@")
		if !given {
			commit = "head"
		}
		all = append(all, review.Review{By: by, Verdict: review.Verdict(verdict), Commit: commit, At: time.Unix(int64(i), 0)})
	}
	return all
}

func TestDecide(t *testing.T) {
	open, merged := review.PullOpen, review.PullMerged
	tests := []struct {
		name, memory string
		pull         review.PullState
		reviews      string
		want         memex.ReviewState
		approver     string
	}{
		{"merged and approved", "", merged, "bob:APPROVED", memex.Published, "bob"},
		{"merged without an approval", "", merged, "", memex.Published, ""},
		{"merged with an approval of older text", "", merged, "bob:APPROVED@old", memex.Published, ""},
		{"merged over an objection", "", merged, "bob:CHANGES_REQUESTED", memex.Published, ""},
		{"the real approver replaces a claimed one", approval("approved", "Ann", "A"), merged, "bob:APPROVED", memex.Published, "bob"},
		{"a lapsed approval is not carried along", approval("approved", "Ann", "older"), merged, "", memex.Published, ""},
		{"the first approver", "", open, "bob:APPROVED cy:APPROVED", memex.Approved, "bob"},
		{"the first approver of today's text", "", open, "bob:APPROVED@old cy:APPROVED", memex.Approved, "cy"},
		{"an approval of an unknown commit", "", open, "bob:APPROVED@ cy:APPROVED@gone", memex.Proposed, ""},
		{"a comment keeps an approval", "", open, "bob:APPROVED bob:COMMENTED", memex.Approved, "bob"},
		{"a comment keeps an objection", "", open, "bob:APPROVED cy:CHANGES_REQUESTED cy:COMMENTED", memex.Proposed, ""},
		{"an objection withdrawn", "", open, "cy:CHANGES_REQUESTED cy:APPROVED", memex.Approved, "cy"},
		{"a dismissal does not revive an earlier approval", "", open, "bob:APPROVED bob:DISMISSED", memex.Proposed, ""},
		{"closed", "", review.PullClosed, "bob:APPROVED", memex.Proposed, ""},
		{"rejected", rejection, merged, "bob:APPROVED", memex.Rejected, ""},
		{"published", approval("published", "Ann", "A"), open, "bob:APPROVED", memex.Published, "Ann"},
		{"a guard that the pull request lacks", "guard: {command: rm}", merged, "bob:APPROVED", memex.Proposed, ""},
		{"other text here", "content: B", merged, "bob:APPROVED", memex.Proposed, ""},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			pr := review.PullRequest{Number: 1, State: tt.pull, IntoDefault: true, Head: "head", MergedBy: "mia", Reviews: review.Standing(reviews(tt.reviews))}
			textAt := map[string]string{"head": "A", "old": "older"}
			m, transition := pr.Decide(*versions(t, absent, tt.memory, absent).Ours, textAt)
			if m.State() != tt.want || transition.To != tt.want || m.ApprovedBy != tt.approver || transition.Reason == "" {
				t.Errorf("%s by %q, %+v; want %s by %q", m.State(), m.ApprovedBy, transition, tt.want, tt.approver)
			}
			if again, _ := pr.Decide(m, textAt); again.Revision() != m.Revision() {
				t.Error("deciding again changes the memory")
			}
		})
	}
}
