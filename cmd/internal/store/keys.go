package store

import (
	"fmt"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// adoptFormerKey keeps a clone with the outbox that the first release gave its
// spelling of origin, unless the one for all spellings is in use.
func (w *Workspace) adoptFormerKey() {
	if !w.Project.InRepo || exists(w.Paths.Of(MemoryArea, memex.Project)) {
		return
	}
	key, former := w.Project.tree.OriginKeys()
	if key == w.Project.Key && exists(w.InProject(former).Paths.Of(MemoryArea, memex.Project)) {
		w.Project.Key = former
		w.Paths.key = former
	}
}

// StrayDrafts names the repair for drafts that seem to be this project's, but lie
// under another key. They are not taken unasked: another project may have been in this folder.
func (w *Workspace) StrayDrafts() (problems []memex.Problem) {
	if !w.Project.InRepo || !w.Access.Scope.Covers(memex.InOutbox) {
		return nil
	}
	key, former := w.Project.tree.OriginKeys()
	others := []gitsync.ProjectKey{key, former, gitsync.KeyOfDir(w.Project.Root), gitsync.KeyOfDir(w.Dir)}
	slices.Sort(others)
	for _, other := range slices.Compact(others) {
		if other == "" || other == w.Project.Key {
			continue
		}
		ids, _ := w.InProject(other).Source(memex.InOutbox).IDs() // `scopes` reports a folder that cannot be read
		ids = slices.DeleteFunc(ids, journal.IsDigestID)
		if len(ids) == 0 {
			continue
		}
		repair := "open-memex migrate --from " + string(other)
		if other == key { // every new clone will look there
			repair = "open-memex migrate --from project --to " + string(key)
		}
		count := textutil.Plural(len(ids), "draft", "drafts")
		problems = append(problems, memex.Problem{
			Severity: memex.SeverityWarning, Hint: repair,
			Message: fmt.Sprintf("this project has a second outbox, %s, with %s", other, count),
		})
	}
	return problems
}

// FollowDrafts pins this clone to the key that its drafts have moved to, if that is its origin's.
func (tx *Tx) FollowDrafts(to gitsync.ProjectKey) {
	if key, _ := tx.Project.tree.OriginKeys(); tx.Project.InRepo && key == to {
		tx.WriteShared(tx.Project.tree.PinPath(), []byte(key+"\n"))
	}
}
