package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/hook"
	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/memex"
)

func contextCommand() *cli.Command {
	return &cli.Command{
		Name: "context", Usage: "Print the brief that an agent wakes with",
		Description: examples("It holds whole memories up to a size, and counts the rest.",
			"open-memex context", "open-memex context --file pay/retry.go --max-bytes 8000"),
		Flags: []cli.Flag{
			listFlag("file", "put the memories anchored to `PATH` first"),
			intFlag("max-bytes", "at most `N` bytes", "brief_max_bytes"),
		},
		Action: action(0, unlimited, runContext),
	}
}

func runContext(c *call) error {
	if len(c.args) > 0 && !c.flags.IsSet("file") {
		return c.usageError("unexpected argument %.40q; paths go after --file", c.args[0])
	}
	files := append(c.flags.StringSlice("file"), c.args...) // as a shell expands --file *.go
	brief, err := session.Wake(c.ws, session.BriefRequest{Files: files, MaxBytes: c.optionalInt("max-bytes")})
	if err != nil {
		return err
	}
	return c.print(brief, func(p *printer) {
		switch {
		case brief.Text != "":
			p.line("%s", brief.Text)
		case brief.Omitted > 0:
			c.notes().line("no memory fits in so few bytes")
		default:
			c.notes().line("the brief is empty")
		}
	})
}

func captureCommand() *cli.Command {
	return &cli.Command{
		Name: "capture", Usage: "Show what a hook would save from a prompt", ArgsUsage: "--dry-run TEXT",
		Description: examples("",
			`open-memex capture --dry-run "No, we use pnpm, not npm."`,
			`open-memex capture --dry-run --answer "It turns out the SDK retries every POST."`),
		Flags: []cli.Flag{
			switchFlag("dry-run", "save nothing (required)"),
			switchFlag("answer", "take TEXT for the agent's answer"),
		},
		Action: action(1, unlimited, runCapture),
	}
}

func runCapture(c *call) error {
	if !c.flags.Bool("dry-run") {
		return memex.Errorf(memex.CodeUsage, "capture only previews, and needs --dry-run").WithHint("add --dry-run, or save the text with `open-memex add`")
	}
	text, err := c.text(0)
	if err != nil {
		return err
	}
	preview, err := session.DryRun(c.ws, text, c.flags.Bool("answer"))
	if err != nil {
		return err
	}
	return c.print(preview, func(p *printer) {
		for _, found := range preview.Captures {
			p.line("%s %s", bold(found.Type), dim(string(found.Scope)+", rule: "+string(found.Rule)))
			p.line("  %s", indent(found.Content, "  "))
		}
		if len(preview.Captures) == 0 {
			p.line("nothing to capture")
		}
	})
}

func hookCommand() *cli.Command {
	return &cli.Command{
		Name: "hook", Usage: "Handle one event of an agent's client", ArgsUsage: "CLIENT",
		Description: examples("CLIENT is "+join(hook.Clients(), ", ")+". The client runs this with the event on standard input;\n"+
			"`open-memex init` tells it how. The exit status is always 0.",
			`echo '{"hook_event_name": "SessionStart"}' | open-memex hook claude`),
		Action: bareAction(1, 1, runHook),
	}
}

func runHook(c *call) error {
	client, err := memex.Choose("client", c.args[0], hook.Clients())
	if err != nil {
		return err
	}
	const most = 5
	problems := hook.Run(c.ctx, client, c.options(), c.streams.In, c.streams.Out)
	for _, problem := range problems[max(0, len(problems)-most):] { // a failure comes last
		c.notes().line("open-memex: %s", problem.String())
	}
	return nil
}
