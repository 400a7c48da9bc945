package show

import (
	"fmt"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/ops/facts"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/slot"
)

func Receipt[Request any](p *Printer, _ Request, reply facts.Reply[facts.Receipt]) {
	r := reply.Result
	p.Text("%s %s at revision %s", r.Status, cyan(r.ID), r.Revision)
	if r.Replayed {
		p.Text(" (a retry: nothing changed, and the slot is now %s)", r.State)
	}
	p.Line("")
	p.redacted(r.Redacted)
	if r.InHistory {
		p.Line("run `open-memex sync` to forget it on your other machines; the remote's git history keeps what was synced")
	}
	p.remains(r.Remains)
	if r.Status == slot.Stale && !r.Replayed {
		p.Line("the slot has a newer statement, so its value did not change")
	}
	if r.State == facts.Conflict {
		p.Line("the slot has rival values, and is hidden until it is corrected")
		p.Hint("`open-memex fact inspect` shows them; `open-memex fact set` chooses")
	}
}

func Slot(p *Printer, _ facts.InspectRequest, reply facts.Reply[*facts.Slot]) {
	s := reply.Result
	if s == nil {
		p.Line("no such fact slot")
		return
	}
	p.slotItem(s.Item)
	p.Line("")
	p.row("state", string(s.State))
	if s.Source.Text != "" {
		p.row("said", quoted(s.Source))
	}
	for _, c := range s.Conflicts {
		p.row("conflict", c.Value+", "+quoted(c.Source))
	}
	for _, c := range s.History {
		p.row("history", c.Value+", "+quoted(c.Source))
	}
	p.row("id", string(s.ID))
	p.row("revision", string(s.Revision))
	if s.Truncated {
		p.Line("older entries were left out; raise --max-bytes")
	}
}

func quoted(q memex.Quote) string {
	return fmt.Sprintf("%s: “%s”", time.UnixMilli(q.OccurredAtMS).UTC().Format(time.RFC3339), q.Text)
}

func Slots[Request any](p *Printer, _ Request, reply facts.Reply[facts.List]) {
	list := reply.Result
	for _, item := range list.Items {
		p.slotItem(item)
	}
	if list.Truncated {
		p.Line("%d more left out; raise --max-bytes", list.Omitted)
	} else if len(list.Items) == 0 {
		p.Line("no facts")
	}
}

func (p *Printer) slotItem(item facts.Item) {
	if item.Value == "" { // forgotten
		p.Line("%s", bold(item.Entity+" "+item.Attribute))
		return
	}
	about := fmt.Sprintf("%s  %s  %s", item.Kind, item.Scope, item.Origin)
	if !item.ExpiresAt.IsZero() {
		about += "  expires " + item.ExpiresAt.Format(time.DateOnly)
	}
	p.Line("%s %s  %s", bold(item.Entity+" "+item.Attribute+":"), indent(item.Value, "  "), dim(about))
}
