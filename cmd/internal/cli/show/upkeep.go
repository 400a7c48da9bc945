package show

import (
	"slices"
	"strconv"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops/links"
	"github.com/open-memex/open-memex/cmd/internal/ops/stats"
	"github.com/open-memex/open-memex/cmd/internal/ops/tidy"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/memex"
)

func Related(p *Printer, req links.RelateRequest, related links.Related) {
	done := "linked"
	switch {
	case req.Remove && related.Changed:
		done = "removed"
	case req.Remove:
		done = "no such link"
	case !related.Changed:
		done = "already linked"
	}
	p.Line("%s: %s %s %s", done, cyan(related.From), related.Type, cyan(related.To))
	if related.Pending {
		p.Line("replacement pending: both are live until you run: open-memex submit %s", related.From)
	}
	for _, id := range related.Uncommitted {
		p.uncommitted(id, memex.InRepo)
	}
}

func Graph(p *Printer, req links.GraphRequest, graph links.Result) {
	switch {
	case req.Format == "mermaid":
		p.Text("%s", graph.Mermaid())
	case req.Format == "dot":
		p.Text("%s", graph.DOT())
	case len(graph.Nodes) == 0:
		p.Line("no memories are linked")
	default:
		p.Line("%s", strings.Join(graph.Tree(func(n links.Node) string { return oneLine(n.Memory) }), "\n"))
	}
}

func Stats(p *Printer, _ stats.Request, s stats.Stats) {
	for _, row := range s.Rows() {
		p.row(row.Name, row.Text)
	}
	for _, task := range s.Waiting {
		p.Line("%-13s %s: %d  %s", yellow("to do"), task.What, task.Count, dim("("+task.Command+")"))
	}
	if s.Delivery != nil {
		p.delivery(*s.Delivery)
	}
}

func (p *Printer) delivery(d stats.Delivery) {
	if d.Conversations == 0 {
		p.row("shown", "no conversation has reached the hooks here yet (open-memex doctor)")
		return
	}
	for _, c := range d.Recent {
		later := slices.DeleteFunc(slices.Clone(c.Shown), stats.Entry.InBrief)
		p.Line("\n%s %s: %d in the brief, %d later, %d bytes", c.At.Local().Format("2006-01-02 15:04"),
			strings.TrimSpace(c.Client+" "+c.Branch), len(c.Shown)-len(later), len(later), c.Bytes)
		for _, e := range later {
			p.Line("  %-6s %s  %s\n         %s", e.At, cyan(e.ID), e.Gist, dim(e.Why))
		}
	}
	p.Line("\nnever shown in %s: %d", textutil.Plural(d.Conversations, "conversation", "conversations"), d.NeverShown)
	for _, e := range d.Unseen {
		p.Line("  %s  %s\n         %s", cyan(e.ID), e.Gist, dim(e.Why))
	}
}

func Tidied(p *Printer, _ tidy.Request, result tidy.Result) {
	for _, id := range result.Archived {
		p.Line("archived %s", cyan(id))
	}
	if len(result.Archived) > 0 {
		p.Hint("`open-memex status ID active` brings one back")
	}
	if result.SessionsClosed > 0 {
		p.Line("closed %s", textutil.Plural(result.SessionsClosed, "abandoned conversation", "abandoned conversations"))
	}
	for _, f := range result.Findings {
		p.finding(f)
	}
	p.tidySummary(result)
}

func (p *Printer) finding(f tidy.Finding) {
	p.Line("%s %s", yellow(kindWords(f.Kind)+":"), f.Reason)
	for _, v := range f.Memories {
		p.Line("  %s", oneLine(v))
	}
	p.Line("  %s %s", dim("run:"), f.Command)
	p.Line("  %s %s\n", dim(" or:"), f.Otherwise)
}

func (p *Printer) tidySummary(result tidy.Result) {
	var counts []string
	total := 0
	for _, kind := range tidy.Kinds() {
		if n := result.Counts[kind]; n > 0 {
			counts = append(counts, kindWords(kind)+" "+strconv.Itoa(n))
			total += n
		}
	}
	if total == 0 {
		p.Line("nothing to tidy")
		return
	}
	p.Line("%s: %s", textutil.Plural(total, "finding", "findings"), strings.Join(counts, ", "))
	if hidden := total - len(result.Findings); hidden > 0 {
		p.Line("%d not shown; raise --limit", hidden)
	}
	if result.Safe > 0 {
		p.Line("`open-memex tidy --apply` settles %d of them", result.Safe)
	}
}

func kindWords(kind tidy.Kind) string { return strings.ReplaceAll(string(kind), "_", " ") }
