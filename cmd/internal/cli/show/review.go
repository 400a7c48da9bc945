package show

import (
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/pulls"
	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
)

func SyncStatus(p *Printer, _ ops.None, status submit.Status) {
	if len(status.Repo) == 0 {
		p.Line("%s no memories", bold("repository:"))
	} else {
		p.Line("%s %s", bold("repository:"), strings.Join(status.Tally(), ", "))
	}
	p.Line("%s %s", bold("outbox:"), textutil.Plural(len(status.Outbox), "draft", "drafts"))
	p.indented(status.Outbox)
	if captured := len(status.Outbox) - status.Waiting; captured > 0 {
		p.Hint("`open-memex review` goes through them; submit --all leaves out " + textutil.Plural(captured, "captured or private draft", "captured or private drafts"))
	} else if status.Waiting > 0 {
		p.Hint("`open-memex review` goes through them; `open-memex submit --pr` shares them all")
	}
	if len(status.Uncommitted) > 0 {
		p.Line("%s %s", bold("uncommitted:"), textutil.Plural(len(status.Uncommitted), "change", "changes"))
		step := "`open-memex submit ID` commits a change"
		for _, u := range status.Uncommitted {
			p.Line("  %s  %-10s  %s", cyan(u.ID), yellow(u.Change), indent(u.Content, "    "))
			if u.Conflicted() {
				step = "open-memex resolve"
			}
		}
		p.Hint(step)
	}
	if len(status.Elsewhere) > 0 {
		p.Line("%s %s", bold("waiting:"), memoryCount(len(status.Elsewhere)))
		p.indented(status.Elsewhere)
		p.Hint("if that branch is gone, `open-memex submit ID` commits it here and `open-memex forget ID` drops it")
	}
}

func (p *Printer) indented(views []view.Memory) {
	for _, v := range views {
		p.Text("  ")
		p.heading(v)
		p.Line("    %s", indent(v.Content, "    "))
	}
}

func Proposed(p *Printer, _ submit.ProposeRequest, result submit.Proposed) {
	for _, draft := range result.Drafts {
		if draft.Created {
			p.Line("copied %s to the outbox; share it with: open-memex submit %s", draft.DerivedFrom, cyan(draft.ID))
		} else {
			p.Line("the project already has %s as %s", draft.DerivedFrom, cyan(draft.ID))
		}
	}
}

func Submitted(p *Printer, _ submit.Request, result submit.Submitted) {
	count := memoryCount(len(result.IDs))
	switch {
	case result.Pushed && result.Commit == "":
		p.Line("%s is up to date", bold(result.Branch))
	case result.Pushed:
		p.Line("pushed %s to %s", count, bold(result.Branch))
	case len(result.IDs) == 0:
		p.Line("no drafts wait; `open-memex review` goes through captured ones, and --changes takes uncommitted edits")
	case result.DryRun:
		p.Line("would commit %s on %s", count, bold(result.Branch))
	case result.Commit == "":
		p.Line("%s had been committed on %s; the outbox is cleared now", count, bold(result.Branch))
	default:
		p.Line("committed %s on %s as %.7s", count, bold(result.Branch), result.Commit)
	}
	for _, id := range result.IDs {
		p.Line("  %s", cyan(id))
	}
	for _, id := range result.Superseded {
		p.Line("  %s is superseded", id)
	}
	p.redacted(result.Redacted)
	if pr := result.PullRequest; pr != nil {
		p.Line("pull request #%d: %s", pr.Number, green(pr.URL))
	}
	if len(result.Next) > 0 {
		p.Line("\nnext:\n  %s", strings.Join(result.Next, "\n  "))
	}
}

func Promoted(p *Printer, _ submit.PromoteRequest, result submit.Promoted) {
	p.Line("%s: %s → %s", cyan(result.ID), result.From, bold(result.To))
	for _, id := range result.Predecessors {
		if result.To == memex.Rejected {
			p.Line("%s is live again", id)
		} else {
			p.Line("%s is superseded again", id)
		}
	}
	p.redacted(result.Redacted)
	if result.Commit != "" {
		p.Line("committed as %.7s", result.Commit)
	} else {
		p.uncommitted(result.ID, memex.InRepo)
	}
}

func PRStatus(p *Printer, _ pulls.PRStatusRequest, status pulls.PRStatus) {
	for _, pr := range status.PullRequests {
		p.Line("#%d %s  %s", pr.Number, bold(pr.State), dim(pr.URL))
	}
	for _, t := range status.Memories {
		switch {
		case t.From == t.To:
			p.Line("  %s  stays %s: %s", cyan(t.ID), t.From, indent(t.Reason, "    "))
		case t.By == "":
			p.Line("  %s  %s → %s: %s", cyan(t.ID), t.From, green(t.To), t.Reason)
		default:
			p.Line("  %s  %s → %s: %s, reviewed by %s", cyan(t.ID), t.From, green(t.To), t.Reason, t.By)
		}
	}
	switch {
	case status.Note != "":
		p.Line("%s", status.Note)
	case len(status.Changed) == 0:
	case !status.Applied:
		p.Line("nothing was written; record this with: open-memex pr-status --apply --commit")
	case status.Commit != "":
		p.Line("committed as %.7s; it is not pushed", status.Commit)
	default:
		p.Line("the change is in the work tree; commit it with: open-memex submit %s", textutil.Join(status.Changed, " "))
	}
	p.Hint(status.Tip)
}
