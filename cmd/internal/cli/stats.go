package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/stats"
)

func statsCommand() *cli.Command {
	return &cli.Command{
		Name: "stats", Usage: "Count the memories, and what waits for a person",
		Description: examples("", "open-memex stats", "open-memex stats --scope project --json"),
		Flags:       []cli.Flag{scopeFlag("both")},
		Action: action(0, 0, func(c *call) error {
			s, err := stats.Collect(c.ws, stats.Request{Scope: c.flags.String("scope")})
			if err != nil {
				return err
			}
			return c.print(s, func(p *printer) {
				for _, row := range s.Rows() {
					p.row(row.Name, row.Text)
				}
				for _, task := range s.Waiting {
					p.line("%-13s %s: %d  %s", yellow("waiting"), task.What, task.Count, dim("("+task.Command+")"))
				}
			})
		}),
	}
}
