package cli

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/setup"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

func initCommand() *cli.Command {
	return &cli.Command{
		Name: "init", Usage: "Connect your agents, git and CI to open-memex", ArgsUsage: "[CLIENT...]",
		Description: examples("With no flags it sets up this project for the clients that it finds. It shows its changes, backs each file up,\n"+
			"and keeps comments and other entries. The project's files hold no path of your machine, so commit them.",
			"open-memex init", "open-memex init --global --client claude --client opencode", "open-memex init --git",
			"open-memex init --ci --source acme/open-memex --commit HASH"),
		Flags: append(setupFlags("do not ask, and replace entries of the TypeScript open-memex"),
			stringFlag("source", "with --ci: the GitHub repository, as `OWNER/REPO`, that the workflow builds the tool from"),
			stringFlag("commit", "with --ci: the full `HASH` of the commit to build")),
		Action: action(0, unlimited, func(c *call) error { return runSetup(c, setup.Init) }),
	}
}

func uninstallCommand() *cli.Command {
	return &cli.Command{
		Name: "uninstall", Usage: "Take out what init put in; memories stay", ArgsUsage: "[CLIENT...]",
		Description: examples("", "open-memex uninstall", "open-memex uninstall --global --client cursor", "open-memex uninstall --git --ci"),
		Flags:       setupFlags("do not ask first"),
		Action:      action(0, unlimited, func(c *call) error { return runSetup(c, setup.Uninstall) }),
	}
}

func setupFlags(yes string) []cli.Flag {
	return []cli.Flag{
		listFlag("client", "`NAME`: opencode, claude, codex, gemini, cursor, vscode or visualstudio"),
		switchFlag("global", "your own client settings, for every project"),
		switchFlag("git", "the merge driver for memory files"),
		switchFlag("ci", "the GitHub Actions workflow"),
		yesFlag(yes),
		switchFlag("dry-run", "show the changes, and make none"),
	}
}

type setupFunc func(context.Context, *store.Workspace, setup.Request) (setup.Result, error)

func runSetup(c *call, run setupFunc) error {
	req := setup.Request{
		Clients: slices.Concat(c.list("client", ","), c.args), Global: c.flags.Bool("global"),
		Git: c.flags.Bool("git"), CI: c.flags.Bool("ci"), Source: c.flags.String("source"), Commit: c.flags.String("commit"),
		Namespace: c.flags.String("namespace"), Replace: c.flags.Bool("yes"), DryRun: c.flags.Bool("dry-run"),
	}
	if c.interactive() && !c.flags.Bool("yes") && !req.DryRun {
		if err := askFirst(c, run, &req); err != nil {
			return err
		}
	}
	// The files are read afresh: a running client may have written them meanwhile.
	result, err := run(c.ctx, c.ws, req)
	if err != nil {
		if !c.flags.Bool("json") {
			c.notes().changes(result, c.ws.Project.Root)
		}
		return err
	}
	err = c.print(result, func(p *printer) {
		p.changes(result, c.ws.Project.Root)
		c.notes().problems(result.Problems)
		p.setupEnd(result)
	})
	return failIf(result.Failed(), exitFailed, err)
}

func askFirst(c *call, run setupFunc, req *setup.Request) error {
	preview := *req
	preview.DryRun = true
	result, err := run(c.ctx, c.ws, preview)
	if err == nil && len(result.Predecessors) > 0 {
		c.notes().line("The TypeScript open-memex is set up in %s.", strings.Join(result.Predecessors, " and "))
		req.Replace = c.confirm("Replace its entries? Its memories stay as they are.")
		preview.Replace = req.Replace
		result, err = run(c.ctx, c.ws, preview)
	}
	if err != nil || len(result.Changes) == 0 {
		return err
	}
	if c.notes().changes(result, c.ws.Project.Root); !c.confirm("Go ahead?") {
		return memex.Errorf(memex.CodeUsage, "nothing was changed").WithHint("answer y, or pass --yes")
	}
	return nil
}

// changes lists files by what they are for. Before the fact, it shows the changed lines too.
func (p *printer) changes(result setup.Result, root string) {
	heading := ""
	for _, change := range result.Changes {
		if change.For != heading {
			heading = change.For
			p.line("%s", bold(heading))
		}
		path := change.Path
		if relative, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
		p.line("  %-6s %s %s", change.Action, cyan(path), dim("("+change.Holds+")"))
		if result.DryRun {
			p.changedLines(change.Diff)
		} else if change.Diff != "" {
			p.line("         %s", dim("backup: "+change.Backup))
		}
	}
}

func (p *printer) changedLines(diff string) {
	for line := range strings.Lines(diff) {
		style := green
		if line[0] == '-' {
			style = red
		}
		p.line("    %s", style(strings.TrimSuffix(line, "\n")))
	}
}

func (p *printer) setupEnd(result setup.Result) {
	switch {
	case len(result.Changes) == 0 && !result.Failed():
		p.line("nothing to change")
	case result.DryRun:
		p.line("dry run: nothing was changed")
	}
	if len(result.Next) > 0 && !result.DryRun {
		p.line("\n%s", bold("Left for you"))
		for _, step := range result.Next {
			p.line("  %s", step)
		}
	}
}
