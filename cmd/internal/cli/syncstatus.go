package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

func syncStatusCommand() *cli.Command {
	return &cli.Command{
		Name: "sync-status", Usage: "Show the drafts and changes that have not reached the team",
		Description: examples("", "open-memex sync-status"),
		Action: action(0, 0, func(c *call) error {
			status, err := submit.SyncStatus(c.ctx, c.ws)
			if err != nil {
				return err
			}
			return c.print(status, func(p *printer) { p.syncStatus(status) })
		}),
	}
}

func (p *printer) syncStatus(status submit.Status) {
	if len(status.Repo) == 0 {
		p.line("%s no memories", bold("repo:"))
	} else {
		p.line("%s %s", bold("repo:"), strings.Join(status.Tally(), ", "))
	}
	p.line("%s %s", bold("outbox:"), store.Plural(len(status.Outbox), "draft", "drafts"))
	p.indented(status.Outbox)
	if captured := len(status.Outbox) - status.Waiting; captured > 0 {
		p.hint("open-memex submit ID; --all leaves out " + store.Plural(captured, "captured draft", "captured drafts"))
	} else if status.Waiting > 0 {
		p.hint("open-memex submit --all --branch NAME")
	}
	if len(status.Uncommitted) > 0 {
		p.line("%s %s", bold("uncommitted:"), store.Plural(len(status.Uncommitted), "change", "changes"))
		step := "`open-memex submit ID` commits a change"
		for _, u := range status.Uncommitted {
			p.line("  %s  %-10s  %s", cyan(u.ID), yellow(u.Change), indent(u.Content, "    "))
			if u.Conflicted() {
				step = "open-memex resolve"
			}
		}
		p.hint(step)
	}
	if len(status.Elsewhere) > 0 {
		p.line("%s %s", bold("elsewhere:"), store.Plural(len(status.Elsewhere), "memory", "memories"))
		p.indented(status.Elsewhere)
		p.hint("if that branch is gone, `open-memex submit ID` commits it here and `open-memex forget ID` drops it")
	}
}

func (p *printer) indented(views []store.View) {
	for _, v := range views {
		p.text("  ")
		p.heading(v)
		p.line("    %s", indent(v.Content, "    "))
	}
}
