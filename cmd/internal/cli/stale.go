package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/stale"
)

func staleCommand() *cli.Command {
	return &cli.Command{
		Name: "stale", Usage: "List, flag or revalidate memories that may no longer hold",
		Description: examples("A memory is stale when its anchored code has changed or gone, or when you have flagged it.",
			"open-memex stale list", `open-memex stale flag 6YF1KS --reason "we moved to Postgres"`, "open-memex stale revalidate 6YF1KS"),
		Subcommands: []*cli.Command{{
			Name: "list", Usage: "Show the stale memories, each with its reason",
			Description: examples("", "open-memex stale list --scope project"),
			Flags:       []cli.Flag{scopeFlag("both")},
			Action:      action(0, 0, runStaleList),
		}, {
			Name: "flag", Usage: "Record a doubt about a memory", ArgsUsage: "ID",
			Description: examples("The doubt is yours alone, and changes no file of the repository.",
				`open-memex stale flag 6YF1KS --reason "we moved to Postgres"`),
			Flags:  []cli.Flag{stringFlag("reason", "the `REASON` for the doubt")},
			Action: action(1, 1, runStaleFlag),
		}, {
			Name: "revalidate", Usage: "Say that a memory still holds, and anchor it anew", ArgsUsage: "ID",
			Description: examples("", "open-memex stale revalidate 6YF1KS", "open-memex stale revalidate 6YF1KS --anchor pay/backoff.go:12-30"),
			Flags: []cli.Flag{
				listFlag("anchor", "replace its anchors with `PATH[:A-B]`; may be repeated"),
				switchFlag("drop-gone", "remove the anchors whose code no longer exists"),
			},
			Action: action(1, 1, runStaleRevalidate),
		}},
	}
}

func runStaleList(c *call) error {
	result, err := stale.List(c.ws, stale.ListRequest{Scope: c.flags.String("scope")})
	if err != nil {
		return err
	}
	return c.print(result, func(p *printer) {
		if len(result.Memories) == 0 {
			p.line("no memory is stale")
			return
		}
		for _, v := range result.Memories {
			p.memory(v)
		}
		p.hint("`open-memex stale revalidate ID` if one still holds, `open-memex supersede ID TEXT` if not")
	})
}

func runStaleFlag(c *call) error {
	reason, err := c.textOrInput(c.flags.String("reason"))
	if err != nil {
		return err
	}
	result, err := stale.Flag(c.ctx, c.ws, stale.FlagRequest{ID: c.arg(0), Reason: reason})
	if err != nil {
		return err
	}
	return c.print(result, func(p *printer) { p.memory(result.Memories[0]) })
}

func runStaleRevalidate(c *call) error {
	result, err := stale.Revalidate(c.ctx, c.ws, stale.RevalidateRequest{
		ID: c.arg(0), Anchors: c.list("anchor", "\n"), DropGone: c.flags.Bool("drop-gone"),
	})
	if err != nil {
		return err
	}
	return c.print(result, func(p *printer) {
		v := result.Memories[0]
		p.line("%s is revalidated", cyan(v.ID))
		for _, anchor := range v.Anchors {
			p.line("  anchored to %s", anchor)
		}
		if result.Rewritten {
			p.uncommitted(v.ID, v.Location)
		}
	})
}
