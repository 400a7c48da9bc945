package cli

import (
	"context"
	"errors"
	"log/slog"

	"github.com/pkg/browser"
	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/mcpserver"
	"github.com/open-memex/open-memex/cmd/internal/ops/tokens"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/web"
	"github.com/open-memex/open-memex/memex"
)

const (
	serveAddress = "127.0.0.1:7438"
	// uiAddress is steady where it can be, since a browser keeps its settings by port.
	uiAddress = "127.0.0.1:7439"
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name: "serve", Usage: "Serve this work tree's memories to many agents, over HTTP",
		Description: examples("It prints its URL, then logs to standard error. Every request needs a token.",
			"open-memex token create laptop --out ~/.memex-key", "open-memex serve",
			"open-memex serve --listen :7438 --tls-cert cert.pem --tls-key key.pem"),
		Flags: append(listenFlags(serveAddress), toolsFlag()),
		Action: bareAction(0, 0, func(c *call) error {
			return runServer(c, []string{serveAddress}, slog.LevelInfo, announceServer)
		}),
	}
}

func uiCommand() *cli.Command {
	return &cli.Command{
		Name: "ui", Usage: "Review, search and repair memories in the browser",
		Description: examples("It serves the pages until you press Ctrl-C, and opens a link that signs the browser in once.",
			"open-memex ui", "open-memex ui --no-browser"),
		Flags: append(listenFlags(uiAddress+", or a free port"), switchFlag("no-browser", "only print the link")),
		Action: bareAction(0, 0, func(c *call) error {
			return runServer(c, []string{uiAddress, "127.0.0.1:0"}, slog.LevelWarn, announcePages)
		}),
	}
}

func listenFlags(fallback string) []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "listen", Usage: "the `HOST:PORT` to listen on; port 0 takes a free one", DefaultText: fallback},
		stringFlag("tls-cert", "serve HTTPS with the certificate in `FILE`"),
		stringFlag("tls-key", "the `FILE` with that certificate's key"),
		switchFlag("insecure", "allow plain HTTP on an address other than loopback"),
		listFlag("allow-host", "also answer to this host `NAME`, as behind a proxy"),
	}
}

// runServer serves at --listen, or else the first free one of addresses, until a signal.
func runServer(c *call, addresses []string, level slog.Level, announce func(*call, *web.Server, string) error) error {
	stop := c.stopOnSignal()
	defer stop()
	context.AfterFunc(c.ctx, stop) // a second signal does not wait for requests
	sets, err := mcpserver.ParseSets(c.list("tools", ","))
	if err != nil {
		return err
	}
	gateway := serverGateway()
	defer gateway.Close()
	if c.ws, err = gateway.Open(c.options()); err != nil {
		return err
	}
	c.ws.Close() // only its paths and settings are read from here on
	listener, err := listen(c, addresses)
	if err != nil {
		return err
	}
	log, flush := web.NewLog(c.streams.Err, level)
	defer flush()
	server := web.New(web.Config{
		Gateway: gateway, Owner: store.Options{Dir: c.ws.Dir, Namespace: c.ws.Settings.Namespace}, Tokens: tokens.In(c.ws.Home),
		Hosts: append(listener.Hosts, c.list("allow-host", ",")...), Sets: sets, Version: version(),
		Log: log,
	})
	if err := announce(c, server, listener.URL); err != nil {
		return errors.Join(err, listener.Close())
	}
	return server.Serve(c.ctx, listener)
}

func listen(c *call, addresses []string) (listener web.Listener, err error) {
	if c.flags.IsSet("listen") {
		addresses = []string{c.flags.String("listen")}
	}
	for _, address := range addresses {
		listener, err = web.Listen(c.ctx, web.Address{
			Listen: address, Insecure: c.flags.Bool("insecure"),
			CertFile: c.path(c.flags.String("tls-cert")), KeyFile: c.path(c.flags.String("tls-key")),
		})
		if !memex.HasCode(err, memex.CodeFailed) {
			break
		}
	}
	return listener, err
}

func printURL(c *call, url string) error {
	return c.print(map[string]string{"url": url}, func(p *printer) { p.line("%s", url) })
}

func announceServer(c *call, server *web.Server, url string) error {
	defer server.LogStart(c.ctx, url, c.ws.Project.Root)
	return printURL(c, url)
}

func announcePages(c *call, server *web.Server, url string) error {
	link := server.LoginLink(url)
	if err := printURL(c, link); err != nil {
		return err
	}
	c.printWarnings()
	c.notes().line("That link signs one browser in, within ten minutes. Ctrl-C stops the server.")
	if !c.flags.Bool("no-browser") {
		browser.Stdout, browser.Stderr = nil, nil
		go func() { // an opener may not return until the browser quits
			if err := browser.OpenURL(link); err != nil {
				c.notes().line("%s no browser opened (%v); open the link yourself", yellow("warning:"), err)
			}
		}()
	}
	return nil
}
