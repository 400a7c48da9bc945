package show

import (
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/cmd/internal/ops/stale"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
)

func Stale(p *Printer, _ stale.ListRequest, result stale.Result) {
	count := map[doubt.Level]int{}
	for _, v := range result.Memories {
		p.Memory(v)
		count[v.Doubt]++
	}
	if len(result.Memories) == 0 {
		p.Line("no memory is stale")
	} else {
		p.Line("%d in high doubt, %d in low", count[doubt.High], count[doubt.Low])
		p.Hint("`open-memex stale diff ID` shows what changed; then `open-memex stale revalidate ID` " +
			"if it still holds, `open-memex supersede ID TEXT` if not")
	}
	if count[doubt.Low] > 0 {
		p.Hint("`open-memex stale revalidate --all-low` settles those in low doubt")
	}
	if result.Moved > 0 {
		p.Hint("files have moved under " + memoryCount(result.Moved) + "; " + store.MoveHint)
	}
}

func StaleDiff(p *Printer, _ stale.DiffRequest, d stale.Difference) {
	p.Memory(d.Memory)
	if len(d.Anchors)+len(d.Names) == 0 {
		p.Line("it has no anchors, and names nothing that has gone")
	}
	p.Comparisons(d)
}

// Comparisons prints a memory's code then and now.
func (p *Printer) Comparisons(d stale.Difference) {
	for _, c := range slices.Concat(d.Anchors, d.Names) {
		p.Line("\n%s", bold(c.Heading()))
		for _, line := range c.Patch() {
			switch line[0] {
			case '-':
				p.Line("%s", red(line))
			case '+':
				p.Line("%s", green(line))
			default:
				p.Line("%s", line)
			}
		}
	}
}

func Flagged(p *Printer, _ stale.FlagRequest, result stale.Result) { p.Memory(result.Memories[0]) }

func Revalidated(p *Printer, _ stale.RevalidateRequest, result stale.Result) {
	for _, v := range result.Memories {
		p.Line("%s is revalidated", cyan(v.ID))
		for _, anchor := range v.Anchors {
			p.Line("  anchored to %s", anchor)
			for _, code := range result.Code[v.ID] {
				if code.Anchor == anchor {
					p.listing(code, len(result.Memories) == 1)
				}
			}
		}
	}
	tracked := func(v view.Memory) bool { return source.Of(v.Location).Tracked }
	switch {
	case len(result.Memories) == 0:
		p.Line("no memory was revalidated")
	case !result.Rewritten:
	case len(result.Memories) == 1:
		p.uncommitted(result.Memories[0].ID, result.Memories[0].Location)
	case slices.ContainsFunc(result.Memories, tracked):
		p.Line("the changes are in the work tree; commit them with: open-memex submit --changes")
	}
}

// listing prints the start of some code: a screenful, or enough to know it by.
func (p *Printer) listing(code stale.Excerpt, long bool) {
	most := 3
	if long && code.Anchor.Lines != "" {
		most = 30
	}
	for i, line := range slices.Collect(strings.Lines(code.Text)) {
		if i == most {
			p.Line("  %6s", dim("…"))
			return
		}
		p.Line("  %6s  %s", dim(code.FirstLine+i), strings.TrimRight(line, "\r\n"))
	}
}
