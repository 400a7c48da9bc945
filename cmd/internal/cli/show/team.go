package show

import (
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/open-memex/open-memex/cmd/internal/ops/follow"
	"github.com/open-memex/open-memex/cmd/internal/ops/sync"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
)

func Exchange(p *Printer, _ sync.Request, result sync.Exchange) {
	switch result.Outcome {
	case sync.UpToDate:
		p.Line("%s is up to date with %s", result.Branch, result.Remote)
	case sync.Ahead:
		p.Line("%s is ahead of %s; there is nothing to pull", result.Branch, result.Remote)
	case sync.FastForwarded:
		p.Line("fast-forwarded %s to %s: %s", result.Branch, result.Remote, memoryCount(result.Len()))
	case sync.Pushed:
		p.Line("pushed %s to %s: %s", result.Branch, result.Remote, memoryCount(result.Len()))
	}
	p.news(result.News)
}

func Synced(p *Printer, _ sync.PersonalRequest, result sync.Synced) {
	p.Line("received from %s: %s", result.Remote, memoryCount(result.Received.Len()))
	p.news(result.Received)
	p.Line("sent: %s", memoryCount(result.Sent.Len()))
	p.news(result.Sent)
	for _, id := range result.Conflicts {
		p.Line("%s %s was changed differently here and on another machine", red("conflict:"), cyan(id))
		p.Hint("open-memex resolve " + string(id))
	}
	for _, slot := range result.Disputed {
		p.Line("%s another machine has a different value for a fact", red("conflict:"))
		p.Hint(shellquote.Join("open-memex", "fact", "inspect", slot.Entity, slot.Attribute))
	}
}

// news prints a line for each memory, up to a screenful of each kind.
func (p *Printer) news(news sync.News) {
	const mostItems, mostBytes = 20, 80
	list := func(label styled, items []sync.Item) {
		for _, item := range items[:min(len(items), mostItems)] {
			text := textutil.Shorten(strings.Join(strings.Fields(item.Content), " "), mostBytes)
			p.Line("  %-7s  %s  %s", label, cyan(item.ID), text)
		}
		if len(items) > mostItems {
			p.Line("  %-7s  and %d more; --json lists them all", label, len(items)-mostItems)
		}
	}
	list(green("arrived"), news.Arrived)
	list(yellow("changed"), news.Changed)
	list(red("gone"), news.Gone)
}

func Following[Request any](p *Printer, _ Request, result follow.Sources) {
	for _, s := range result.Sources {
		p.Line("%-16s %-14s %.7s  %s", bold(s.Name), memoryCount(s.Memories), s.Commit, dim(s.URL))
	}
	if len(result.Sources) == 0 {
		p.Line("no repository is followed here")
	}
}
