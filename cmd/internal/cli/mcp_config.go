package cli

import (
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops/setup"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

// printConfig passes on the flags that `mcp` was given, so that the entry starts the same server.
func printConfig(c *call, client string) (err error) {
	gateway := store.NewGateway(store.GatewayOptions{})
	defer gateway.Close()
	if c.ws, err = gateway.Open(c.options()); err != nil {
		return err
	}
	defer c.ws.Close()

	var flags []string
	for _, flag := range []struct{ name, value string }{
		{"--tools", strings.Join(c.list("tools", ","), ",")},
		{"--namespace", c.flags.String("namespace")},
		{"--url", c.flags.String("url")},
		{"--key-file", c.path(c.flags.String("key-file"))},
	} {
		if flag.value != "" {
			flags = append(flags, flag.name, flag.value)
		}
	}
	if c.flags.Bool("read-only") {
		flags = append(flags, "--read-only")
	}
	if c.flags.String("C") != "" {
		flags = append(flags, "-C", c.ws.Dir)
	}
	snippet, err := setup.PrintConfig(c.ws, client, flags)
	if err != nil {
		return err
	}
	return c.print(snippet, func(p *printer) {
		p.text("%s", snippet.Config)
		if snippet.Path == "" {
			c.notes().hint("this is the form that most clients take; see your client's manual for where it goes")
		} else {
			c.notes().hint("this goes into " + snippet.Path + "; `open-memex init --global` puts it there")
		}
	})
}
