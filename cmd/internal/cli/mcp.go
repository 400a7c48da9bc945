package cli

import (
	"github.com/open-memex/open-memex/cmd/internal/mcpserver"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

type mcpFlags struct {
	toolsFlag
	ReadOnly    bool    `help:"offer only the tools that change nothing"`
	PrintConfig *string `help:"print the entry for <CLIENT>'s configuration, and exit"`
	URL         string  `help:"pass everything on to the server at <URL>"`
	KeyFile     string  `help:"the <FILE> with that server's token"`
}

type toolsFlag struct {
	Tools []string `help:"the tool <SETS>: core, review, brain, facts or all" choices:"core review brain facts all" default:"core,review"`
}

var mcpOp = ops.Op[mcpFlags, ops.None]{
	Command: "mcp",
	Summary: "Serve the memory tools to one agent, over standard input and output",
	About:   "An agent's client starts this; `open-memex init` tells it how.",
	Examples: []string{
		"open-memex mcp --tools all",
		"open-memex mcp --print-config cursor",
		"open-memex mcp --url http://127.0.0.1:7438 --key-file ~/.memex-key",
	},
}

func runMCP(c *call, flags mcpFlags) error {
	if flags.PrintConfig != nil {
		return printConfig(c, flags)
	}
	defer c.stopOnSignal()()
	if c.flags.IsSet("url") || c.flags.IsSet("key-file") {
		return bridge(c, flags.URL, flags.KeyFile)
	}
	sets, err := mcpserver.ParseSets(flags.Tools)
	if err != nil {
		return err
	}
	opened := store.Open(store.Config{Server: true})
	defer opened.Close()
	options := c.options()
	options.Access.ReadOnly = flags.ReadOnly
	config := mcpserver.Config{Store: opened, Options: options, Sets: sets, Version: version()}
	return mcpserver.ServeStdio(c.ctx, config, c.streams.In, c.streams.Out)
}
