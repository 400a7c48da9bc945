package mcpserver

import (
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/open-memex/open-memex/cmd/internal/ops/learn"
	"github.com/open-memex/open-memex/cmd/internal/ops/triage"
	"github.com/open-memex/open-memex/cmd/internal/reply"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// addPrompts offers the two passes in which the user's own agent helps. Both read the owner's work tree.
func (s *server) addPrompts(built *mcp.Server) {
	if s.Options.Access.Guest {
		return
	}
	built.AddPrompt(&mcp.Prompt{Name: "learn", Description: "Draft a few memories from this repository's history"},
		s.prompt(func(ctx context.Context, ws *store.Workspace) (string, error) {
			result, err := learn.Learn(ctx, ws, learn.Request{})
			return result.Page(), err
		}))
	built.AddPrompt(&mcp.Prompt{Name: "review", Description: "Prepare a review of the drafts, doubts and duplicates that wait"},
		s.prompt(func(ctx context.Context, ws *store.Workspace) (string, error) {
			items, err := triage.Queue(ctx, ws)
			return reply.Review(items), err
		}))
}

func (s *server) prompt(compose func(context.Context, *store.Workspace) (string, error)) mcp.PromptHandler {
	return func(ctx context.Context, _ *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		ws, err := s.open(ctx)
		if err != nil {
			return nil, err
		}
		defer ws.Close()
		text, err := compose(ctx, ws)
		if err != nil {
			return nil, errors.New(s.failureText(memex.Explain(err)))
		}
		content := &mcp.TextContent{Text: text + s.warningsText(ws.Warnings())}
		return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{{Role: "user", Content: content}}}, nil
	}
}
