package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
)

func proposeCommand() *cli.Command {
	return &cli.Command{
		Name: "propose", Usage: "Copy personal memories into this project's outbox", ArgsUsage: "ID...",
		Description: examples("The original stays private. Submit the copy to share it.", "open-memex propose 6YF1KS"),
		Flags:       []cli.Flag{switchFlag("local-approve", "approve the copy yourself")},
		Action: action(1, unlimited, func(c *call) error {
			result, err := submit.Propose(c.ctx, c.ws, submit.ProposeRequest{IDs: c.args, LocalApprove: c.flags.Bool("local-approve")})
			if err != nil {
				return err
			}
			return c.print(result, func(p *printer) {
				for _, draft := range result.Drafts {
					if draft.Created {
						p.line("copied %s to the outbox; share it with: open-memex submit %s", draft.DerivedFrom, cyan(draft.ID))
					} else {
						p.line("the project already has %s as %s", draft.DerivedFrom, cyan(draft.ID))
					}
				}
			})
		}),
	}
}
