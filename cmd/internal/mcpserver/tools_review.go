package mcpserver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

func reviewTools() []tool {
	return []tool{{
		name:        "memory_status",
		description: "Show the drafts and changes that the team has not got yet. Then ask the user which to submit.",
		run:         with(syncStatus),
	}, {
		name:        "memory_submit",
		description: "Commit the drafts that the user chose. Never pushes. A branch, push or pull request needs their explicit yes.",
		effect:      writes,
		params: []param{
			list("ids", "", ",").required(), text("branch", "A new branch; default the current one"), text("base", "The pull request's target"),
		},
		run: with(submitMemories),
	}, {
		name:        "memory_propose",
		description: "Copy personal memories into this project's outbox, when the user asks.",
		effect:      writes,
		params:      []param{list("ids", "", ",").required(), boolean("localApprove", "")},
		run:         with(propose),
	}, {
		name:        "memory_promote",
		description: "Record a person's review: proposed to approved to published. Never on your own judgement.",
		effect:      writes,
		params:      []param{idParam(), boolean("reject", "Needs a note"), boolean("resubmit", ""), text("note", ""), text("by", "")},
		run:         with(promote),
	}, {
		name:        "memory_resolve",
		description: "List memories in a merge conflict, or merge one by field. The user chooses between differing texts.",
		effect:      mayWrite,
		params:      []param{text("target", "Id or path")},
		run:         with(resolve),
	}, {
		name:        "memory_pr_status",
		description: "Read approvals and merges of memories from GitHub.",
		effect:      mayWrite,
		params:      []param{boolean("apply", "Write the new states")},
		run:         with(prStatus),
		openWorld:   true,
	}}
}

// mostNamed bounds a list of ids or short lines in a reply.
const mostNamed = 40

// firstOf joins at most mostNamed lines, and counts the rest.
func firstOf(lines []string, command string) string {
	if more := len(lines) - mostNamed; more > 0 {
		lines = append(lines[:mostNamed], fmt.Sprintf("(%d more left out; `open-memex %s` lists them)", more, command))
	}
	return strings.Join(lines, "\n")
}

func syncStatus(ctx context.Context, ws *store.Workspace, _ struct{}) (string, error) {
	status, err := submit.SyncStatus(ctx, ws)
	if err != nil {
		return "", err
	}
	reply := fmt.Sprintf("Branch: %s. Repo: %s. Outbox: %d. Uncommitted: %d. Submitted on other branches: %d.",
		cmp.Or(modeltext.Word(status.Branch), "none"), cmp.Or(strings.Join(status.Tally(), ", "), "empty"),
		len(status.Outbox), len(status.Uncommitted), len(status.Elsewhere))
	if views := slices.Concat(status.Outbox, status.Elsewhere); len(views) > 0 {
		listed, shown := numbered(views, 1)
		reply += "\n" + listed + sentence(shown < len(views), fmt.Sprintf("%d more left out; memory_list goes on.", len(views)-shown))
	}
	var changes []string
	for _, u := range status.Uncommitted {
		changes = append(changes, fmt.Sprintf("id=%s %s", u.ID, u.Change))
	}
	if len(changes) > 0 {
		reply += "\nUncommitted; memory_submit commits these too:\n" + firstOf(changes, "sync-status")
	}
	return reply, nil
}

func submitMemories(ctx context.Context, ws *store.Workspace, req submit.SubmitRequest) (string, error) {
	result, err := submit.Submit(ctx, ws, req)
	if err != nil {
		return "", err
	}
	named := result.IDs[:min(len(result.IDs), mostNamed)]
	reply := fmt.Sprintf("Committed %s", ids(named)) + sentence(len(named) < len(result.IDs), fmt.Sprintf("and %d more", len(result.IDs)-len(named))) +
		" on " + modeltext.Word(result.Branch) + sentence(result.Commit != "", fmt.Sprintf("as %.7s", result.Commit)) + "." +
		sentence(len(result.Superseded) > 0, "Now superseded: "+ids(result.Superseded)+".") + sentence(result.Redacted, maskedNote)
	if len(result.Next) > 0 {
		reply += "\nNothing is pushed. Only with the user's explicit yes, run:\n" + modeltext.Fence(strings.Join(result.Next, "\n"))
	}
	return reply, nil
}

func propose(ctx context.Context, ws *store.Workspace, req submit.ProposeRequest) (string, error) {
	result, err := submit.Propose(ctx, ws, req)
	if err != nil {
		return "", err
	}
	var lines []string
	for _, draft := range result.Drafts {
		format := "Draft id=%s is a copy of %s."
		if !draft.Created {
			format = "The project already has id=%s with the text of %s."
		}
		lines = append(lines, fmt.Sprintf(format, draft.ID, draft.DerivedFrom))
	}
	return firstOf(lines, "sync-status"), nil
}

func promote(ctx context.Context, ws *store.Workspace, req submit.PromoteRequest) (string, error) {
	result, err := submit.Promote(ctx, ws, req)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("id=%s went from %s to %s. The change is in the work tree; memory_submit commits it.", result.ID, result.From, result.To) +
		sentence(len(result.Predecessors) > 0 && result.To == memex.Rejected, "Active again: "+ids(result.Predecessors)+".") +
		sentence(result.Redacted, maskedNote), nil
}

func resolve(ctx context.Context, ws *store.Workspace, req submit.ResolveRequest) (string, error) {
	result, err := submit.Resolve(ctx, ws, req)
	if err != nil {
		return "", err
	}
	if len(result.Files) == 0 {
		return "No memory has a conflict.", nil
	}
	var lines []string
	for _, file := range result.Files {
		lines = append(lines, conflictText(file))
	}
	return firstOf(lines, "resolve"), nil
}

func conflictText(file submit.ConflictedFile) string {
	switch {
	case file.Error != nil:
		return fmt.Sprintf("id=%s cannot be merged: %s (%s)", file.ID, modeltext.Word(file.Error.Message), modeltext.Word(file.Error.Hint))
	case file.Merged:
		return fmt.Sprintf("id=%s is merged.", file.ID) + sentence(file.Deleted, "The result is its deletion.")
	case len(file.Conflicts) == 0:
		return fmt.Sprintf("id=%s merges cleanly; call again with it as target.", file.ID)
	}
	excerpt := func(value string) string {
		short, cut := modeltext.Clip(modeltext.Text(value), 1200)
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

func prStatus(ctx context.Context, ws *store.Workspace, req submit.PRStatusRequest) (string, error) {
	status, err := submit.CheckPullRequests(ctx, ws, req)
	if err != nil {
		return "", err
	}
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
		return reply, nil
	case status.Applied:
		return reply + "\nWritten to the work tree; memory_submit commits it.", nil
	}
	return reply + "\nNothing was written; call again with apply to record this.", nil
}
