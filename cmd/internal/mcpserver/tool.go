package mcpserver

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// effect is what a tool does to the store.
type effect int

const (
	reads effect = iota
	// mayWrite tools only read unless an argument says otherwise, so a read-only server still offers them.
	mayWrite
	writes
	destroys
)

type tool struct {
	name, description string
	effect            effect
	params            []param
	run               runFunc
	// json marks a reply that is one JSON value, to which nothing is added.
	json bool
	// unbounded exempts the reply from the size limit.
	unbounded bool
	// openWorld marks a tool that talks to another machine.
	openWorld bool
}

type runFunc func(ctx context.Context, ws *store.Workspace, arguments json.RawMessage) (string, error)

// with decodes a tool's arguments into A, by A's JSON tags.
func with[A any](run func(context.Context, *store.Workspace, A) (string, error)) runFunc {
	return func(ctx context.Context, ws *store.Workspace, arguments json.RawMessage) (string, error) {
		var a A
		if err := json.Unmarshal(arguments, &a); err != nil {
			return "", memex.Errorf(memex.CodeInvalid, "bad arguments: %w", err).WithHint("follow the tool's input schema")
		}
		return run(ctx, ws, a)
	}
}

func (t tool) describe() *mcp.Tool {
	annotations := &mcp.ToolAnnotations{ReadOnlyHint: t.effect == reads, OpenWorldHint: &t.openWorld}
	if t.effect != reads {
		annotations.DestructiveHint = new(t.effect == destroys)
	}
	return &mcp.Tool{Name: t.name, Description: t.description, InputSchema: object("", "", t.params...).schema(), Annotations: annotations}
}
