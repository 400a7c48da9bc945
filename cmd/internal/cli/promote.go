package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
	"github.com/open-memex/open-memex/memex"
)

func promoteCommand() *cli.Command {
	return &cli.Command{
		Name: "promote", Usage: "Approve, publish, reject or resubmit a repo memory", ArgsUsage: "ID",
		Description: examples("One step a call: proposed, approved, published.",
			"open-memex promote 6YF1KS --commit",
			`open-memex promote 6YF1KS --reject --note "We moved to decimals"`),
		Flags: []cli.Flag{
			switchFlag("reject", "turn it down; needs --note"),
			switchFlag("resubmit", "put a rejected memory up for review again"),
			stringFlag("note", "`TEXT` for the review record"),
			stringFlag("by", "the `NAME` to record instead of git's user.name"),
			switchFlag("commit", "commit the change"),
		},
		Action: action(1, 1, undoable(runPromote)),
	}
}

func runPromote(c *call) error {
	result, err := submit.Promote(c.ctx, c.ws, submit.PromoteRequest{
		ID: c.arg(0), Reject: c.flags.Bool("reject"), Resubmit: c.flags.Bool("resubmit"),
		Note: c.flags.String("note"), By: c.flags.String("by"), Commit: c.flags.Bool("commit"),
	})
	if err != nil {
		return err
	}
	return c.print(result, func(p *printer) {
		p.line("%s: %s → %s", cyan(result.ID), result.From, bold(result.To))
		for _, id := range result.Predecessors {
			if result.To == memex.Rejected {
				p.line("%s is active again", id)
			} else {
				p.line("%s is superseded again", id)
			}
		}
		if p.redacted(result.Redacted); result.Commit != "" {
			p.line("committed as %.7s", result.Commit)
		} else {
			p.uncommitted(result.ID, memex.InRepo)
		}
	})
}
