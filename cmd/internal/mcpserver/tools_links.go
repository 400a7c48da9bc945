package mcpserver

import (
	"context"
	"fmt"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops/links"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

func linkTools() []tool {
	return []tool{{
		name:        "memory_relate",
		description: "Link two memories by id; it reads as: from TYPE to. supersedes retires to. Use contradicts when you cannot tell which is right.",
		effect:      writes,
		params: []param{
			text("from", "").required(), choice("type", "", memex.LinkTypes()...).required(), text("to", "").required(),
			boolean("remove", "Remove the link"),
		},
		run: with(relate),
	}, {
		name:        "memory_graph",
		description: "Show the memories linked to one, in both directions, as a tree.",
		params:      []param{idParam(), integer("depth", "Default 2, at most 4")},
		run:         with(graph),
	}}
}

func relate(ctx context.Context, ws *store.Workspace, req links.RelateRequest) (string, error) {
	related, err := links.Relate(ctx, ws, req)
	if err != nil {
		return "", err
	}
	done := "Linked"
	if req.Remove {
		done = "Not linked"
	}
	return fmt.Sprintf("%s: id=%s %s id=%s.", done, related.From, related.Type, related.To) +
		sentence(!related.Changed, "It already was so.") +
		sentence(related.Pending, pendingNote) +
		sentence(len(related.Uncommitted) > 0, "The change to "+ids(related.Uncommitted)+" is in the work tree until it is submitted."), nil
}

// graph drops the farthest memories until the tree fits a reply.
func graph(_ context.Context, ws *store.Workspace, req links.GraphRequest) (string, error) {
	if strings.TrimSpace(req.ID) == "" {
		return "", memex.Errorf(memex.CodeInvalid, "id is blank").WithHint("give the id of a memory")
	}
	result, err := links.Graph(ws, req)
	if err != nil {
		return "", err
	}
	draw := func() string {
		return strings.Join(result.Tree(func(n links.Node) string { return modeltext.Label(n.View) + " — " + links.Excerpt(n.Content) }), "\n")
	}
	tree := draw()
	for ; len(tree) > listBudget && len(result.Nodes) > 1; tree = draw() {
		result = result.Nearest(len(result.Nodes) * 9 / 10)
	}
	reply := modeltext.Fence(tree)
	if result.Truncated {
		reply += fmt.Sprintf("\nThese are the nearest %d; more were left out. Go on with memory_graph from one of them, or with a smaller depth.", len(result.Nodes))
	}
	return reply + "\nAn arrow points at a link's target. memory_get has a memory's whole text.", nil
}
