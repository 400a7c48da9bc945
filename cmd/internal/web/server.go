// Package web is the HTTP front end: MCP, /ask and /hook for agents, and the
// pages for people. It decides who is asking; what they may see and do is the
// store's to enforce.
package web

import (
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/catalog"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/tokens"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

// Config describes a server for one work tree.
type Config struct {
	Store *store.Store
	// Owner opens the workspace of the person who started the server. Its Dir
	// is everyone's; a token brings its own namespace and access.
	Owner  store.Options
	Tokens tokens.Store
	// Hosts are the names that the server answers to, beside its own addresses.
	Hosts   []string
	Sets    []ops.Set
	Version string
	Log     *slog.Logger
	// Now is the clock by which sign-ins expire.
	Now func() time.Time
}

// Server is an http.Handler.
type Server struct {
	http.Handler
	config          Config
	links, sessions logins
	work            *work

	mu sync.Mutex
	// mcpHandlers holds one handler for each kind of access seen so far.
	mcpHandlers map[store.Options]http.Handler
}

// New does no I/O.
func New(config Config) *Server {
	s := &Server{config: config, work: newWork(shutdownGrace), mcpHandlers: map[store.Options]http.Handler{}}
	if config.Now == nil {
		s.config.Now = time.Now
	}
	mux := http.NewServeMux()
	for _, route := range s.routes() {
		mux.HandleFunc(route.pattern, func(w http.ResponseWriter, r *http.Request) {
			entryOf(r.Context()).route = route.pattern
			route.handle(w, r)
		})
	}
	s.Handler = logged(config.Log, guard(config.Hosts, mux))
	return s
}

type route struct {
	pattern string
	handle  http.HandlerFunc
}

// Routes lists the patterns that a server answers, so that a test can try every one.
func Routes() []string {
	var patterns []string
	for _, route := range new(Server).routes() {
		patterns = append(patterns, route.pattern)
	}
	return patterns
}

func (s *Server) routes() []route {
	routes := []route{
		{"GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
			writeJSON(w, http.StatusOK, map[string]string{"status": "ok"})
		}},
		{"GET /login", s.followLink},
		{"POST /login", s.signIn},
		{"POST /{$}", s.signIn}, // where the form posts, so that the browser keeps the page in the address
		{"POST /logout", s.private(s.signOut)},
		{"GET /login/style.css", asset("css/base.css")},
		{"GET /login/icon.svg", asset("icon.svg")},

		{"/mcp", s.authenticated(s.serveMCP)},
		{"POST /hook", s.api(handleHook)},

		{"GET /{$}", s.private(asset("index.html"))},
		{"GET /assets/{file...}", s.private(asset(""))},
		{"/", s.private(notFound)},
	}
	for _, entry := range catalog.All() {
		if entry.Route != "" {
			routes = append(routes, route{entry.Route, s.api(bound(entry))})
		}
	}
	return routes
}
