package cli

import (
	"strconv"

	"github.com/open-memex/open-memex/cmd/internal/clients"
	"github.com/open-memex/open-memex/cmd/internal/hook"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/conflicts"
	"github.com/open-memex/open-memex/memex"
)

// These commands are run by other programs, and speak those programs' protocols.

type hookArguments struct {
	Client string `arg:"CLIENT"`
}

func hookOp() ops.Op[hookArguments, ops.None] {
	return ops.Op[hookArguments, ops.None]{
		Command: "hook",
		Summary: "Handle one event of an agent's client",
		About: "CLIENT is " + ops.Alternatives(clients.Hooked()) + ". The client runs this with the event on standard input;\n" +
			"`open-memex init` tells it how. The exit status is always 0.",
		Examples: []string{`echo '{"hook_event_name": "SessionStart"}' | open-memex hook claude`},
	}
}

func runHook(c *call, args hookArguments) error {
	client, err := memex.Choose("client", args.Client, clients.Hooked())
	if err != nil {
		return err
	}
	const most = 5
	problems := hook.Run(c.ctx, client, c.options(), c.streams.In, c.streams.Out)
	for _, problem := range problems[max(0, len(problems)-most):] { // a failure comes last
		c.notes().Line("open-memex: %s", problem.String())
	}
	return nil
}

type mergeArguments struct {
	Base       string `arg:"BASE"`
	Ours       string `arg:"OURS"`
	Theirs     string `arg:"THEIRS"`
	MarkerSize string `arg:"MARKER-SIZE"`
	Path       string `arg:"PATH"`
}

var mergeDriverOp = ops.Op[mergeArguments, ops.None]{
	Command:  "merge-driver",
	Summary:  "Merge one memory for git",
	About:    "Git runs this once `open-memex init --git` has registered it.",
	Examples: []string{"open-memex merge-driver %O %A %B %L %P"},
}

func runMergeDriver(c *call, args mergeArguments) error {
	size, err := strconv.Atoi(args.MarkerSize)
	if err != nil || size < 1 || size > 1000 {
		return c.usageError("%.40q is not a marker size", args.MarkerSize)
	}
	files := conflicts.DriverCall{Base: args.Base, Ours: args.Ours, Theirs: args.Theirs, MarkerSize: size, Path: args.Path}
	clean, err := conflicts.MergeForGit(c.ctx, files)
	if err != nil || clean {
		return err
	}
	c.notes().Line("open-memex: %s needs a person; `open-memex resolve` shows both sides", args.Path)
	return exitStatus(exitConflict)
}
