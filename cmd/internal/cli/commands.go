package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/catalog"
	"github.com/open-memex/open-memex/cmd/internal/cli/show"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

// command is an operation of the catalog, or one of the few that take over the process.
type command struct {
	ops.Untyped
	// run takes the request. It is nil if the command only heads others.
	run    func(*call, any) error
	hidden bool
}

// commandsOf lists the commands of a section.
func commandsOf(section catalog.Section) []command {
	var commands []command
	for _, entry := range section.Entries {
		switch {
		case entry.Show != nil:
			run := func(c *call, request any) error { return c.operate(entry, request) }
			commands = append(commands, command{Untyped: entry.Untyped, run: run})
		case entry.Command != "":
			commands = append(commands, command{Untyped: entry.Untyped})
		}
	}
	switch section.Title {
	case "Review":
		driver := own(mergeDriverOp, runMergeDriver)
		driver.hidden = true
		return append(commands, driver)
	case "Agents":
		return append(commands, own(hookOp(), runHook), own(mcpOp, runMCP), own(serveOp, runServe), own(uiOp, runUI))
	case "Store":
		return append(commands, own(completionOp, runCompletion), own(manOp, runMan))
	}
	return commands
}

// own is a command that opens no workspace, or its own.
func own[Request any](op ops.Op[Request, ops.None], run func(*call, Request) error) command {
	return command{Untyped: op.Untyped(), run: func(c *call, request any) error { return run(c, *request.(*Request)) }}
}

// outlines returns the commands of one word, with the others below them.
func outlines(commands []command, wanted func(word string) bool) []*cli.Command {
	var heads []*cli.Command
	for _, cmd := range commands {
		words := strings.Fields(cmd.Command)
		outline := &cli.Command{
			Name: words[len(words)-1], Aliases: cmd.Aliases, Usage: cmd.Summary, Hidden: cmd.hidden,
			HideHelpCommand: true, // or `add help` would print help
			OnUsageError:    onUsageError,
		}
		if wanted(words[0]) || slices.ContainsFunc(cmd.Aliases, wanted) {
			cmd.complete(outline)
		}
		if len(words) == 1 {
			heads = append(heads, outline)
		} else {
			head := heads[len(heads)-1]
			head.Subcommands = append(head.Subcommands, outline)
		}
	}
	return heads
}

// complete adds to an outline what the tags of the request say.
func (cmd command) complete(outline *cli.Command) {
	lines := cmd.Examples
	if lines == nil {
		lines = []string{programName + " " + cmd.Command}
	}
	outline.Description = examples(ops.Expand(cmd.About), lines...)
	if cmd.run == nil {
		return
	}
	fields := cmd.Fields(ops.CLI)
	outline.ArgsUsage = cmp.Or(cmd.Usage, argumentNames(fields))
	outline.Flags = append(flagsOf(fields), globalFlags()...)
	outline.Action = func(flags *cli.Context) error {
		c := newCall(flags)
		request := cmd.NewRequest()
		if err := c.bind(request, fields); err != nil {
			return err
		}
		return cmd.run(c, request)
	}
}

// operate runs an operation in a workspace, and prints its result.
func (c *call) operate(entry catalog.Entry, request any) error {
	opened := store.Open(store.Config{Progress: c.progress("indexing")})
	defer opened.Close()
	ws, err := opened.Workspace(c.ctx, c.options())
	if err != nil {
		return err
	}
	defer ws.Close()
	c.ws = ws
	defer c.printWarnings()
	if entry.Commits { // Ctrl-C then stops git, and not the process
		defer c.stopOnSignal()()
	}
	result, err := c.converse(entry, request)
	if err != nil {
		return err
	}
	err = c.print(result, func(p *show.Printer) {
		if show.IsTerminal(c.streams.Out) { // a script gets whole ids, which stay unique
			p.Short = ws.Shortener()
		}
		entry.Show(p, request, result)
	})
	if err == nil && entry.Failed(result) {
		return exitStatus(statusOf(entry.FailedAs))
	}
	return err
}
