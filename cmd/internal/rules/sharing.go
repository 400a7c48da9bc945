package rules

import (
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// mayLeave reports whether e is a draft of a kind that can be shared at all.
func mayLeave(e index.Entry) bool {
	return source.Of(e.Location).Drafts && e.IsNote()
}

// Submittable reports whether e is a draft that a person may want to submit.
func Submittable(e index.Entry, now time.Time) bool { return mayLeave(e) && e.Live(now) }

// PrivateTag marks a draft that its author has chosen not to share.
const PrivateTag = "keep-private"

// Offered reports whether e is a draft or a capture on which its author has yet to decide.
func Offered(e index.Entry, now time.Time) bool {
	return Submittable(e, now) && !slices.Contains(e.Tags, PrivateTag)
}

// IsOurs reports whether e is the user's or the project's, and not followed from elsewhere.
func IsOurs(e index.Entry) bool { return !source.Of(e.Location).Foreign }

// Waiting reports whether e is a draft that waits for a person to submit it.
// What was captured from a conversation does not, or the outbox would nag, and
// a prompt could reach the team unread.
// What `import --keep-review` brought was a team's before, and goes back whole.
func Waiting(e index.Entry, now time.Time) bool {
	switch e.State {
	case memex.Draft:
		return Offered(e, now) && e.Source != memex.SourceCapture && e.Source != memex.SourceKeyword
	case memex.Approved: // perhaps only by --local-approve
		return Offered(e, now)
	}
	return mayLeave(e)
}

// RefuseWithdrawn fails for a draft that was retired before any team saw it.
func RefuseWithdrawn(f memex.File, now time.Time) error {
	if f.Fact != nil || f.ProposedBy != "" || f.Standing() || Waiting(index.EntryOf(f), now) {
		return nil
	}
	err := memex.Errorf(memex.CodeState, "the draft %s is %s, so it stays private", f.ID, f.Status)
	switch {
	case f.SupersededBy != "":
		return err.WithHint("open-memex submit %s", f.SupersededBy)
	case f.Status == memex.Retracted:
		return err.WithHint("if it holds after all, save it anew with `open-memex add`")
	}
	return err.WithHint("open-memex status %s active", f.ID)
}
