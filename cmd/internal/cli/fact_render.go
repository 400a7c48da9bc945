package cli

import (
	"fmt"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/ops/facts"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/slot"
)

func printReceipt(c *call, reply facts.Reply[facts.Receipt]) error {
	r := reply.Result
	err := c.print(reply, func(p *printer) {
		p.text("%s %s at revision %s", r.Status, cyan(r.ID), r.Revision)
		if r.Replayed {
			p.text(" (a retry: nothing changed, and the slot is now %s)", r.State)
		}
		p.line("")
		p.redacted(r.Redacted)
		if r.InHistory {
			p.line("run `open-memex sync` to forget it on your other machines; the remote's git history keeps what was synced")
		}
		if r.Status == slot.Stale && !r.Replayed {
			p.line("the slot has a newer statement, so its value did not change")
		}
		if r.State == facts.Conflict {
			p.line("the slot has rival values, and is hidden until it is corrected")
			p.hint("`open-memex fact inspect` shows them; `open-memex fact set` chooses")
		}
	})
	return failIf(r.Status == slot.Conflict, exitConflict, err)
}

func (p *printer) slot(s *facts.Slot) {
	if s == nil {
		p.line("no such slot")
		return
	}
	p.slotItem(s.Item)
	p.line("")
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
		p.line("older entries were left out; raise --max-bytes")
	}
}

func quoted(q memex.Quote) string {
	return fmt.Sprintf("%s: “%s”", time.UnixMilli(q.OccurredAtMS).UTC().Format(time.RFC3339), q.Text)
}

func (p *printer) slotItems(list facts.List) {
	for _, item := range list.Items {
		p.slotItem(item)
	}
	if list.Truncated {
		p.line("%d more left out; raise --max-bytes", list.Omitted)
	} else if len(list.Items) == 0 {
		p.line("no facts")
	}
}

func (p *printer) slotItem(item facts.Item) {
	if item.Value == "" { // forgotten
		p.line("%s", bold(item.Entity+" "+item.Attribute))
		return
	}
	about := fmt.Sprintf("%s  %s  %s", item.Kind, item.Scope, item.Origin)
	if !item.ExpiresAt.IsZero() {
		about += "  expires " + item.ExpiresAt.Format(time.DateOnly)
	}
	p.line("%s %s  %s", bold(item.Entity+" "+item.Attribute+":"), indent(item.Value, "  "), dim(about))
}
