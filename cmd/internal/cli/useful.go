package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/tidy"
)

func usefulCommand() *cli.Command {
	return &cli.Command{
		Name: "useful", Usage: "Confirm that memories still hold", ArgsUsage: "ID...",
		Description: examples("That restores their salience. It is recorded in your data directory, never in the repository.",
			"open-memex useful 6YF1KS 8HQ2ZC"),
		Action: action(1, unlimited, func(c *call) error {
			confirmed, err := tidy.Useful(c.ctx, c.ws, c.args)
			if err != nil {
				return err
			}
			return c.print(confirmed, func(p *printer) {
				for _, v := range confirmed.Memories {
					p.line("confirmed %s; its salience is %.1f", cyan(v.ID), v.Salience)
				}
			})
		}),
	}
}
