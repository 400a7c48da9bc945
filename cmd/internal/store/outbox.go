package store

import (
	"time"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Waiting reports whether e is a draft that waits for a person to submit it.
// What was captured from a conversation does not, or the outbox would nag, and
// a prompt could reach the team unread; digests and fact slots never leave.
// What `import --keep-review` brought was a team's before, and goes back whole.
func Waiting(e index.Entry, now time.Time) bool {
	if e.Location != memex.InOutbox || e.Type == memex.TypeDigest || e.Slot != "" {
		return false
	}
	switch e.State {
	case memex.Draft:
		return e.Live(now) && e.Source != memex.SourceCapture && e.Source != memex.SourceKeyword
	case memex.Approved: // perhaps only by --local-approve
		return e.Live(now)
	}
	return true
}

// DraftsWaiting counts the drafts that wait; none if the request may not see them.
func (w *Workspace) DraftsWaiting() (int, error) {
	if !w.Access.Scope.Covers(memex.InOutbox) {
		return 0, nil
	}
	snapshot, err := w.covering(memex.Project)
	if err != nil {
		return 0, err
	}
	count, now := 0, w.Now()
	for e := range snapshot.EntriesAt(memex.InOutbox) {
		if Waiting(e, now) {
			count++
		}
	}
	return count, nil
}
