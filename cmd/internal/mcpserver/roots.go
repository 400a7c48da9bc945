//nolint:staticcheck // The newest protocol deprecates roots, but clients that start us outside the project have nothing else.
package mcpserver

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/open-memex/open-memex/cmd/internal/store"
)

const (
	// asksInResults is the first protocol in which a server asks by its result, and never by a request.
	asksInResults = "2026-07-28"
	rootsPatience = 5 * time.Second
)

// roots learns the project from the client's roots. A nil *roots never asks.
type roots struct {
	store *store.Store
	// found is nil until the client has been asked.
	found atomic.Pointer[root]
}

// root is the project's folder, or why the client's answer gave none.
type root struct{ dir, trouble string }

func (r *roots) serverOptions() *mcp.ServerOptions {
	options := &mcp.ServerOptions{Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}}
	if r != nil {
		options.RootsListChangedHandler = func(context.Context, *mcp.RootsListChangedRequest) { r.found.Store(nil) }
	}
	return options
}

func (r *roots) current() root {
	if r == nil {
		return root{}
	}
	return *cmp.Or(r.found.Load(), &root{})
}

// ask learns the roots, and returns nil once the call can go ahead. Otherwise
// it returns the question, and the client repeats the call with its answer.
func (r *roots) ask(ctx context.Context, req *mcp.CallToolRequest) *mcp.CallToolResult {
	const key = "roots"
	if r == nil || r.found.Load() != nil {
		return nil
	}
	if capabilities := req.ClientCapabilities(); capabilities == nil || capabilities.RootsV2 == nil {
		return nil
	}
	if req.ProtocolVersion() < asksInResults {
		r.found.Store(new(r.request(ctx, req.Session)))
		return nil
	}
	answer, answered := req.Params.InputResponses[key]
	if !answered {
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{key: &mcp.ListRootsParams{}}}
	}
	list, _ := answer.(*mcp.ListRootsResult)
	r.found.Store(new(r.choose(ctx, list)))
	return nil
}

func (r *roots) request(ctx context.Context, session *mcp.ServerSession) root {
	// The answer serves every later call, so cancelling this one must not spoil it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), rootsPatience)
	defer cancel()
	list, err := session.ListRoots(ctx, nil)
	if err != nil {
		return root{trouble: fmt.Sprintf("the client did not list its roots (%v)", err)}
	}
	return r.choose(ctx, list)
}

// choose takes the first root that is in a repository, or else the first that is a folder.
func (r *roots) choose(ctx context.Context, list *mcp.ListRootsResult) root {
	if list == nil || len(list.Roots) == 0 {
		return root{}
	}
	var chosen root
	for _, offered := range list.Roots {
		dir := pathOfRoot(offered)
		if dir == "" {
			continue
		}
		ws, err := r.store.Workspace(ctx, store.Options{Dir: dir})
		if err != nil {
			continue
		}
		ws.Close()
		if ws.Project.InRepo {
			return root{dir: dir}
		}
		chosen.dir = cmp.Or(chosen.dir, dir)
	}
	if chosen.dir == "" {
		chosen.trouble = "none of the client's roots is a folder on this machine"
	}
	return chosen
}

// pathOfRoot also takes a bare path, as Cursor sends. It returns "" for what is not local.
func pathOfRoot(offered *mcp.Root) string {
	if offered == nil {
		return ""
	}
	if filepath.IsAbs(offered.URI) {
		return offered.URI
	}
	return filepath.FromSlash(pathOfURI(offered.URI, runtime.GOOS))
}

func pathOfURI(uri, system string) string {
	rest, _ := strings.CutPrefix(uri, "file://")
	if system == "windows" && strings.Index(rest, ":") == 1 { // file://C:\src, made by pasting a path
		return rest
	}
	parsed, err := url.Parse(uri)
	switch {
	case err != nil || parsed.Scheme != "file":
		return ""
	case system != "windows":
		return parsed.Path
	case parsed.Host != "" && parsed.Host != "localhost": // a network share, or WSL
		return "//" + parsed.Host + parsed.Path
	}
	return strings.TrimPrefix(parsed.Path, "/") // file:///C:/src
}
