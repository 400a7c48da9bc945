package mcpserver

import (
	"cmp"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/open-memex/open-memex/cmd/internal/catalog"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/facts"
	"github.com/open-memex/open-memex/cmd/internal/ops/links"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/cmd/internal/reply"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// tool is an operation with the parameters that its request offers.
type tool struct {
	catalog.Entry
	params []ops.Field
}

// ParseSets reads the names of sets, or "all". None means core and review.
func ParseSets(names []string) ([]ops.Set, error) {
	if len(names) == 0 {
		return []ops.Set{ops.Core, ops.Review}, nil
	}
	var sets []ops.Set
	for _, name := range names {
		switch set, err := memex.Choose("tool set", name, append(ops.Sets(), "all")); {
		case err != nil:
			return nil, err
		case set == "all":
			sets = append(sets, ops.Sets()...)
		default:
			sets = append(sets, set)
		}
	}
	return sets, nil
}

// offered lists the tools of the server's sets. With read-only access it leaves out those that always write.
func (c Config) offered() []tool {
	var tools []tool
	for _, entry := range catalog.All() {
		inSet := slices.Contains(c.Sets, entry.Set) || slices.Contains(c.Sets, entry.Also)
		if inSet && (!c.Options.Access.ReadOnly || !entry.Effect.AlwaysWrites()) {
			tools = append(tools, tool{entry, entry.Fields(ops.MCP)})
		}
	}
	return tools
}

func (t tool) describe() *mcp.Tool {
	annotations := &mcp.ToolAnnotations{ReadOnlyHint: t.Effect == ops.Reads, OpenWorldHint: &t.Remote}
	if t.Effect != ops.Reads {
		annotations.DestructiveHint = new(t.Effect == ops.Destroys)
	}
	input := schemaOf(ops.Field{Kind: ops.Object, Fields: t.params})
	return &mcp.Tool{Name: t.Tool, Description: t.ForAgent, InputSchema: input, Annotations: annotations}
}

// schema keeps to the subset of JSON Schema that every model provider takes:
// one type each, items on arrays, properties on objects, and no combinators.
// One schema outside it fails a model's whole request.
type schema struct {
	Type        ops.Kind          `json:"type"`
	Description string            `json:"description,omitempty"`
	Enum        []string          `json:"enum,omitempty"`
	Items       *schema           `json:"items,omitempty"`
	Properties  map[string]schema `json:"properties,omitzero"`
	Required    []string          `json:"required,omitempty"`
}

func schemaOf(param ops.Field) schema {
	s := schema{Type: param.Kind, Description: param.Help, Enum: param.Choices}
	if param.Kind == ops.List {
		s.Items = &schema{Type: ops.Text}
	}
	if param.Kind == ops.Object {
		s.Properties = map[string]schema{}
	}
	for _, field := range param.Fields {
		s.Properties[field.Name] = schemaOf(field)
		if field.Required {
			s.Required = append(s.Required, field.Name)
		}
	}
	return s
}

// fit lowers what a request asks for to what a reply can hold, since cutting
// the reply would split an entry or break its JSON.
func fit(ws *store.Workspace, request any) error {
	switch req := request.(type) {
	case *memories.ListRequest:
		req.Limit = min(req.Limit, 100)
	case *session.BriefRequest:
		req.MaxBytes = new(min(*cmp.Or(req.MaxBytes, &ws.Settings.BriefMaxBytes), reply.MaxBytes))
	case *facts.InspectRequest:
		req.MaxBytes = reply.MaxBytes
	case *facts.ListRequest:
		req.MaxBytes = min(req.MaxBytes, reply.MaxBytes)
	case *facts.ContextRequest:
		return fit(ws, &req.ListRequest)
	case *links.GraphRequest:
		if strings.TrimSpace(req.ID) == "" { // which would ask for the whole store's
			return memex.Errorf(memex.CodeInvalid, "id is blank").WithHint("give the id of a memory")
		}
	}
	return nil
}
