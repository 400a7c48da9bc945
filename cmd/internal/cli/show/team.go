package show

import (
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/open-memex/open-memex/cmd/internal/ops/check"
	"github.com/open-memex/open-memex/cmd/internal/ops/stale"
	"github.com/open-memex/open-memex/cmd/internal/ops/sync"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/memex"
)

func Stale(p *Printer, _ stale.ListRequest, result stale.Result) {
	if len(result.Memories) == 0 {
		p.Line("no memory is stale")
		return
	}
	for _, v := range result.Memories {
		p.Memory(v)
	}
	p.Hint("`open-memex stale revalidate ID` if one still holds, `open-memex supersede ID TEXT` if not")
}

func Flagged(p *Printer, _ stale.FlagRequest, result stale.Result) { p.Memory(result.Memories[0]) }

func Revalidated(p *Printer, _ stale.RevalidateRequest, result stale.Result) {
	v := result.Memories[0]
	p.Line("%s is revalidated", cyan(v.ID))
	for _, anchor := range v.Anchors {
		p.Line("  anchored to %s", anchor)
	}
	if result.Rewritten {
		p.uncommitted(v.ID, v.Location)
	}
}

func Checked(p *Printer, req check.Request, report check.Report) {
	for _, problem := range report.Problems {
		if req.Format == "github" {
			p.annotation(problem)
		} else {
			p.diagnostic(problem)
		}
	}
	p.Line("%s checked: %s, %s", textutil.Plural(report.Checked, "repository memory", "repository memories"),
		textutil.Plural(report.Count(memex.SeverityError), "error", "errors"),
		textutil.Plural(report.Count(memex.SeverityWarning), "warning", "warnings"))
}

// diagnostic prints a problem as compilers do, so that editors can jump to it.
func (p *Printer) diagnostic(problem memex.Problem) {
	severity := yellow(problem.Severity + ":")
	if problem.Severity == memex.SeverityError {
		severity = red(problem.Severity + ":")
	}
	p.Line("%s:%d: %s %s", bold(problem.Path), problem.Line, severity, problem.Message)
	p.Text("  ")
	p.Hint(problem.Hint)
}

// annotation prints a workflow command of GitHub Actions. The escapes keep a
// file's name or text from ending it and starting another.
func (p *Printer) annotation(problem memex.Problem) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer(":", "%3A", ",", "%2C")
	p.Line("::%s file=%s,line=%d,title=open-memex::%s", problem.Severity,
		property.Replace(data.Replace(problem.Path)), problem.Line, data.Replace(problem.Message+"\nhint: "+problem.Hint))
}

func Exchange(p *Printer, _ sync.Request, result sync.Exchange) {
	switch result.Outcome {
	case sync.UpToDate:
		p.Line("%s is up to date with %s", result.Branch, result.Remote)
	case sync.Ahead:
		p.Line("%s is ahead of %s; there is nothing to pull", result.Branch, result.Remote)
	case sync.FastForwarded:
		p.Line("fast-forwarded %s to %s: %s", result.Branch, result.Remote, memoryCount(result.News.Len()))
	case sync.Pushed:
		p.Line("pushed %s to %s: %s", result.Branch, result.Remote, memoryCount(result.News.Len()))
	}
	p.news(result.News)
}

func Synced(p *Printer, _ sync.SyncRequest, result sync.Synced) {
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
			text, cut := textutil.Clip(strings.Join(strings.Fields(item.Content), " "), mostBytes)
			if cut {
				text += "…"
			}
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
