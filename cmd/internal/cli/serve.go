package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/pkg/browser"

	"github.com/open-memex/open-memex/cmd/internal/cli/show"
	"github.com/open-memex/open-memex/cmd/internal/mcpserver"
	"github.com/open-memex/open-memex/cmd/internal/ops"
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

type listenFlags struct {
	TLSCert  string   `help:"serve HTTPS with the certificate in <FILE>" flag:"tls-cert"`
	TLSKey   string   `help:"the <FILE> with that certificate's key" flag:"tls-key"`
	Insecure bool     `help:"allow plain HTTP on an address other than loopback"`
	Hosts    []string `help:"also answer to this host <NAME>, as behind a proxy" flag:"allow-host"`
}

type serveFlags struct {
	Listen *string `help:"the <HOST:PORT> to listen on; port 0 takes a free one" default:"127.0.0.1:7438"`
	listenFlags
	toolsFlag
}

var serveOp = ops.Op[serveFlags, ops.None]{
	Command: "serve",
	Summary: "Serve this work tree's memories to many agents, over HTTP",
	About:   "It prints its URL, then logs to standard error. Every request needs a token.",
	Examples: []string{
		"open-memex token create laptop --out ~/.memex-key",
		"open-memex serve",
		"open-memex serve --listen :7438 --tls-cert cert.pem --tls-key key.pem",
	},
}

func runServe(c *call, flags serveFlags) error {
	return runServer(c, flags, []string{serveAddress}, slog.LevelInfo, announceServer)
}

type uiFlags struct {
	Listen *string `help:"the <HOST:PORT> to listen on; port 0 takes a free one" default:"127.0.0.1:7439, or a free port"`
	listenFlags
	NoBrowser bool `help:"only print the link"`
}

var uiOp = ops.Op[uiFlags, ops.None]{
	Command:  "ui",
	Summary:  "Review, search and repair memories in the browser",
	About:    "It serves the pages until you press Ctrl-C, and opens a link that signs the browser in once.",
	Examples: []string{"open-memex ui", "open-memex ui --no-browser"},
}

func runUI(c *call, flags uiFlags) error {
	serve := serveFlags{Listen: flags.Listen, listenFlags: flags.listenFlags}
	return runServer(c, serve, []string{uiAddress, "127.0.0.1:0"}, slog.LevelWarn, flags.announce)
}

// runServer serves at --listen, or else the first free one of addresses, until a signal.
func runServer(c *call, flags serveFlags, addresses []string, level slog.Level, announce func(*call, *web.Server, string) error) error {
	stop := c.stopOnSignal()
	defer stop()
	context.AfterFunc(c.ctx, stop) // a second signal does not wait for requests
	sets, err := mcpserver.ParseSets(flags.Tools)
	if err != nil {
		return err
	}
	opened := store.Open(store.Config{Server: true})
	defer opened.Close()
	if c.ws, err = opened.Workspace(c.ctx, c.options()); err != nil {
		return err
	}
	c.ws.Close() // only its paths and settings are read from here on
	listener, err := listen(c, flags, addresses)
	if err != nil {
		return err
	}
	log, flush := web.NewLog(c.streams.Err, level)
	defer flush()
	server := web.New(web.Config{
		Store: opened, Owner: store.Options{Dir: c.ws.Dir, Namespace: c.ws.Settings.Namespace}, Tokens: tokens.In(c.ws.Paths.Home),
		Hosts: append(listener.Hosts, flags.Hosts...), Sets: sets, Version: version(),
		Log: log,
	})
	if err := announce(c, server, listener.URL); err != nil {
		return errors.Join(err, listener.Close())
	}
	return server.Serve(c.ctx, listener)
}

func listen(c *call, flags serveFlags, addresses []string) (listener web.Listener, err error) {
	if flags.Listen != nil {
		addresses = []string{*flags.Listen}
	}
	for _, address := range addresses {
		listener, err = web.Listen(c.ctx, web.Address{
			Listen: address, Insecure: flags.Insecure,
			CertFile: c.path(flags.TLSCert), KeyFile: c.path(flags.TLSKey),
		})
		if !memex.HasCode(err, memex.CodeFailed) {
			break
		}
	}
	return listener, err
}

func printURL(c *call, url string) error {
	return c.print(map[string]string{"url": url}, func(p *show.Printer) { p.Line("%s", url) })
}

func announceServer(c *call, server *web.Server, url string) error {
	defer server.LogStart(c.ctx, url, c.ws.Project.Root)
	return printURL(c, url)
}

func (flags uiFlags) announce(c *call, server *web.Server, url string) error {
	link := server.LoginLink(url)
	if err := printURL(c, link); err != nil {
		return err
	}
	c.printWarnings()
	c.notes().Line("That link signs one browser in, within ten minutes. Ctrl-C stops the server.")
	if !flags.NoBrowser {
		browser.Stdout, browser.Stderr = nil, nil
		go func() { // an opener may not return until the browser quits
			if err := browser.OpenURL(link); err != nil {
				c.notes().Warnings([]memex.Problem{{Message: fmt.Sprintf("no browser opened (%v)", err), Hint: "open the link yourself"}})
			}
		}()
	}
	return nil
}
