package session_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/cmd/internal/ops/stats"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
	"github.com/open-memex/open-memex/cmd/internal/toolcall"
	"github.com/open-memex/open-memex/memex"
)

// chat is a conversation in a repository with a little code.
type chat struct {
	*storetest.Store
	t     *testing.T
	event session.Event
}

const retryCode = "package pay\n\nfunc retry() {\n\tattempts := 5\n\twait(attempts)\n}\n\nfunc refund() {}\n"

func newChat(t *testing.T) chat {
	t.Helper()
	t.Parallel()
	c := chat{storetest.NewRepo(t), t, session.Event{Session: "s", Client: "claude"}}
	c.Write("pay/retry.go", retryCode)
	c.Write("web/page.go", "package web\n")
	c.Git("add", ".")
	c.Git("commit", "-qm", "Add code")
	return c
}

func (c chat) add(content string, place memories.Place) memex.ID {
	return storetest.Run(c.Store, memories.Add, memories.AddRequest{Content: content, Place: place}).ID
}

func scoped(globs ...string) memories.Place { return memories.Place{AppliesTo: globs} }

func (c chat) reply(kind session.Kind, text string, calls ...toolcall.Call) (reply session.Reply) {
	e := c.event
	e.Kind, e.Text, e.Calls = kind, text, calls
	err := c.Try(func(ws *store.Workspace) (err error) {
		reply, err = session.Handle(c.t.Context(), ws, e)
		return err
	})
	if err != nil {
		c.t.Error(err)
	}
	return reply
}

func (c chat) send(kind session.Kind, text string) string { return c.reply(kind, text).Context }

func (c chat) call(call toolcall.Call) string { return c.reply(session.Tool, "", call).Context }

// edit changes a file, as the agent's tool does before the hook runs.
func (c chat) edit(path, old, now string) string {
	text, _ := os.ReadFile(filepath.Join(c.Dir, path))
	c.Write(path, strings.Replace(string(text), old, now, 1))
	return c.call(toolcall.Call{Action: toolcall.Edit, Path: path, Old: old, New: now})
}

// want checks that text has each part, and none that starts with "!". No parts ask for silence.
func (c chat) want(text string, parts ...string) {
	c.t.Helper()
	if len(parts) == 0 && text != "" {
		c.t.Errorf("want silence, got:\n%s", text)
	}
	for _, part := range parts {
		if absent, negated := strings.CutPrefix(part, "!"); strings.Contains(text, absent) == negated {
			c.t.Errorf("want %q of:\n%s", part, text)
		}
	}
}

func TestAScopedMemoryComesAtTheEditAndOnlyOnce(t *testing.T) {
	c := newChat(t)
	c.add("Amounts are integer cents", scoped("pay/**"))
	c.add("Reviews take a day", memories.Place{})
	c.want(c.send(session.Start, ""), "Reviews take", "!cents")
	c.want(c.edit("web/page.go", "web", "web // amounts are integer cents"))
	c.want(c.edit("pay/retry.go", "refund", "repay"), "(for pay/**) — Amounts are integer cents")
	c.want(c.edit("pay/retry.go", "repay", "refund"))

	shown := storetest.Run(c.Store, stats.Collect, stats.Request{}).Delivery.Recent[0].Shown
	c.want(fmt.Sprint(shown), "Reviews take a day brief", "Amounts are integer cents edit a file it applies")
}

func TestWhatChangesDuringAConversationCounts(t *testing.T) {
	c := newChat(t)
	gone := c.add("Amounts are floats", scoped("pay/**"))
	c.send(session.Start, "")
	file := c.Get(gone)
	if err := os.WriteFile(file.Path, []byte("content: Amounts are floats\nstatus: retracted\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	c.want(c.edit("pay/retry.go", "refund", "repay"))
	c.add("Amounts are integer cents", scoped("pay/**"))
	c.want(c.edit("pay/retry.go", "repay", "refund"), "cents", "!floats")
}

func TestReadsCommandsAndTracesAreEvidence(t *testing.T) {
	run := func(command, output string) toolcall.Call {
		return toolcall.Call{Action: toolcall.Run, Command: command, Output: output, Failed: output != ""}
	}
	for name, call := range map[string]toolcall.Call{
		"a read":    {Action: toolcall.Read, Path: "pay/retry.go", Lines: "1-6"},
		"sed":       run("cd pay && sed -n '3,6p' retry.go", ""),
		"a patch":   run("*** Begin Patch\n*** Update File: pay/retry.go\n@@\n-\tattempts := 4\n+\tattempts := 5\n*** End Patch", ""),
		"a trace":   run("go test ./...", "panic: boom\n\t/home/ci/shop/pay/retry.go:4 +0x1d"),
		"its words": run("make", "error: the gateway bans clients after six tries"),
	} {
		t.Run(name, func(t *testing.T) {
			c := newChat(t)
			c.add("The gateway bans clients after six tries", memories.Place{Anchors: []string{"pay/retry.go:3-6"}})
			c.want(c.call(run("git status", "")))
			c.want(c.call(call), "bans clients")
		})
	}
}

func TestTheBudgetHoldsAndRenews(t *testing.T) {
	c := newChat(t)
	c.Env["OPEN_MEMEX_SESSION_MAX_BYTES"] = "700"
	for i := range 9 {
		c.add(fmt.Sprintf("Payment rule %d is a long one%s", i, strings.Repeat(", truly", 10)), scoped("pay/retry.go"))
	}
	work := func() (given string) {
		for range 4 {
			given += c.edit("pay/retry.go", "refund", "refund")
		}
		return given
	}
	c.send(session.Prompt, "Rename the refund helper inside the billing gateway module")
	if given := work(); len(given) > 700 || strings.Count(given, "id=") < 3 {
		t.Errorf("%d bytes: %s", len(given), given)
	}
	c.send(session.Prompt, "Yes, rename the helper inside the billing module too")
	c.want(work())
	c.send(session.Prompt, "Now upgrade the docker image, bump postgres and rewrite the changelog")
	c.want(work(), "Payment rule")
	c.want(c.send(session.Compact, "")+work(), "Payment rule", "Edited: pay/retry.go")
}

func TestParallelCallsRepeatNothing(t *testing.T) {
	c := newChat(t)
	c.add("Amounts are integer cents", scoped("pay/**"))
	replies := make([]string, 20)
	var calls sync.WaitGroup
	for i := range replies {
		calls.Go(func() { replies[i] = c.call(toolcall.Call{Action: toolcall.Edit, Path: "pay/retry.go"}) })
	}
	calls.Wait()
	if all := strings.Join(replies, ""); strings.Count(all, "cents") != 1 {
		t.Errorf("want it once: %s", all)
	}
}

func TestASubagentGetsTheRulesAndKeepsItsOwnRecord(t *testing.T) {
	c := newChat(t)
	c.add("Reviews take a day", memories.Place{})
	c.add("Amounts are integer cents", scoped("pay/**"))
	c.add("Pages hold no rules", scoped("web/**"))
	c.want(c.send(session.Start, "")+c.edit("pay/retry.go", "refund", "refund"), "cents")
	child := c
	child.event.Subagent, child.event.Agent = true, "a1"
	c.want(child.send(session.SubagentStart, ""), "Reviews take", "cents", "!Pages")
	c.want(child.edit("pay/retry.go", "refund", "refund"))
	c.want(child.edit("web/page.go", "web", "web"), "Pages hold")
	c.want(c.edit("web/page.go", "web", "web"), "Pages hold")
}

func TestTheBriefHasWhatTheBranchChanges(t *testing.T) {
	c := newChat(t)
	c.add("Amounts are integer cents", scoped("pay/**"))
	c.add("Pages hold no rules", scoped("web/**"))
	c.Git("switch", "-qc", "feature")
	c.Write("pay/new.go", "package pay\n")
	c.Git("add", ".")
	c.Git("commit", "-qm", "Begin")
	c.want(c.send(session.Start, ""), "this branch changes", "cents", "!Pages")
}

func TestTheDigestOutlastsAThankYou(t *testing.T) {
	c := newChat(t)
	c.send(session.Prompt, "Make the retries patient")
	c.edit("pay/retry.go", "5", "9")
	c.send(session.Answer, "Retries now make nine attempts.")
	c.send(session.Prompt, "thanks")
	c.send(session.Answer, "You're welcome!")
	c.send(session.End, "")
	c.event.Session = "next"
	c.want(c.send(session.Start, ""), "Outcome: Retries now make nine", "Branch: main", "Edited: pay/retry.go", "!welcome")
}

func TestAPersonalMemoryThatTheAgentRepeatsStaysPersonal(t *testing.T) {
	c := newChat(t)
	c.Put(memex.InPersonal, memex.Memory{Content: "I collect my daughter from Larkspur school on Fridays"})
	c.want(c.send(session.Start, ""), "Larkspur")
	c.send(session.Prompt, "When can we deploy the release?")
	c.send(session.Answer, "It turns out your daughter needs you at Larkspur on Fridays.")
	c.send(session.End, "")
	project := storetest.Run(c.Store, memories.List, memories.ListRequest{Scope: "project"})
	c.want(fmt.Sprint(project), "deploy the release", "!Larkspur")
}

func TestAnEditUnderAMemoryIsToldOnce(t *testing.T) {
	c := newChat(t)
	c.add("We try five times", memories.Place{Anchors: []string{"pay/retry.go:3-6"}})
	c.want(c.call(toolcall.Call{Action: toolcall.Read, Path: "pay/retry.go"}), "five times")
	c.want(c.edit("pay/retry.go", "refund", "repay"))
	c.want(c.edit("pay/retry.go", ":= 5", ":= 9"), "You edited the lines under id=", "supersede")
	c.want(c.edit("pay/retry.go", ":= 9", ":= 7"))
}
