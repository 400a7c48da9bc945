package show

import (
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
)

func Added(p *Printer, _ memories.AddRequest, added memories.Added) {
	switch {
	case !added.Created:
		p.Line("already known as %s; counted as a confirmation", cyan(added.ID))
	case source.Of(added.Location).Personal:
		p.Line("saved %s as a personal memory", cyan(added.ID))
	default:
		p.Line("saved %s in the outbox", cyan(added.ID))
	}
	p.redacted(added.Redacted)
	p.reach(added.Matches)
	if len(added.Similar) > 0 {
		p.Line("similar to %s; if it replaces one, forget it and use `open-memex supersede`", textutil.Join(added.Similar, ", "))
	}
}

func Page(p *Printer, req memories.ListRequest, page memories.Page) {
	for _, v := range page.Memories {
		p.Memory(v)
	}
	switch next := req.Offset + len(page.Memories); {
	case page.Total == 0:
		p.Notes().Line("no memories here; `open-memex add TEXT` saves one, and --scope both includes your personal ones")
	case next < page.Total:
		p.Notes().Line("%d more; go on with --offset %d", page.Total-next, next)
	}
}

func Edited(p *Printer, _ memories.EditRequest, edited memories.Edited) {
	p.Memory(edited.Memory)
	p.redacted(edited.Redacted)
	p.reach(edited.Matches)
	p.uncommitted(edited.ID, edited.Location)
}

func Superseded(p *Printer, _ memories.SupersedeRequest, result memories.Superseded) {
	p.Line("saved %s, which supersedes %s", cyan(result.ID), result.Supersedes)
	p.redacted(result.Redacted)
	p.reach(result.Matches)
	if result.Pending {
		p.Line("replacement pending: both are live until you run: open-memex submit %s", result.ID)
	}
}

func StatusChange[Request any](p *Printer, _ Request, change memories.StatusChange) {
	p.Line("%s is %s", cyan(change.ID), change.Status)
	if change.InHistory {
		p.Line("git's history keeps a copy of what was committed or synced")
	}
	p.remains(change.Remains)
	p.uncommitted(change.ID, change.Location)
}

func (p *Printer) remains(places []string) {
	for _, place := range places {
		p.Line("a copy remains in %s", place)
	}
}

// Each prints the results for several memories, one after the other.
func Each[Request, Result any](one func(*Printer, Request, Result)) func(*Printer, Request, ops.Each[Result]) {
	return func(p *Printer, req Request, results ops.Each[Result]) {
		for _, result := range results {
			one(p, req, result)
		}
	}
}

func Confirmed(p *Printer, _ memories.UsefulRequest, confirmed memories.Confirmed) {
	for _, v := range confirmed.Memories {
		p.Line("confirmed %s; its salience is %.1f", cyan(v.ID), v.Salience)
	}
}
