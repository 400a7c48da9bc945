// Package mcpserver offers the gateway's operations as MCP tools. A tool
// declares its parameters, calls one operation and words the result; it holds
// no rules.
package mcpserver

import (
	"context"
	"io"
	"runtime"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// Config describes a server.
type Config struct {
	Gateway *store.Gateway
	// Options open the workspace of every call. With read-only access, tools
	// that always write are not offered.
	Options store.Options
	Sets    []Set
	Version string
}

type server struct {
	Config
	// roots is nil where the project is known without asking the client.
	roots *roots
}

// New returns a server for the project in config.Options.
func New(config Config) *mcp.Server { return (&server{Config: config}).build() }

// ServeStdio serves one client until it leaves or ctx ends. If it was started
// outside a repository, it asks the client for the project.
func ServeStdio(ctx context.Context, config Config, in io.Reader, out io.Writer) error {
	s := &server{Config: config}
	// A bad directory or namespace is reported now, where a person will see it.
	ws, err := config.Gateway.Open(config.Options)
	if err != nil {
		return err
	}
	if ws.Close(); config.Options.Dir == "" && !ws.Project.InRepo {
		s.roots = &roots{}
	}
	return RunStdio(ctx, s.build(), in, out)
}

func (s *server) build() *mcp.Server {
	s.Options.Agent = true
	built := mcp.NewServer(&mcp.Implementation{Name: "open-memex", Version: s.Version}, s.roots.serverOptions())
	for _, set := range s.Sets {
		for _, t := range set.tools() {
			if !s.Options.Access.ReadOnly || t.effect == reads || t.effect == mayWrite {
				built.AddTool(t.describe(), s.handler(t))
			}
		}
	}
	built.AddReceivingMiddleware(s.instruct)
	return built
}

func (s *server) open() (*store.Workspace, error) {
	options := s.Options
	if dir, ok := s.roots.dir(); ok {
		options.Dir = dir
	}
	return s.Gateway.Open(options)
}

func (s *server) handler(t tool) mcp.ToolHandler {
	return func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		growStack()
		if question := s.roots.ask(req); question != nil {
			return question, nil
		}
		text, err := s.call(ctx, t, req.Params.Arguments)
		if err != nil {
			failure := memex.Explain(err)
			text = bounded(failureText(failure), maxBody)
		}
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: err != nil}, nil
	}
}

// growStack gives a request's new goroutine its stack in one step. Doubling it
// again and again, deep in the calls, would take a twentieth of a search's time.
//
//go:noinline
func growStack() {
	var room [20 << 10]byte
	runtime.KeepAlive(&room)
}

func (s *server) call(ctx context.Context, t tool, raw []byte) (text string, err error) {
	defer func() { // one server may have many agents, and a bug must not end them all
		if bug := recover(); bug != nil {
			err = memex.Errorf(memex.CodeFailed, "%s hit a bug: %v", t.name, bug).WithHint("report it, with this call's arguments")
		}
	}()
	arguments, err := coerce(t.params, raw)
	if err != nil {
		return "", err
	}
	ws, err := s.open()
	if err != nil {
		return "", err
	}
	defer ws.Close()
	text, err = t.run(ctx, ws, arguments)
	if err != nil || t.json {
		return text, err
	}
	if !t.unbounded {
		text = bounded(text, maxBody)
	}
	if t.effect == writes || t.effect == destroys {
		text += s.outboxNotice(ws)
	}
	return text + warningsText(ws.Warnings()), nil
}
