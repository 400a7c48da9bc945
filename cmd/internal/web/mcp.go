package web

import (
	"context"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/open-memex/open-memex/cmd/internal/mcpserver"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

func (s *Server) serveMCP(w http.ResponseWriter, r *http.Request, who store.Options) {
	s.mcpHandler(who).ServeHTTP(w, r)
}

// mcpHandler keeps no sessions. So each request is authorised anew, a client
// that vanishes costs nothing, and a restart breaks none.
func (s *Server) mcpHandler(who store.Options) http.Handler {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.mcpHandlers[who] == nil {
		server := mcpserver.New(mcpserver.Config{Store: s.config.Store, Options: who, Sets: s.config.Sets, Version: s.config.Version})
		server.AddReceivingMiddleware(s.oversee)
		s.mcpHandlers[who] = mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{
			Stateless: true, JSONResponse: true, MaxRequestBodyBytes: store.MaxRequestBytes,
			DisableLocalhostProtection: true, // guard has done it, and knows of --allow-host
		})
	}
	return s.mcpHandlers[who]
}

// oversee bounds a call, which the SDK runs apart from the request's deadline,
// and tells the log which tool it was.
func (s *Server) oversee(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		ctx, done := s.work.begin(ctx)
		defer done()
		result, err := next(ctx, method, request)
		if call, ok := request.(*mcp.CallToolRequest); ok && err == nil { // so the name is one of ours
			entryOf(ctx).tool.Store(call.Params.Name)
		}
		return result, err
	}
}
