// Package cli offers the operations of the catalog as commands. It binds flags
// and arguments to a request, and holds no rules.
package cli

import (
	"context"
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/catalog"
	"github.com/open-memex/open-memex/cmd/internal/cli/show"
	"github.com/open-memex/open-memex/memex"
)

const (
	programName = "open-memex"
	purpose     = "memory for coding agents that a team reviews like code"
)

// Streams are a process's standard streams.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Main runs the process's command line and returns its exit status.
func Main() int {
	return Run(context.Background(), os.Args[1:], Streams{os.Stdin, os.Stdout, os.Stderr})
}

// Run runs one command line and returns its exit status.
func Run(ctx context.Context, args []string, streams Streams) int {
	if len(args) == 0 {
		firstScreen(show.New(streams.Out))
		return exitDone
	}
	program := newProgram(streams, func(word string) bool {
		return slices.Contains(args, word) || word == "sync-status" && slices.Contains(args, "status")
	})
	line, err := parseLine(program, args)
	if err == nil {
		err = program.RunContext(ctx, line.args())
	}
	status := reportFailure(err, line.json, streams)
	if line.isHook() { // any other status could trap the agent in a loop
		return exitDone
	}
	return status
}

// newProgram lists every command, but reads the tags only of those that wanted names.
func newProgram(streams Streams, wanted func(word string) bool) *cli.App {
	program := &cli.App{
		Name:      programName,
		HelpName:  programName,
		Usage:     purpose,
		UsageText: programName + " [-C DIR] [--namespace NAME] [--json] COMMAND [ARGUMENT...]",
		Description: examples("Each memory is one YAML file: private ones in your data directory, shared ones in the repository.",
			`open-memex add "Amounts are integer cents" --type decision`,
			`open-memex search "how do we store money?"`,
			`open-memex submit --pr`),
		Version:   version(),
		Flags:     globalFlags(),
		Reader:    streams.In,
		Writer:    streams.Out,
		ErrWriter: streams.Err,

		CustomAppHelpTemplate:     helpTemplate,
		HideHelpCommand:           true, // parseLine reads `help`
		DisableSliceFlagSeparator: true, // paths hold commas
		ExitErrHandler:            func(*cli.Context, error) {},
		OnUsageError:              onUsageError,
	}
	var groups []group
	for _, section := range catalog.Sections() {
		commands := outlines(commandsOf(section), wanted)
		program.Commands = append(program.Commands, commands...)
		groups = append(groups, group{section.Title, commands})
	}
	program.Metadata = map[string]any{"groups": groups}
	return program
}

func globalFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "C", Usage: "run as if in `DIR`"},
		&cli.StringFlag{Name: "namespace", Usage: "use the separate store `NAME`"},
		&cli.BoolFlag{Name: "json", Usage: "print one JSON value", DisableDefaultText: true},
	}
}

func isGlobal(name string) bool {
	return slices.ContainsFunc(globalFlags(), func(f cli.Flag) bool { return f.Names()[0] == name })
}

func onUsageError(ctx *cli.Context, err error, _ bool) error {
	return memex.Errorf(memex.CodeUsage, "%w", err).WithHint("see `%s --help`", ctx.Command.HelpName)
}
