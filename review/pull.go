package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/memex"
)

// PullState is where a pull request stands.
type PullState string

// The states of a pull request.
const (
	PullOpen   PullState = "open"
	PullMerged PullState = "merged"
	// PullClosed is closed without a merge.
	PullClosed PullState = "closed"
)

// PullRequest is what the rules need to know of one.
type PullRequest struct {
	Number int       `json:"number"`
	URL    string    `json:"url"`
	State  PullState `json:"state"`
	// Base is the branch that it targets, and IntoDefault whether that is the default one.
	Base        string `json:"base"`
	IntoDefault bool   `json:"into_default"`
	// Head is its latest commit.
	Head     string    `json:"head"`
	MergedBy string    `json:"merged_by,omitempty"`
	MergedAt time.Time `json:"merged_at,omitzero"`
	// Reviews are the standing verdicts of people with write access, oldest first.
	Reviews []Review `json:"reviews"`
}

// Verdict is the state of a review, as GitHub spells it.
type Verdict string

// The verdicts. A review in any other state is a comment, or not yet submitted.
const (
	Approve        Verdict = "APPROVED"
	RequestChanges Verdict = "CHANGES_REQUESTED"
	Dismissed      Verdict = "DISMISSED"
)

// Review is one person's review of a pull request.
type Review struct {
	By      string    `json:"by"`
	Verdict Verdict   `json:"verdict"`
	At      time.Time `json:"at"`
	Words   string    `json:"words,omitempty"`
	// Commit is what the reviewer saw; it is empty where that cannot be proven.
	Commit string `json:"commit,omitempty"`
}

// Standing returns each reviewer's last verdict, oldest first. A comment does
// not erase a verdict; a dismissal leaves the reviewer without one.
func Standing(reviews []Review) []Review {
	reviews = slices.Clone(reviews)
	slices.SortStableFunc(reviews, func(a, b Review) int { return a.At.Compare(b.At) })
	standing := []Review{}
	for _, r := range reviews {
		if r.By == "" || r.Verdict != Approve && r.Verdict != RequestChanges && r.Verdict != Dismissed {
			continue
		}
		standing = slices.DeleteFunc(standing, func(earlier Review) bool { return earlier.By == r.By })
		if r.Verdict != Dismissed {
			standing = append(standing, r)
		}
	}
	return standing
}

// Transition is what a pull request means for one memory. Where From equals
// To, Reason says why.
type Transition struct {
	ID     memex.ID          `json:"id"`
	From   memex.ReviewState `json:"from"`
	To     memex.ReviewState `json:"to"`
	By     string            `json:"by"`
	Reason string            `json:"reason"`
}

// Wording is all that a reviewer approves of m: its text, scope and guard.
func Wording(m memex.Memory) string { return m.Content + "\x00" + m.ApprovalHash() }

// worded also takes the bare text for a memory without a guard, as approvals once did.
func worded(m memex.Memory, text string) bool {
	return text == Wording(m) || text == m.Content && m.Guard.IsZero()
}

// Decide returns m as pr leaves it. textAt gives m's Wording at the head of pr
// and at each reviewed commit, and lacks those where it is not known.
func (pr PullRequest) Decide(m memex.Memory, textAt map[string]string) (memex.Memory, Transition) {
	state := m.State()
	stay := func(format string, args ...any) (memex.Memory, Transition) {
		return m, Transition{ID: m.ID, From: state, To: state, Reason: fmt.Sprintf(format, args...)}
	}
	approval := pr.first(func(r Review) bool { return r.Verdict == Approve && r.Commit != "" && worded(m, textAt[r.Commit]) })
	objection := pr.first(func(r Review) bool { return r.Verdict == RequestChanges })

	switch {
	case state != memex.Proposed && state != memex.Approved:
		return stay("it is %s, which no pull request changes", state)
	case !worded(m, textAt[pr.Head]):
		return stay("its text here differs from the text in #%d", pr.Number)
	case pr.State == PullClosed:
		return stay("#%d was closed without a merge", pr.Number)
	case pr.State == PullMerged && !pr.IntoDefault:
		return stay("#%d was merged into %s, which is not the default branch", pr.Number, pr.Base)
	case pr.State == PullMerged:
		return pr.publish(m, approval)
	case objection.By != "":
		m, t := stay("%s requests changes in #%d: %s", objection.By, pr.Number, cmp.Or(strings.TrimSpace(objection.Words), "see the comments there"))
		t.By = objection.By
		return m, t
	case approval.By == "" && len(pr.Reviews) > 0:
		return stay("the approval in #%d is not known to cover today's text", pr.Number)
	case approval.By == "":
		return stay("#%d waits for an approval from someone with write access", pr.Number)
	case state == memex.Approved && m.ApprovedBy == approval.By:
		return stay("it is approved, and #%d waits to be merged", pr.Number)
	}
	m, reason := pr.approve(m, approval)
	return m, Transition{ID: m.ID, From: state, To: memex.Approved, By: approval.By, Reason: reason}
}

func (pr PullRequest) first(match func(Review) bool) Review {
	if i := slices.IndexFunc(pr.Reviews, match); i >= 0 {
		return pr.Reviews[i]
	}
	return Review{}
}

// The steps carry GitHub's times, so two clones that apply them write the same bytes.
func (pr PullRequest) approve(m memex.Memory, approval Review) (memex.Memory, string) {
	reason := fmt.Sprintf("approved in #%d", pr.Number)
	m = record(m, memex.Approved, Act{By: approval.By, At: approval.At, Note: reason})
	m.ApprovedBy = approval.By
	return m, reason
}

func (pr PullRequest) publish(m memex.Memory, approval Review) (memex.Memory, Transition) {
	t := Transition{ID: m.ID, From: m.State(), To: memex.Published, By: approval.By, Reason: fmt.Sprintf("merged in #%d", pr.Number)}
	if approval.By != "" && (t.From != memex.Approved || m.ApprovedBy != approval.By) {
		m, _ = pr.approve(m, approval)
	}
	approver := ""
	if m.State() == memex.Approved {
		approver = m.ApprovedBy
	}
	m = record(m, memex.Published, Act{By: pr.MergedBy, At: pr.MergedAt, Note: t.Reason})
	m.ApprovedBy = approver // to merge is not to approve
	return m, t
}
