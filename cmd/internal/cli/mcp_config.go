package cli

import (
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/cli/show"
	"github.com/open-memex/open-memex/cmd/internal/ops/setup"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

// printConfig passes on the flags that `mcp` was given, so that the entry starts the same server.
func printConfig(c *call, given mcpFlags) (err error) {
	opened := store.Open(store.Config{})
	defer opened.Close()
	if c.ws, err = opened.Workspace(c.ctx, c.options()); err != nil {
		return err
	}
	defer c.ws.Close()

	var flags []string
	pass := func(name, value string) {
		if value != "" {
			flags = append(flags, name, value)
		}
	}
	pass("--tools", strings.Join(given.Tools, ","))
	pass("--namespace", c.flags.String("namespace"))
	pass("--url", given.URL)
	pass("--key-file", c.path(given.KeyFile))
	if given.ReadOnly {
		flags = append(flags, "--read-only")
	}
	if c.flags.String("C") != "" {
		flags = append(flags, "-C", c.ws.Dir)
	}
	snippet, err := setup.PrintConfig(c.ws, *given.PrintConfig, flags)
	if err != nil {
		return err
	}
	return c.print(snippet, func(p *show.Printer) {
		p.Text("%s", snippet.Config)
		if snippet.Path == "" {
			c.notes().Hint("this is the form that most clients take; see your client's manual for where it goes")
		} else {
			c.notes().Hint("this goes into " + snippet.Path + "; `open-memex init --global` puts it there")
		}
	})
}
