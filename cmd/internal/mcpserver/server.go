// Package mcpserver offers the operations of the catalog as MCP tools. It holds no rules.
package mcpserver

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/reply"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// Config describes a server.
type Config struct {
	Store *store.Store
	// Options open the workspace of every call. With read-only access, tools
	// that always write are not offered.
	Options store.Options
	Sets    []ops.Set
	Version string
}

type server struct {
	Config
	// roots is nil where the project is known without asking the client.
	roots *roots
	tools []tool
}

// New returns a server for the project in config.Options.
func New(config Config) *mcp.Server { return (&server{Config: config}).build() }

// ServeStdio serves one client until it leaves or ctx ends. If it was started
// outside a repository, it asks the client for the project.
func ServeStdio(ctx context.Context, config Config, in io.Reader, out io.Writer) error {
	s := &server{Config: config}
	// A bad directory or namespace is reported now, where a person will see it.
	ws, err := config.Store.Workspace(ctx, config.Options)
	if err != nil {
		return err
	}
	ws.Close()
	if config.Options.Dir == "" && !ws.Project.InRepo {
		s.roots = &roots{store: config.Store}
	}
	return RunStdio(ctx, s.build(), in, out)
}

func (s *server) build() *mcp.Server {
	s.Options.Agent = true
	s.Options.ByTool = true
	built := mcp.NewServer(&mcp.Implementation{Name: "open-memex", Version: s.Version}, s.roots.serverOptions())
	s.tools = s.offered()
	for _, t := range s.tools {
		built.AddTool(t.describe(), s.handler(t))
	}
	s.addPrompts(built)
	built.AddReceivingMiddleware(s.instruct)
	return built
}

func (s *server) open(ctx context.Context) (*store.Workspace, error) {
	options := s.Options
	root := s.roots.current()
	options.Dir = cmp.Or(root.dir, options.Dir)
	ws, err := s.Store.Workspace(ctx, options)
	if err == nil && root.trouble != "" {
		ws.Warn("start open-memex in the project, or with -C DIR", "%s, so the project is %s", root.trouble, ws.Dir)
	}
	return ws, err
}

func (s *server) handler(t tool) mcp.ToolHandler {
	return func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if question := s.roots.ask(ctx, req); question != nil {
			return question, nil
		}
		text, err := s.call(ctx, t, req.Params.Arguments)
		if err != nil {
			text = bounded(s.failureText(memex.Explain(err)), reply.MaxBytes)
		}
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: err != nil}, nil
	}
}

func (s *server) call(ctx context.Context, t tool, raw []byte) (text string, err error) {
	defer func() { // one server may have many agents, and a bug must not end them all
		if bug := recover(); bug != nil {
			err = memex.Errorf(memex.CodeFailed, "%s hit a bug: %v", t.Tool, bug).WithHint("report it, with this call's arguments")
		}
	}()
	if len(raw) == 0 || string(raw) == "null" {
		raw = []byte("{}")
	}
	request := t.NewRequest()
	if err := ops.Bind(request, t.params, raw); err != nil {
		return "", err
	}
	ws, err := s.open(ctx)
	if err != nil {
		return "", err
	}
	defer ws.Close()
	if err := fit(ws, request); err != nil {
		return "", err
	}
	result, err := t.Run(ctx, ws, request)
	if trouble := s.roots.current().trouble; trouble != "" && memex.HasCode(err, memex.CodeNoProject) {
		err = fmt.Errorf("%w, and %s", err, trouble)
	}
	if err != nil {
		return "", err
	}
	return s.word(t, ws, request, result)
}
