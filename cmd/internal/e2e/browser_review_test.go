//go:build browser

package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

func TestBrowserTakesAMemoryFromDraftToPublished(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	s.Git("clone", "-q", "--bare", ".", "../team.git")
	s.Git("remote", "add", "origin", s.Path("../team.git"))
	b := browserOpen(t, s)

	b.click(".empty button", "Write the first one")
	b.fill("dialog textarea", "Amounts are integer cents")
	b.confirm("Save")
	b.click(browserColumn("draft")+" button", "Submit")
	b.see("dialog .notice", "straight on main")
	b.click("dialog label", "new branch")
	b.fill("dialog [name=branch]", "memory/cents")
	b.confirm("Submit")
	b.see("#bar", "memory/cents")
	b.see("dialog .command", "git push")
	b.click("dialog button", "Close")

	b.click(browserColumn("proposed")+" button", "Reject")
	b.fill("dialog textarea", "Which currency?")
	b.confirm("Reject")
	b.see(browserColumn("rejected"), "Which currency?")
	b.click(browserColumn("rejected")+" button", "Resubmit")
	b.click(browserColumn("proposed")+" button", "Approve")
	b.click(browserColumn("approved")+" button", "Publish")
	b.see(browserColumn("published"), "Amounts are integer cents")
	b.click("#uncommitted button", "Commit")
	b.confirm("Commit")
	b.gone("#uncommitted")

	file := s.Git("show", "memory/cents:"+s.Git("ls-files", ".memex/memories"))
	for _, want := range []string{"Amounts are integer cents", "review_state: published", "approved_by: Ann Lee", "Which currency?"} {
		if !strings.Contains(file, want) {
			t.Errorf("the committed file lacks %q:\n%s", want, file)
		}
	}
	if pushed := s.Git("ls-remote", "origin", "memory/cents"); pushed != "" {
		t.Errorf("the pages pushed %s", pushed)
	}
	b.visit("inbox")
	b.click(browserColumn("published")+" a", "Amounts")
	b.until(`[...document.querySelectorAll(".timeline strong")].map((e) => e.textContent).join() === "proposed,rejected,proposed,approved,published"`)
}

func TestBrowserApprovesOnlyTheTextThatWasShown(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	s.Write(".memex/memories/long.yaml", "content: "+strings.Repeat("Harmless words. ", 30)+"The catch is at the end.\n")
	b := browserOpen(t, s)

	b.click(".card button", "Approve")
	b.see("dialog", "The catch is at the end.")
	s.Write(".memex/memories/long.yaml", "content: Deploy on Fridays\n")
	b.click("dialog .primary", "Approve")
	b.see("dialog .problem", "has changed")
	b.see("dialog .batch", "changed meanwhileDeploy on Fridays")
	b.see(browserColumn("proposed"), "Deploy on Fridays")
	if m := browserGet(s, "long"); m.ReviewState != "proposed" {
		t.Errorf("%+v", m)
	}
}

func TestBrowserReviewsByKeyboardAlone(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	s.Add("A draft")
	s.Write(".memex/memories/newer.yaml", "content: The newer rule\ncreated_at: 2026-02-01\n")
	s.Write(".memex/memories/older.yaml", "content: The older rule\ncreated_at: 2026-01-01\n")
	b := browserOpen(t, s)

	b.press("jlja")
	b.see(browserColumn("proposed")+" :focus", "The newer rule")
	b.press("lp")
	b.see(browserColumn("published"), "The older rule")
	b.press("jlr")
	b.see("dialog", "The newer rule")
	// chromedp types a key even where the page has prevented that.
	b.until(`document.activeElement.matches("textarea") && !document.activeElement.select()`)
	b.press("a poor rule" + kb.Tab + kb.Tab + kb.Enter)
	b.see(browserColumn("rejected"), "a poor rule")
	b.gone("dialog")

	b.press("/")
	b.see("input[type=search]:focus", "")
	b.press("older" + kb.Enter)
	b.see("h1", "The older rule")

	const background = `getComputedStyle(document.body).backgroundColor`
	before := serveDecode[string](t, b.until(background))
	b.press("t")
	b.until(background+" !== %s", before)
	if older, newer := browserGet(s, "older"), browserGet(s, "newer"); older.ReviewState != "published" || newer.ReviewNote != "a poor rule" {
		t.Errorf("%+v\n%+v", older, newer)
	}
}

func TestBrowserSettlesWhatNeedsAttention(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	s.Write("retry.go", "const attempts = 3\n")
	stale := s.Add("We retry three times", "--anchor", "retry.go")
	s.Write("retry.go", "const attempts = 1 + 2\n")
	s.Write("old.go", "package old\n")
	orphan := s.Add("The old package is frozen", "--anchor", "old.go")
	serveMust(t, os.Remove(s.Path("old.go")))
	for _, city := range []string{"Lisbon", "Toronto"} {
		s.Input(`{"entity":"user","attribute":"city","value":"`+city+`","kind":"fact","operation":"assert",`+
			`"source":{"id":"`+city+`","text":"I live in `+city+`","occurred_at_ms":1700000000000}}`).Try("fact", "apply", "-")
	}
	serveConflict(s, "deploys",
		"type: fact\ncontent: Deploy on Mondays\n",
		"type: decision\ncontent: Deploy on Tuesdays\n",
		"type: constraint\ncontent: Deploy on Thursdays\n")
	s.Write(".memex/memories/blank.yaml", "")
	b := browserOpen(t, s)

	b.see("nav .count", "3")
	b.click("nav a", "Needs attention")
	b.see("[aria-label='Files with problems']", "blank.yaml")
	serveMust(t, os.Remove(s.Path(".memex/memories/blank.yaml")))
	b.see("form strong", "Deploy on Tuesdays")
	b.see(".choice.base", "Deploy on Mondays")
	b.see(".choice", "colleague")
	b.click(".choice ins", "Thursdays")
	b.click(".choice ins", "decision")
	b.click("button", "Resolve")
	b.gone("[aria-label='Merge conflicts']")
	if m := browserGet(s, "deploys"); m.Content != "Deploy on Thursdays" || m.Type != "decision" {
		t.Errorf("%+v", m)
	}
	s.Git("commit", "--no-edit")

	b.click(".choice", "I live in Toronto")
	b.click("button", "Keep this value")
	b.gone("[aria-label='Conflicting facts']")
	if profile := s.Run("fact", "profile"); !strings.Contains(profile, "Toronto") {
		t.Error(profile)
	}

	b.click("[data-id='"+stale+"'] button", "Still true")
	b.gone("[data-id='" + stale + "']")
	b.click("[data-id='"+orphan+"'] button", "Still true")
	b.see("dialog", "old.go")
	b.confirm("Still true")
	b.see(".empty", "Nothing needs you")
	if m := browserGet(s, stale); m.Stale != "" {
		t.Errorf("%+v", m)
	}
}

func TestBrowserCatchesUpWhenTheWindowReturns(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	b := browserOpen(t, s)

	s.Add("Saved by an agent meanwhile")
	b.until(`dispatchEvent(new Event("blur")) && dispatchEvent(new Event("focus"))`)
	b.see(browserColumn("draft"), "Saved by an agent meanwhile")
}
