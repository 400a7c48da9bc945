package mcpserver

import (
	"cmp"
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

func contextTools() []tool {
	return []tool{{
		name:        "memory_context",
		description: "What to know before starting: the user's preferences, the project's rules, the last session. Call it first unless the conversation already has it, and with files before editing them.",
		effect:      reads,
		params: []param{
			list("files", "Paths whose memories come first", ","),
			integer("max_bytes", ""),
		},
		run: with(memoryContext),
	}}
}

func memoryContext(_ context.Context, ws *store.Workspace, req session.BriefRequest) (string, error) {
	req.MaxBytes = new(min(*cmp.Or(req.MaxBytes, &ws.Settings.BriefMaxBytes), maxBody))
	brief, err := session.Wake(ws, req)
	if brief.Text == "" && brief.Omitted > 0 {
		return "No memory fits in so few bytes: raise max_bytes.", err
	}
	return cmp.Or(brief.Text, "The brief is empty."), err
}
