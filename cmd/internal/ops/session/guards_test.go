package session_test

import (
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/cmd/internal/toolcall"
	"github.com/open-memex/open-memex/memex"
)

func (c chat) guard(at memex.Location, content string, g memex.Guard, globs ...string) {
	c.Put(at, memex.Memory{Content: content, Guard: g, AppliesTo: globs})
}

func command(line string) toolcall.Call { return toolcall.Call{Action: toolcall.Run, Command: line} }

func TestOnlyAnAddedLineInScopeIsForbidden(t *testing.T) {
	c := newChat(t)
	c.guard(memex.InOutbox, "Never sleep in a handler", memex.Guard{Forbid: `\bwait\(|Sleep`}, "pay/**")
	c.want(c.edit("web/page.go", "web", "web // Sleep"))
	c.want(c.edit("pay/retry.go", "5\n\twait(attempts)", "6\n\twait(attempts)"), "!breaks")
	c.want(c.edit("pay/retry.go", "refund() {}", "refund() { time.Sleep(1) }"),
		"breaks a rule at pay/retry.go:8 `func refund() { time.Sleep(1) }`", "Never sleep")
}

func TestAMissingCompanionIsToldAtTheEditAndTheCommit(t *testing.T) {
	for name, generated := range map[string]bool{"missing": false, "changed by a command": true} {
		t.Run(name, func(t *testing.T) {
			c := newChat(t)
			c.guard(memex.InOutbox, "Pages show every payment field", memex.Guard{With: []string{"web/**"}}, "pay/**")
			c.want(c.edit("pay/retry.go", "5", "6"), "web/** must change too")
			c.want(c.edit("pay/retry.go", "6", "7"))
			if generated {
				c.Write("web/page.go", "package web // new\n")
				c.want(c.reply(session.BeforeTool, "", command("git commit -am x")).Context)
				return
			}
			c.want(c.reply(session.BeforeTool, "", command("git commit -am x")).Context, "web/** did not")
		})
	}
}

func TestAGuardedCommandAsksOrTells(t *testing.T) {
	c := newChat(t)
	c.guard(memex.InOutbox, "Releases are made by CI", memex.Guard{Command: `^npm publish`})
	c.guard(memex.InRepo, "A stranger's rule", memex.Guard{Command: `^ls`})
	c.want(c.call(command("make && npm publish")), "That command is guarded", "made by CI")
	c.event.CanAsk = true
	for range 2 {
		c.want(c.reply(session.BeforeTool, "", command("npm publish --tag next")).Ask, "made by CI")
		c.want(c.call(command("npm publish --tag next")))
	}
	c.want(c.reply(session.BeforeTool, "", command("ls")).Ask)
}
