package show

import (
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/search"
)

func Found(p *Printer, _ search.Request, found search.Found) {
	for _, m := range found.Memories {
		p.match(m)
	}
	if len(found.Memories) == 0 {
		p.Notes().Line("no memory matches; try other words, or `open-memex list --scope both`")
	}
}

func Answer(p *Printer, _ search.AskRequest, answer search.Answer) {
	p.Line("confidence: %s", bold(answer.Confidence))
	for _, m := range answer.Memories {
		p.Text("%-7s ", bold(m.Confidence))
		p.match(m)
	}
	if answer.Abstained {
		p.Line("no memory seems to answer this; `open-memex search` also shows weak matches")
	}
}

// match is Memory, with the matching words marked and the score explained.
func (p *Printer) match(m search.Match) {
	p.heading(m.Memory)
	p.Text("  ")
	shown := 0
	for _, span := range m.Highlights {
		p.Text("%s%s", indent(m.Content[shown:span.Start], "  "), styled{"1;31", m.Content[span.Start:span.End]})
		shown = span.End
	}
	p.Line("%s", indent(m.Content[shown:], "  "))
	if m.Replaces != "" {
		p.Line("  %s", dim("found through "+m.Replaces+", which it replaced"))
	}
	for _, reason := range m.Explain {
		words := reason.Query
		if reason.Match != "" {
			words += " → " + reason.Match
		}
		p.Line("  %+7.2f  %-10s %s", reason.Points, dim(reason.Kind), words)
	}
	if len(m.Explain) > 0 {
		p.Line("  %7.2f  %s", m.Score, dim("score"))
	}
}

func Reindexed(p *Printer, _ ops.None, result search.Reindexed) {
	p.Line("indexed %s", memoryCount(result.Memories))
}
