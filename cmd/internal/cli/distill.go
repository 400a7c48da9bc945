package cli

import (
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/importexport"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

func distillCommand() *cli.Command {
	return &cli.Command{
		Name: "distill-agents", Usage: "Keep the team's reviewed memories in a block of AGENTS.md",
		Description: examples("For agents and people without open-memex. Only the lines between its two markers change.",
			"open-memex distill-agents --type decision,constraint",
			"open-memex distill-agents -o CLAUDE.md --check"),
		Flags: []cli.Flag{
			listFlag("type", "only memories of these `TYPES` (a,b)"),
			intFlag("limit", "the `N` most important", strconv.Itoa(importexport.DefaultDistillLimit)),
			outputFlag("update `FILE`; - prints the block", "the repository's AGENTS.md"),
			switchFlag("check", "write nothing, and fail if the file is out of date"),
		},
		Action: action(0, 0, runDistill),
	}
}

func runDistill(c *call) error {
	req := importexport.DistillRequest{Types: c.list("type", ","), Limit: c.flags.Int("limit"), Path: c.flags.String("output"), DryRun: c.flags.Bool("check")}
	result, err := importexport.Distill(c.ctx, c.ws, req)
	if err != nil {
		return err
	}
	err = c.print(result, func(p *printer) {
		switch count := store.Plural(len(result.Memories), "reviewed memory", "reviewed memories"); {
		case req.Path == "-":
			p.text("%s", result.Text)
		case result.Changed && req.DryRun:
			p.line("%s is out of date", result.Path)
			p.hint("run the same command without --check")
		case result.Changed:
			p.line("wrote %s to %s", count, result.Path)
		case len(result.Memories) == 0:
			p.line("there is no reviewed memory to write")
			p.hint("a submitted memory counts once `open-memex promote` or a pull request has approved it")
		default:
			p.line("%s is up to date, with %s", result.Path, count)
		}
		if result.Omitted > 0 {
			c.notes().line("left out the %d least important; --limit takes more", result.Omitted)
		}
	})
	return failIf(req.DryRun && result.Changed, exitFailed, err)
}
