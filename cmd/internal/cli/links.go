package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/links"
	"github.com/open-memex/open-memex/memex"
)

func relateCommand() *cli.Command {
	return &cli.Command{
		Name: "relate", Usage: "Link one memory to another", ArgsUsage: "FROM TYPE TO",
		Description: examples("TYPE is one of "+join(memex.LinkTypes(), ", ")+". A supersedes link retires TO; removing it brings TO back.",
			"open-memex relate 6YF1KS depends_on 8HQ2ZC", "open-memex relate 6YF1KS contradicts 8HQ2ZC --remove"),
		Flags:  []cli.Flag{switchFlag("remove", "remove the link")},
		Action: action(3, 3, runRelate),
	}
}

func runRelate(c *call) error {
	req := links.RelateRequest{From: c.arg(0), Type: c.arg(1), To: c.arg(2), Remove: c.flags.Bool("remove")}
	related, err := links.Relate(c.ctx, c.ws, req)
	if err != nil {
		return err
	}
	return c.print(related, func(p *printer) {
		done := "linked"
		switch {
		case req.Remove && related.Changed:
			done = "removed"
		case req.Remove:
			done = "no such link"
		case !related.Changed:
			done = "already linked"
		}
		p.line("%s: %s %s %s", done, cyan(related.From), related.Type, cyan(related.To))
		if related.Pending {
			p.line("replacement pending: both are live until you run: open-memex submit %s", related.From)
		}
		for _, id := range related.Uncommitted {
			p.uncommitted(id, memex.InRepo)
		}
	})
}

func graphCommand() *cli.Command {
	return &cli.Command{
		Name: "graph", Usage: "Show the memories linked to one, in both directions", ArgsUsage: "[ID]",
		Description: examples("Without an id it shows the whole store's links, from the best-connected memories outward.",
			"open-memex graph 6YF1KS --depth 3", "open-memex graph --format dot | dot -Tsvg > memories.svg"),
		Flags: []cli.Flag{
			intFlag("depth", fmt.Sprintf("follow up to `N` links, at most %d", links.MaxDepth), strconv.Itoa(links.DefaultDepth)),
			intFlag("limit", fmt.Sprintf("show up to `N` memories, at most %d", links.MaxLimit), strconv.Itoa(links.DefaultLimit)),
			&cli.StringFlag{Name: "format", Usage: "`FORMAT`: text, mermaid or dot", Value: "text"},
		},
		Action: action(0, 1, runGraph),
	}
}

func runGraph(c *call) error {
	format, err := memex.Choose("format", c.flags.String("format"), []string{"text", "mermaid", "dot"})
	if err != nil {
		return err
	}
	graph, err := links.Graph(c.ws, links.GraphRequest{ID: c.arg(0), Depth: c.optionalInt("depth"), Limit: c.flags.Int("limit")})
	if err != nil {
		return err
	}
	if graph.Truncated {
		c.ws.Warn("raise --limit, lower --depth, or start from another memory", "the graph stops at %d memories", len(graph.Nodes))
	}
	return c.print(graph, func(p *printer) {
		switch {
		case format == "mermaid":
			p.text("%s", graph.Mermaid())
		case format == "dot":
			p.text("%s", graph.DOT())
		case len(graph.Nodes) == 0:
			p.line("no memories are linked")
		default:
			p.line("%s", strings.Join(graph.Tree(func(n links.Node) string { return oneLine(n.View) }), "\n"))
		}
	})
}
