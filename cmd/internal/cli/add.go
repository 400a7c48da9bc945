package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/memex"
)

// labelFlags are those of every command that writes a memory's text.
func labelFlags() []cli.Flag {
	return []cli.Flag{
		stringFlag("type", "`TYPE`: "+join(memex.Types(), ", ")),
		tagFlag("label it with `TAGS` (a,b)"),
		listFlag("aliases", "other `WORDINGS` to find it by (\"a;b\")"),
	}
}

func weightFlags() []cli.Flag {
	return []cli.Flag{
		stringFlag("origin", "`WHO` claims it: "+join(memex.Origins(), ", ")),
		intFlag("importance", "`N` from 1 to 5; 5 never decays", "3"),
		stringFlag("expires", "leave it out of searches after `WHEN`: a date, a time such as 30d, or never"),
	}
}

func addCommand() *cli.Command {
	return &cli.Command{
		Name: "add", Usage: "Save a memory", ArgsUsage: "TEXT",
		Description: examples("A project memory waits in your outbox, private and searchable, until you submit it.",
			`open-memex add "Amounts are integer cents" --type decision --tag money`,
			`open-memex add "I prefer table tests" --scope personal`,
			`open-memex add "Retries back off to 30 s" --anchor pay/retry.go:40-58`,
			`git log -1 --format=%B | open-memex add -`),
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "scope", Usage: "`SCOPE`: project or personal", DefaultText: "project"},
		}, labelFlags(), weightFlags(), []cli.Flag{
			stringFlag("alias", "a `NAME` that stands for --target in every search"),
			stringFlag("target", "the `NAME` that --alias stands for"),
			stringFlag("source", "`HOW` it came: "+join(memex.Sources(), ", ")),
			listFlag("anchor", "the code it speaks of, as `PATH[:A-B]`"),
		}),
		Action: action(1, unlimited, runAdd),
	}
}

func runAdd(c *call) error {
	content, err := c.text(0)
	if err != nil {
		return err
	}
	added, err := memories.Add(c.ctx, c.ws, memories.AddRequest{
		Content: content, Scope: c.flags.String("scope"), Type: c.flags.String("type"),
		Tags: c.tags(), Aliases: c.list("aliases", ";"), Alias: c.flags.String("alias"), Target: c.flags.String("target"),
		Source: c.flags.String("source"), Origin: c.flags.String("origin"), Importance: c.optionalInt("importance"),
		Expires: c.flags.String("expires"), Anchors: c.flags.StringSlice("anchor"),
	})
	if err != nil {
		return err
	}
	return c.print(added, func(p *printer) {
		switch {
		case !added.Created:
			p.line("already known as %s; counted as a confirmation", cyan(added.ID))
		case added.Location == memex.InPersonal:
			p.line("saved %s as a personal memory", cyan(added.ID))
		default:
			p.line("saved %s in the outbox", cyan(added.ID))
		}
		p.redacted(added.Redacted)
		if len(added.Similar) > 0 {
			p.line("similar to %s; if it replaces one, forget it and use `open-memex supersede`", join(added.Similar, ", "))
		}
	})
}
