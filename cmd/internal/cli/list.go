package cli

import (
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
)

func listCommand() *cli.Command {
	return &cli.Command{
		Name: "list", Usage: "List memories, newest first",
		Description: examples("", "open-memex list --type decision", "open-memex list --scope both --include all --offset 20"),
		Flags: append(filterFlags(),
			scopeFlag("project"),
			stringFlag("state", "only memories in this review `STATE`"),
			&cli.StringFlag{Name: "include", Usage: "`WHICH`: active, or all to add retired, expired and rejected ones", DefaultText: "active"},
			intFlag("limit", "show at most `N`", strconv.Itoa(memories.DefaultListLimit)),
			intFlag("offset", "skip the first `N`", "0"),
		),
		Action: action(0, 0, runList),
	}
}

func runList(c *call) error {
	req := memories.ListRequest{
		Scope: c.flags.String("scope"), Type: c.flags.String("type"), Tags: c.tags(), State: c.flags.String("state"),
		Include: c.flags.String("include"), Limit: c.flags.Int("limit"), Offset: c.flags.Int("offset"),
	}
	page, err := memories.List(c.ws, req)
	if err != nil {
		return err
	}
	return c.print(page, func(p *printer) {
		for _, v := range page.Memories {
			p.memory(v)
		}
		switch next := req.Offset + len(page.Memories); {
		case page.Total == 0:
			c.notes().line("no memories here; `open-memex add TEXT` saves one, and --scope both includes your personal ones")
		case next < page.Total:
			c.notes().line("%d more; go on with --offset %d", page.Total-next, next)
		}
	})
}

func getCommand() *cli.Command {
	return &cli.Command{
		Name: "get", Usage: "Show one memory in full", ArgsUsage: "ID",
		Description: examples("Here and everywhere, six or more characters from an id's start or end will do.", "open-memex get 6YF1KS"),
		Action: action(1, 1, func(c *call) error {
			v, err := memories.Get(c.ws, c.arg(0))
			if err != nil {
				return err
			}
			return c.print(v, func(p *printer) { p.details(v) })
		}),
	}
}
