package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

func submitCommand() *cli.Command {
	return &cli.Command{
		Name: "submit", Usage: "Commit drafts to the repository for review", ArgsUsage: "ID... | --all",
		Description: examples("Commits only memories, on the current branch, and never pushes. The id of a repo memory commits its changes.",
			"open-memex submit 6YF1KS",
			"open-memex submit --all --branch memory/billing"),
		Flags: []cli.Flag{
			switchFlag("all", "every draft that waits; captured ones go only by id"),
			stringFlag("branch", "commit on the new branch `NAME`, made from HEAD"),
			stringFlag("base", "the `BRANCH` that the pull request will target"),
			&cli.StringFlag{Name: "message", Aliases: []string{"m"}, Usage: "use `TEXT` as the commit message"},
			switchFlag("dry-run", "show what would be committed"),
		},
		Action: action(0, unlimited, undoable(runSubmit)),
	}
}

func runSubmit(c *call) error {
	result, err := submit.Submit(c.ctx, c.ws, submit.SubmitRequest{
		IDs: c.args, All: c.flags.Bool("all"), Branch: c.flags.String("branch"), Base: c.flags.String("base"),
		Message: c.flags.String("message"), DryRun: c.flags.Bool("dry-run"),
	})
	if err != nil {
		return err
	}
	return c.print(result, func(p *printer) {
		memories := store.Plural(len(result.IDs), "memory", "memories")
		switch {
		case len(result.IDs) == 0:
			p.line("no drafts wait; `open-memex sync-status` lists captured drafts and uncommitted changes, which go by id")
		case result.DryRun:
			p.line("would commit %s on %s", memories, bold(result.Branch))
		case result.Commit == "":
			p.line("%s had been committed on %s; the outbox is cleared now", memories, bold(result.Branch))
		default:
			p.line("committed %s on %s as %.7s", memories, bold(result.Branch), result.Commit)
		}
		for _, id := range result.IDs {
			p.line("  %s", cyan(id))
		}
		for _, id := range result.Superseded {
			p.line("  %s is superseded", id)
		}
		p.redacted(result.Redacted)
		if len(result.Next) > 0 {
			p.line("\nnext:\n  %s", strings.Join(result.Next, "\n  "))
		}
	})
}
