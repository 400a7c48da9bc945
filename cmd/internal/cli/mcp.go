package cli

import (
	"runtime"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/mcpserver"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

func mcpCommand() *cli.Command {
	return &cli.Command{
		Name: "mcp", Usage: "Serve the memory tools to one agent, over standard input and output",
		Description: examples("An agent's client starts this; `open-memex init` tells it how.",
			"open-memex mcp --tools all", "open-memex mcp --print-config cursor",
			"open-memex mcp --url http://127.0.0.1:7438 --key-file ~/.memex-key"),
		Flags: []cli.Flag{
			toolsFlag(),
			switchFlag("read-only", "offer only the tools that change nothing"),
			stringFlag("print-config", "print the entry for `CLIENT`'s configuration, and exit"),
			stringFlag("url", "pass everything on to the server at `URL`"),
			stringFlag("key-file", "the `FILE` with that server's token"),
		},
		Action: bareAction(0, 0, runMCP),
	}
}

func toolsFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "tools", Usage: "the tool `SETS`: core, review, brain, facts or all", DefaultText: "core,review"}
}

func runMCP(c *call) error {
	if c.flags.IsSet("print-config") {
		return printConfig(c, c.flags.String("print-config"))
	}
	defer c.stopOnSignal()()
	if c.flags.IsSet("url") || c.flags.IsSet("key-file") {
		return bridge(c, c.flags.String("url"), c.flags.String("key-file"))
	}
	sets, err := mcpserver.ParseSets(c.list("tools", ","))
	if err != nil {
		return err
	}
	gateway := serverGateway()
	defer gateway.Close()
	options := c.options()
	options.Access.ReadOnly = c.flags.Bool("read-only")
	config := mcpserver.Config{Gateway: gateway, Options: options, Sets: sets, Version: version()}
	return mcpserver.ServeStdio(c.ctx, config, c.streams.In, c.streams.Out)
}

// serverGateway prepares a long-lived process. Most of its index lies off the
// heap, which is so small that the collector would run every few requests. A
// ballast spaces its runs out, and is never touched, so never resident.
func serverGateway() *store.Gateway {
	gateway := store.NewGateway(store.GatewayOptions{Server: true})
	runtime.AddCleanup(gateway, func([]byte) {}, make([]byte, 24<<20))
	return gateway
}
