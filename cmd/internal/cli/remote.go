package cli

import (
	"context"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops/sync"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

func pullCommand() *cli.Command {
	return &cli.Command{
		Name: "pull", Usage: "Fast-forward this branch, and say which memories arrived, changed or went",
		Description: examples("It never merges or rebases.", "open-memex pull"),
		Flags:       []cli.Flag{timeoutFlag()},
		Action:      exchangeAction(sync.Pull),
	}
}

func pushCommand() *cli.Command {
	return &cli.Command{
		Name: "push", Usage: "Push this branch, and say which memories went with it",
		Description: examples("It pushes all of the branch's commits, to the branch of the same name, and never forces.", "open-memex push"),
		Flags:       []cli.Flag{timeoutFlag()},
		Action:      exchangeAction(sync.Push),
	}
}

func syncCommand() *cli.Command {
	return &cli.Command{
		Name: "sync", Usage: "Exchange personal memories with your other machines",
		Description: examples("They travel through a private git repository of your own, whose history keeps what you forget.",
			"open-memex sync --remote git@example.com:ann/memories.git", "open-memex sync"),
		Flags:  []cli.Flag{stringFlag("remote", "the repository's `URL`, which is then remembered"), timeoutFlag()},
		Action: action(0, 0, runSync),
	}
}

func timeoutFlag() cli.Flag {
	return &cli.StringFlag{Name: "timeout", Usage: "give up on the remote after `TIME`", DefaultText: sync.DefaultTimeout.String()}
}

// timeout is 0 if the flag was not given. A bare number is seconds.
func (c *call) timeout() (time.Duration, error) {
	text := strings.TrimSpace(c.flags.String("timeout"))
	if text == "" {
		return 0, nil
	}
	for _, spelling := range []string{text, text + "s"} {
		if d, err := time.ParseDuration(spelling); err == nil && d > 0 {
			return d, nil
		}
	}
	return 0, memex.Errorf(memex.CodeInvalid, "%.40q is not a time-out", text).WithHint("give a length of time, such as 10s or 2m")
}

func exchangeAction(exchange func(context.Context, *store.Workspace, sync.Request) (sync.Exchange, error)) cli.ActionFunc {
	return action(0, 0, func(c *call) error {
		timeout, err := c.timeout()
		if err != nil {
			return err
		}
		result, err := exchange(c.ctx, c.ws, sync.Request{Timeout: timeout})
		if err != nil {
			return err
		}
		return c.print(result, func(p *printer) {
			switch result.Outcome {
			case sync.UpToDate:
				p.line("%s is up to date with %s", result.Branch, result.Remote)
			case sync.Ahead:
				p.line("%s is ahead of %s; there is nothing to pull", result.Branch, result.Remote)
			case sync.FastForwarded:
				p.line("fast-forwarded %s to %s: %s", result.Branch, result.Remote, touchedMemories(result.News))
			case sync.Pushed:
				p.line("pushed %s to %s: %s", result.Branch, result.Remote, touchedMemories(result.News))
			}
			p.news(result.News)
		})
	})
}

func runSync(c *call) error {
	timeout, err := c.timeout()
	if err != nil {
		return err
	}
	result, err := sync.Sync(c.ctx, c.ws, sync.SyncRequest{Remote: c.flags.String("remote"), Timeout: timeout})
	if err != nil {
		return err
	}
	err = c.print(result, func(p *printer) {
		p.line("received from %s: %s", result.Remote, touchedMemories(result.Received))
		p.news(result.Received)
		p.line("sent: %s", touchedMemories(result.Sent))
		p.news(result.Sent)
		for _, id := range result.Conflicts {
			p.line("%s %s was changed differently here and on another machine", red("conflict:"), cyan(id))
			p.hint("open-memex resolve " + string(id))
		}
		for _, slot := range result.Disputed {
			p.line("%s another machine has a different value for a fact", red("conflict:"))
			p.hint(shellquote.Join("open-memex", "fact", "inspect", slot.Entity, slot.Attribute))
		}
	})
	return failIf(len(result.Conflicts)+len(result.Disputed) > 0, exitConflict, err)
}

func touchedMemories(news sync.News) string { return store.Plural(news.Len(), "memory", "memories") }

// news prints a line for each memory, up to a screenful of each kind.
func (p *printer) news(news sync.News) {
	const mostItems, mostBytes = 20, 80
	list := func(label styled, items []sync.Item) {
		for _, item := range items[:min(len(items), mostItems)] {
			text, cut := modeltext.Clip(strings.Join(strings.Fields(item.Content), " "), mostBytes)
			if cut {
				text += "…"
			}
			p.line("  %-7s  %s  %s", label, cyan(item.ID), text)
		}
		if len(items) > mostItems {
			p.line("  %-7s  and %d more; --json lists them all", label, len(items)-mostItems)
		}
	}
	list(green("arrived"), news.Arrived)
	list(yellow("changed"), news.Changed)
	list(red("gone"), news.Gone)
}
