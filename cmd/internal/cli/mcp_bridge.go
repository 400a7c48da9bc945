package cli

import (
	"github.com/open-memex/open-memex/cmd/internal/mcpserver"
	"github.com/open-memex/open-memex/cmd/internal/ops/tokens"
	mcpbridge "github.com/open-memex/open-memex/cmd/internal/web/bridge"
	"github.com/open-memex/open-memex/memex"
)

// bridge is `mcp --url URL --key-file FILE`.
func bridge(c *call, url, keyFile string) error {
	if url == "" || keyFile == "" {
		return memex.Errorf(memex.CodeUsage, "--url and --key-file go together").
			WithHint("`open-memex token create NAME --out FILE` writes a key file, and `open-memex serve` prints its URL")
	}
	// Ignoring one of these would grant more than was asked for.
	for _, flag := range []string{"read-only", "namespace", "tools"} {
		if c.flags.IsSet(flag) {
			return memex.Errorf(memex.CodeUsage, "--%s has no effect with --url", flag).
				WithHint("give --read-only and --namespace to `open-memex token create`, and --tools to `open-memex serve`")
		}
	}
	secret, err := tokens.ReadKeyFile(c.path(keyFile))
	if err != nil {
		return err
	}
	server, err := mcpbridge.Dial(c.ctx, url, secret, version())
	if err != nil {
		return err
	}
	defer server.Close()
	return mcpserver.RunStdio(c.ctx, server.Server, c.streams.In, c.streams.Out)
}
