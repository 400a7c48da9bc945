package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
)

func prStatusCommand() *cli.Command {
	return &cli.Command{
		Name: "pr-status", Usage: "Record approvals and merges from GitHub",
		Description: examples("Uses the current branch's pull request; on the default branch, the merged one behind each unpublished memory. It never pushes.",
			"open-memex pr-status",
			"open-memex pr-status --apply --commit"),
		Flags: []cli.Flag{
			switchFlag("apply", "write the new states"),
			switchFlag("commit", "with --apply, commit them"),
			intFlag("pr", "use pull request `N`", "the branch's"),
		},
		Action: action(0, 0, undoable(func(c *call) error {
			status, err := submit.CheckPullRequests(c.ctx, c.ws, submit.PRStatusRequest{
				Apply: c.flags.Bool("apply"), Commit: c.flags.Bool("commit"), Number: c.optionalInt("pr"),
			})
			if err != nil {
				return err
			}
			return c.print(status, func(p *printer) { p.prStatus(status) })
		})),
	}
}

func (p *printer) prStatus(status submit.PRStatus) {
	for _, pr := range status.PullRequests {
		p.line("#%d %s  %s", pr.Number, bold(pr.State), dim(pr.URL))
	}
	for _, t := range status.Memories {
		switch {
		case t.From == t.To:
			p.line("  %s  stays %s: %s", cyan(t.ID), t.From, indent(t.Reason, "    "))
		case t.By == "":
			p.line("  %s  %s → %s: %s", cyan(t.ID), t.From, green(t.To), t.Reason)
		default:
			p.line("  %s  %s → %s: %s, reviewed by %s", cyan(t.ID), t.From, green(t.To), t.Reason, t.By)
		}
	}
	switch {
	case status.Note != "":
		p.line("%s", status.Note)
	case len(status.Changed) == 0:
	case !status.Applied:
		p.line("nothing was written; record this with: open-memex pr-status --apply --commit")
	case status.Commit != "":
		p.line("committed as %.7s; it is not pushed", status.Commit)
	default:
		p.line("the change is in the work tree; commit it with: open-memex submit %s", join(status.Changed, " "))
	}
}
