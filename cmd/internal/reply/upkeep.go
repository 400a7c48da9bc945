package reply

import (
	"fmt"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops/links"
	"github.com/open-memex/open-memex/cmd/internal/ops/stats"
)

func Related(req links.RelateRequest, related links.Related) string {
	done := "Linked"
	if req.Remove {
		done = "Not linked"
	}
	return fmt.Sprintf("%s: id=%s %s id=%s.", done, related.From, related.Type, related.To) +
		sentence(!related.Changed, "It already was so.") +
		sentence(related.Pending, pendingNote) +
		sentence(len(related.Uncommitted) > 0, "The change to "+ids(related.Uncommitted)+" is in the work tree until it is submitted.")
}

// Graph drops the farthest memories until the tree fits a reply.
func Graph(_ links.GraphRequest, graph links.Result) string {
	label := func(n links.Node) string { return modeltext.Label(n.Memory) + " — " + links.Excerpt(n.Content) }
	tree := strings.Join(graph.Tree(label), "\n")
	for len(tree) > listBudget && len(graph.Nodes) > 1 {
		graph = graph.Nearest(len(graph.Nodes) * 9 / 10)
		tree = strings.Join(graph.Tree(label), "\n")
	}
	reply := modeltext.Fence(tree)
	if graph.Truncated {
		reply += fmt.Sprintf("\nThese are the nearest %d; more were left out. Go on with memory_graph from one of them, or with a smaller depth.", len(graph.Nodes))
	}
	return reply + "\nAn arrow points at a link's target. memory_get has a memory's whole text."
}

func Stats(_ stats.Request, s stats.Stats) string {
	var lines []string
	for _, row := range s.Rows() {
		if row.Text != "" {
			lines = append(lines, row.Name+" — "+row.Text)
		}
	}
	for _, task := range s.Waiting {
		lines = append(lines, fmt.Sprintf("to do — %s: %d (%s)", task.What, task.Count, task.Command))
	}
	if d := s.Delivery; d != nil && d.Conversations > 0 {
		lines = append(lines, fmt.Sprintf("never shown — %d, in %d conversations", d.NeverShown, d.Conversations))
	}
	return modeltext.Fence(strings.Join(lines, "\n"))
}
