//go:build browser

package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

// browserProposals commits n proposed memories, of which m00 is the newest.
func browserProposals(s sandbox.Shell, n int) {
	for i := range n {
		s.Write(fmt.Sprintf(".memex/memories/m%02d.yaml", i), fmt.Sprintf("content: Rule %02d\ncreated_at: 2026-01-01T00:%02d:00Z\n", i, 59-i))
	}
	s.Git("add", "-A")
	s.Git("commit", "-q", "-m", "Memories")
}

// filesSince fails unless exactly one commit follows base, and counts its files.
func filesSince(t *testing.T, s sandbox.Shell, base string) int {
	t.Helper()
	if n := s.Git("rev-list", "--count", base+"..HEAD"); n != "1" {
		t.Fatalf("%s commits were made", n)
	}
	return len(strings.Fields(s.Git("diff", "--name-only", base, "HEAD")))
}

func TestBrowserSubmitsAndDiscardsDraftsTogether(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	for i := range 40 {
		s.Add(fmt.Sprint("Draft number ", i))
	}
	base := s.Git("rev-parse", "HEAD")
	b := browserOpen(t, s)

	b.click(".card:nth-child(2) .pick", "")
	xy := serveDecode[[2]float64](t, b.reach(".card:nth-child(10) .pick", ""))
	b.do(chromedp.MouseClickXY(xy[0], xy[1], chromedp.ButtonModifiers(chromedp.ModifierShift)))
	b.click(".pager a", "Next")
	b.see(".pager", "31–40 of 40")
	b.press("x")
	b.see("#selection", "10 selected")
	b.click("#selection button", "Submit")
	b.count("dialog .batch li", 10)
	b.see("dialog", "One commit on main")
	b.confirm("Submit")
	b.count(browserColumn("proposed"), 10)
	b.count(browserColumn("draft"), 30) // the emptied second page gave way to the first
	if n := filesSince(t, s, base); n != 10 {
		t.Errorf("the commit has %d files", n)
	}

	b.until(`!document.querySelector(".card > a").focus()`)
	b.press("xjxjxjxjxjx" + kb.Enter) // reading one keeps the selection
	b.click("article button", "Discard")
	b.confirm("Discard")
	b.see("#selection", "5 selected")
	b.press("f")
	b.see("dialog h2", "Discard: 5 memories")
	b.confirm("Discard")
	b.count(browserColumn("draft"), 24)
	b.gone("#selection:not([hidden])")
}

func TestBrowserApprovesAColumnInOneCommit(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	browserProposals(s, 41)
	base := s.Git("rev-parse", "HEAD")
	b := browserOpen(t, s)

	b.click(".column button", "Select all")
	b.click("#selection button", "Approve")
	b.count("dialog .batch li", 41)
	s.Run("edit", "m35", "Deploy on Fridays")
	s.Run("forget", "m36", "--yes")
	b.click("dialog .primary", "Approve")
	b.see("dialog .batch li", "changed meanwhileDeploy on Fridays")
	b.see("dialog .batch li", "1 memory changed so that this no longer applies")
	if m := browserGet(s, "m00"); m.ReviewState != "proposed" {
		t.Fatalf("a refused batch left %+v", m)
	}
	b.confirm("Approve")
	b.see(".column[data-state=approved] .count", "40")
	if n := filesSince(t, s, base); n != 40 {
		t.Errorf("the commit has %d files", n)
	}
}

func TestBrowserCommitsEveryChangeAndSaysWhatItIs(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	browserProposals(s, 41)
	base := s.Git("rev-parse", "HEAD")
	promote := []string{"promote"}
	for i := 2; i < 41; i++ {
		promote = append(promote, fmt.Sprintf("m%02d", i))
	}
	s.Run(promote...)
	s.Run("edit", "m00", "Rule zero", "--tag", "money")
	s.Run("forget", "m01", "--yes")
	b := browserOpen(t, s)

	b.see("#uncommitted", "41")
	b.press("c")
	b.count("dialog .change", 41)
	b.see("dialog .change ins", "zero")
	b.see("dialog .change", "tags: [money]")
	b.see("dialog .change", "deletedRule 01")
	b.see("dialog .change:has(ins)", "review state: ")

	s.Git("switch", "-q", "-c", "elsewhere")
	b.click("dialog .primary", "Commit")
	b.see("dialog .problem", "nothing was done")
	b.see("dialog .destination", "Commit on elsewhere")
	b.confirm("Commit")
	b.gone("#uncommitted")
	if n := filesSince(t, s, base); n != 41 {
		t.Errorf("the commit has %d files", n)
	}
}

func TestBrowserOpensAPullRequestForTheOwnerOnly(t *testing.T) {
	t.Parallel()
	s, _ := cloneOfGitHub(t)
	shared := s.Add("All timestamps are UTC", "--source", "capture")
	dropped := s.Add("Never mind the linter", "--source", "capture")
	kept := s.Add("My own shortcut")

	guest := browserStart(t, serveStart(t, s, "serve").URL)
	guest.fill("[name=token]", serveToken(s, "guest")+kb.Enter)
	guest.click(browserCard(shared)+" button", "Share")
	guest.see("dialog", "Commit on main")
	guest.gone("dialog [value=pr]")

	b := browserOpen(t, s)
	b.click(browserCard(dropped)+" button", "Drop")
	b.confirm("Drop")
	b.click(browserCard(kept)+" button", "Keep private")
	b.see(browserCard(kept)+" .badge", "private")
	b.click(browserCard(shared)+" button", "Share")
	b.click("dialog label", "Open a pull request")
	b.see("dialog", "for a pull request into main")
	b.confirm("Share")
	b.see("dialog h2", "Pull request 1 is open")
	b.see("dialog a", "/pull/1")
	b.click("dialog button", "Close")
	b.see(browserColumn("proposed")+" .badge", "waiting on memory/")
	b.count(".card", 2)
	if branch, pushed := s.Git("branch", "--show-current"), s.Git("ls-remote", "origin", "memory/*"); branch != "main" || pushed == "" {
		t.Errorf("on %s, and pushed %q", branch, pushed)
	}
}

func TestBrowserKeepsTheFocusInSightInANarrowWindow(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	browserProposals(s, 12)
	b := browserOpen(t, s)
	b.do(chromedp.EmulateViewport(375, 600))
	b.press("j")
	for _, next := range []string{"Rule 01", "Rule 02", "Rule 03"} {
		b.press("a")
		b.see(browserColumn("proposed")+" :focus", next)
		b.until(`((box) => box.top >= 0 && box.bottom <= innerHeight)(document.activeElement.getBoundingClientRect())`)
	}
	b.press("c")
	b.see("dialog h2", "3 changes")
	b.press(kb.Enter)
	b.gone("dialog, #uncommitted")
	b.see(":focus", "Rule 03")
}

func TestBrowserSaysWhatReallyHappened(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	s.Write(".git/hooks/pre-commit", "#!/bin/sh\nuntil [ -e .git/go-on ]; do sleep 0.05; done\n")
	serveMust(t, os.Chmod(s.Path(".git/hooks/pre-commit"), 0o700))
	s.Add("A draft")
	personal := s.Add("I like tea", "--scope", "personal")
	b := browserOpen(t, s)

	b.click(".card button", "Submit")
	b.click("dialog .primary", "Submit")
	b.see("dialog", "cannot be cancelled")
	b.see("dialog button:disabled", "Cancel")
	b.press(kb.Escape + kb.Escape)
	b.see("dialog[open]", "cannot be cancelled")
	s.Write(".git/go-on", "")
	b.see(".toast", "Committed")

	b.click(".card a", "A draft")
	b.click("article button", "Edit")
	b.fill("dialog textarea", "Typed with care")
	b.press(kb.Escape)
	b.see(".toast", "What you typed is kept")
	b.click("article button", "Edit")
	b.until(`document.querySelector("dialog textarea")?.value === "Typed with care"`)
	b.back()
	b.see("h1", "Inbox")
	b.gone("dialog")
	b.click(".card button", "Edit")
	b.confirm("Save")
	b.see(".card", "Typed with care")

	b.visit("memory/" + personal)
	b.doubleClick("button", "Propose")
	b.see(".toast", "A copy is in the outbox")
	b.click("button", "Propose")
	b.see(".toast", "no copy was made")
	b.gone("dialog")
}

func TestBrowserSaysWhatForgettingDoesToEachKind(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	browserProposals(s, 1)
	s.Add("I like tea", "--scope", "personal")
	b := browserOpen(t, s)
	b.visit("search")
	b.press(kb.ArrowDown + "Xf")
	b.see("dialog", "For 1 of them, this erases the text, which cannot be undone. For 1 of them, this deletes the file")
	b.click("dialog label", "new branch")
	b.fill("dialog [name=branch]", " ")
	b.click("dialog .primary", "Forget")
	b.see("dialog input:invalid", "")
	b.fill("dialog [name=branch]", "tidy")
	b.confirm("Forget")
	b.see("#bar", "tidy")
	if n := filesSince(t, s, "main"); n != 1 {
		t.Errorf("the commit has %d files", n)
	}
}
