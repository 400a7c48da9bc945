package web

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/open-memex/open-memex/memex"
)

const (
	headerTimeout = 10 * time.Second
	bodyTimeout   = 30 * time.Second
	// workTimeout leaves room for a submit's git hooks, and for GitHub.
	workTimeout   = 2 * time.Minute
	shutdownGrace = 15 * time.Second
)

// Address says where and how to listen.
type Address struct {
	// Listen is HOST:PORT, or a port on loopback. Port 0 takes a free one.
	Listen            string
	CertFile, KeyFile string
	// Insecure allows plain HTTP on an address that other machines can reach.
	Insecure bool
}

// Listener is an open port.
type Listener struct {
	net.Listener
	// URL is the server's address as a client on this machine would write it.
	URL string
	// Hosts are the names in the address and the certificate.
	Hosts []string
}

// Listen opens the port. It refuses to send tokens and memories over a network
// in the clear, unless a says so.
func Listen(ctx context.Context, a Address) (Listener, error) {
	host, port, err := a.parse()
	if err != nil {
		return Listener{}, err
	}
	scheme, hosts := "http", []string{host}
	var secure *tls.Config
	if a.CertFile != "" {
		certificate, err := tls.LoadX509KeyPair(a.CertFile, a.KeyFile)
		if err != nil {
			return Listener{}, memex.Errorf(memex.CodeInvalid, "cannot use the certificate: %w", err).
				WithHint("--tls-cert and --tls-key take a matching pair of PEM files")
		}
		secure = &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}
		scheme, hosts = "https", append(hosts, certificate.Leaf.DNSNames...)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, port))
	if err != nil {
		return Listener{}, memex.Errorf(memex.CodeFailed, "cannot %w", err).
			WithHint("if a server runs there already, use that one; --listen 127.0.0.1:0 takes a free port")
	}
	_, port, _ = net.SplitHostPort(listener.Addr().String())
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	if secure != nil {
		listener = tls.NewListener(listener, secure)
	}
	return Listener{listener, (&url.URL{Scheme: scheme, Host: net.JoinHostPort(host, port)}).String(), hosts}, nil
}

func (a Address) parse() (host, port string, err error) {
	listen := strings.TrimSpace(a.Listen)
	if !strings.Contains(listen, ":") {
		listen = "127.0.0.1:" + listen
	}
	if host, port, err = net.SplitHostPort(listen); err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	switch {
	case err != nil:
		return "", "", memex.Errorf(memex.CodeUsage, "%.80q is not an address to listen on", a.Listen).WithHint("write HOST:PORT, such as 127.0.0.1:7438")
	case (a.CertFile == "") != (a.KeyFile == ""):
		return "", "", memex.Errorf(memex.CodeUsage, "TLS needs both a certificate and its key").WithHint("give --tls-cert FILE and --tls-key FILE")
	case a.CertFile == "" && !a.Insecure && !isLoopback(strings.ToLower(host)):
		return "", "", memex.Errorf(memex.CodeUsage, "%s is not loopback, so tokens and memories would cross the network in the clear", listen).
			WithHint("give --tls-cert and --tls-key, or --insecure if a proxy or tunnel encrypts for you")
	}
	return host, port, nil
}

// Serve answers on l until ctx ends. The requests in hand then finish, or are cancelled and undone.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	// Shutdown would wait seconds for the spare connections that browsers open.
	var unused sync.Map
	server := &http.Server{
		Handler:           s,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       bodyTimeout,
		WriteTimeout:      bodyTimeout + workTimeout,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    128 << 10,
		ErrorLog:          slog.NewLogLogger(s.config.Log.Handler(), slog.LevelWarn),
		ConnState: func(conn net.Conn, state http.ConnState) {
			if state == http.StateNew {
				unused.Store(conn, nil)
			} else {
				unused.Delete(conn)
			}
		},
	}
	server.RegisterOnShutdown(func() {
		for conn := range unused.Range {
			if conn, ok := conn.(net.Conn); ok {
				_ = conn.Close() // nothing was sent on it
			}
		}
	})
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(l) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	s.config.Log.InfoContext(ctx, "stopping")
	finish := s.work.windDown()
	defer finish()
	const lastReplies = 3 * time.Second
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.work.grace+lastReplies)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	s.config.Log.WarnContext(ctx, "cut off the requests that did not finish in time")
	return server.Close()
}
