package reply

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/conflicts"
	"github.com/open-memex/open-memex/cmd/internal/ops/pulls"
	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/memex"
)

func SyncStatus(_ ops.None, status submit.Status) string {
	reply := fmt.Sprintf("Branch: %s. Repository: %s. Outbox: %d. Uncommitted: %d. Submitted on other branches: %d.",
		cmp.Or(modeltext.Word(status.Branch), "none"), cmp.Or(strings.Join(status.Tally(), ", "), "empty"),
		len(status.Outbox), len(status.Uncommitted), len(status.Elsewhere))
	if views := slices.Concat(status.Outbox, status.Elsewhere); len(views) > 0 {
		listed, shown := numbered(views, 1, getTool)
		reply += "\n" + listed + sentence(shown < len(views), fmt.Sprintf("%d more left out; memory_list goes on.", len(views)-shown))
	}
	var changes []string
	for _, u := range status.Uncommitted {
		changes = append(changes, fmt.Sprintf("id=%s %s", u.ID, u.Change))
	}
	if len(changes) > 0 {
		reply += "\nUncommitted; memory_submit commits these too:\n" + firstOf(changes, "sync-status")
	}
	return reply
}

func Submitted(_ submit.Request, result submit.Submitted) string {
	named := result.IDs[:min(len(result.IDs), mostNamed)]
	reply := fmt.Sprintf("Committed %s", ids(named)) + sentence(len(named) < len(result.IDs), fmt.Sprintf("and %d more", len(result.IDs)-len(named))) +
		" on " + modeltext.Word(result.Branch) + sentence(result.Commit != "", fmt.Sprintf("as %.7s", result.Commit)) + "." +
		sentence(len(result.Superseded) > 0, "Now superseded: "+ids(result.Superseded)+".") + sentence(result.Redacted, maskedNote)
	if len(result.Next) > 0 {
		reply += "\nNothing is pushed. Only with the user's explicit yes, run:\n" + modeltext.Fence(strings.Join(result.Next, "\n"))
	}
	return reply
}

func Proposed(_ submit.ProposeRequest, result submit.Proposed) string {
	var lines []string
	for _, draft := range result.Drafts {
		format := "Draft id=%s is a copy of %s."
		if !draft.Created {
			format = "The project already has id=%s with the text of %s."
		}
		lines = append(lines, fmt.Sprintf(format, draft.ID, draft.DerivedFrom))
	}
	return firstOf(lines, "sync-status")
}

func Promoted(_ submit.PromoteRequest, results ops.Each[submit.Promoted]) string {
	result := results[0]
	return fmt.Sprintf("id=%s went from %s to %s. The change is in the work tree; memory_submit commits it.", result.ID, result.From, result.To) +
		sentence(len(result.Predecessors) > 0 && result.To == memex.Rejected, "Live again: "+ids(result.Predecessors)+".") +
		sentence(result.Redacted, maskedNote)
}

func Resolved(_ conflicts.ResolveRequest, result conflicts.Resolved) string {
	if len(result.Files) == 0 {
		return "No memory has a conflict."
	}
	var lines []string
	for _, file := range result.Files {
		lines = append(lines, conflictText(file))
	}
	return firstOf(lines, "resolve")
}

func conflictText(file conflicts.ConflictedFile) string {
	switch {
	case file.Error != nil:
		return fmt.Sprintf("id=%s cannot be merged: %s (%s)", file.ID, modeltext.Word(file.Error.Message), modeltext.Word(file.Error.Hint))
	case file.Merged:
		return fmt.Sprintf("id=%s is merged.", file.ID) + sentence(file.Deleted, "The result is its deletion.")
	case len(file.Conflicts) == 0:
		return fmt.Sprintf("id=%s merges cleanly; call again with it as target.", file.ID)
	}
	excerpt := func(value string) string {
		short, cut := textutil.Clip(modeltext.Text(value), 1200)
		return cmp.Or(short, "(none)") + sentence(cut, "… (cut; the command line shows all)")
	}
	var sides strings.Builder
	for _, c := range file.Conflicts {
		fmt.Fprintf(&sides, "%s\n  base: %s\n  ours (%s): %s\n  theirs (%s): %s\n",
			modeltext.Word(string(c.Field)), excerpt(c.Base), modeltext.Word(file.Ours), excerpt(c.Ours), modeltext.Word(file.Theirs), excerpt(c.Theirs))
	}
	return fmt.Sprintf("id=%s needs a person; nothing was written. Show the user both sides. Their choice is recorded by `open-memex resolve %s --take FIELD=ours` (or theirs).\n%s",
		file.ID, file.ID, modeltext.Fence(sides.String()))
}

func PRStatus(_ pulls.PRStatusRequest, status pulls.PRStatus) string {
	var pulls, memories []string
	for _, pr := range status.PullRequests {
		pulls = append(pulls, fmt.Sprintf("Pull request #%d is %s: %s", pr.Number, modeltext.Word(string(pr.State)), modeltext.Word(pr.URL)))
	}
	for _, t := range status.Memories { // a reason may quote a reviewer
		memories = append(memories, fmt.Sprintf("id=%s %s → %s%s: %s", t.ID, t.From, t.To, sentence(t.By != "", "by "+modeltext.Word(t.By)), modeltext.Word(t.Reason)))
	}
	outcome := cmp.Or(modeltext.Word(status.Note), modeltext.Fence(firstOf(memories, "pr-status")))
	reply := strings.TrimSpace(firstOf(pulls, "pr-status") + "\n" + outcome)
	switch {
	case len(status.Changed) == 0:
		return reply
	case status.Applied:
		return reply + "\nWritten to the work tree; memory_submit commits it."
	}
	return reply + "\nNothing was written; call again with apply to record this."
}
