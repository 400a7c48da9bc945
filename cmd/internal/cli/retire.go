package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/memex"
)

func supersedeCommand() *cli.Command {
	return &cli.Command{
		Name: "supersede", Usage: "Replace a memory that no longer holds", ArgsUsage: "ID TEXT",
		Description: examples("The successor inherits type, tags and aliases. A repo memory stays live until its successor is submitted.",
			`open-memex supersede 6YF1KS "Amounts are decimal strings"`),
		Flags:  labelFlags(),
		Action: action(2, unlimited, runSupersede),
	}
}

func runSupersede(c *call) error {
	content, err := c.text(1)
	if err != nil {
		return err
	}
	result, err := memories.Supersede(c.ctx, c.ws, memories.SupersedeRequest{
		ID: c.arg(0), Content: content, Type: c.flags.String("type"), Tags: c.tags(), Aliases: c.list("aliases", ";"),
	})
	if err != nil {
		return err
	}
	return c.print(result, func(p *printer) {
		p.line("saved %s, which supersedes %s", cyan(result.ID), result.Supersedes)
		p.redacted(result.Redacted)
		if result.Pending {
			p.line("replacement pending: both are live until you run: open-memex submit %s", result.ID)
		}
	})
}

func forgetCommand() *cli.Command {
	return &cli.Command{
		Name: "forget", Usage: "Delete a memory and every copy of its text", ArgsUsage: "ID",
		Description: examples("", "open-memex forget 6YF1KS", "open-memex forget 6YF1KS --soft"),
		Flags: []cli.Flag{
			switchFlag("soft", "retract it for good, but keep the file"),
			yesFlag("do not ask first"),
		},
		Action: action(1, 1, runForget),
	}
}

func runForget(c *call) error {
	req := memories.ForgetRequest{ID: c.arg(0), Soft: c.flags.Bool("soft")}
	if c.interactive() && !c.flags.Bool("yes") {
		v, err := memories.Get(c.ws, req.ID)
		if err != nil {
			return err
		}
		if c.notes().memory(v); !c.confirm("Forget this memory?") {
			return memex.Errorf(memex.CodeUsage, "nothing was forgotten").WithHint("answer y, or pass --yes")
		}
		req.ID, req.Revision = string(v.ID), v.Revision
	}
	change, err := memories.Forget(c.ctx, c.ws, req)
	if err != nil {
		return err
	}
	return printStatusChange(c, change)
}

func statusCommand() *cli.Command {
	return &cli.Command{
		Name: "status", Usage: "Mark a memory active, deprecated, retracted or archived", ArgsUsage: "ID STATUS",
		Description: examples("A deprecated memory ranks last; an archived one is out of searches; retracting cannot be undone.",
			"open-memex status 6YF1KS deprecated"),
		Action: action(2, 2, func(c *call) error {
			change, err := memories.SetStatus(c.ctx, c.ws, c.arg(0), c.arg(1))
			if err != nil {
				return err
			}
			return printStatusChange(c, change)
		}),
	}
}

func printStatusChange(c *call, change memories.StatusChange) error {
	return c.print(change, func(p *printer) {
		p.line("%s is %s", cyan(change.ID), change.Status)
		if change.InHistory {
			p.line("git's history keeps a copy of what was committed or synced")
		}
		p.uncommitted(change.ID, change.Location)
	})
}
