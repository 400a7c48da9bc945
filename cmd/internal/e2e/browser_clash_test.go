//go:build browser

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

func TestBrowserMergesAnEditByField(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	id := s.Add("We retry three times", "--tag", "pay,old")
	b := browserOpen(t, s)
	b.visit("memory/" + id)

	b.click("article button", "Edit")
	b.fill("dialog [name=tags]", "pay, mine")
	s.Run("edit", id, "We retry four times", "--tag", "pay,old,theirs")
	b.click("dialog .primary", "Save")
	b.see("#meanwhile", "We retry four times")
	b.gone("dialog .choice")
	b.confirm("Save")
	b.see("h1", "We retry four times")
	if m := browserGet(s, id); m.Content != "We retry four times" || !slices.Equal(m.Tags, []string{"pay", "mine", "theirs"}) {
		t.Errorf("%+v", m)
	}

	b.click("article button", "Supersede")
	b.fill("dialog textarea", "We never retry")
	s.Run("edit", id, "We retry six times")
	b.click("dialog .primary", "Supersede")
	b.see("dialog .choice", "YoursWe never retry")
	b.see("dialog .choice", "Saved meanwhileWe retry six times")
	b.click("dialog .primary", "Supersede") // with no side chosen
	b.see("dialog input:invalid", "")
	if m := browserGet(s, id); m.Status != "active" {
		t.Errorf("%+v", m)
	}
}

func TestBrowserRefusesToSubmitWhatWasNeverShown(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	id := s.Add("Harmless")
	b := browserOpen(t, s)
	b.click(".card button", "Submit")
	b.see("dialog", "Harmless")
	s.Run("edit", id, "--command", "git push")
	b.click("dialog .primary", "Submit")
	b.see("dialog .batch", "asks beforegit push")
	if files := s.Git("ls-files", ".memex"); files != "" {
		t.Errorf("committed %s", files)
	}
	b.confirm("Submit")

	s.Run("supersede", id, "The successor")
	b.visit("inbox")
	b.click(browserColumn("draft")+" button", "Submit")
	b.see("dialog", "retires: Harmless")
	s.Run("edit", id, "Never shown")
	b.click("dialog .primary", "Submit")
	b.see("dialog", "retires: Never shown")
	if m := browserGet(s, id); m.Status != "active" {
		t.Errorf("%+v", m)
	}
}

func TestBrowserShowsTheCodeThenAndNow(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	commit := func(code, subject string) {
		s.Write("pay/retry.go", "package pay\n\n"+code+"\n")
		s.Write("pay/wait.go", "package pay\n\n// "+subject+"\n")
		s.Git("add", "-A")
		s.Git("commit", "-q", "-m", subject)
	}
	commit("const maxAttempts = 3", "Retry")
	high := s.Add("`maxAttempts` bounds the retries", "--anchor", "pay/retry.go")
	low := s.Add("Waiting is documented", "--anchor", "pay/wait.go")
	commit("const budget = 5", "Use a budget")
	b := browserOpen(t, s)

	b.visit("attention")
	b.see("section:first-of-type "+browserCard(high), "high doubt")
	b.see(browserCard(high)+" .quote", "maxAttempts")
	b.see(".patch del", "const maxAttempts = 3")
	b.see(".patch ins", "const budget = 5")
	b.see(".patches", "Use a budget")

	b.click(browserCard(low)+" summary", "What changed")
	b.see(browserCard(low)+" .patch ins", "Use a budget")
	s.Write("pay/wait.go", "package pay\n\n// Never shown\n")
	b.click(browserCard(low)+" button", "Still true")
	b.see("dialog", "changed meanwhile")
	b.see("dialog .patch ins", "Never shown")
	if m := browserGet(s, low); m.Stale == "" {
		t.Error("code that nobody saw was taken")
	}
	b.confirm("Still true")

	b.click(browserCard(high)+" button", "Edit")
	b.fill("dialog textarea", "`budget` bounds the retries")
	b.confirm("Save")
	b.see(".empty", "Nothing needs you")
}

func TestBrowserKeepsTheSidesThatWereTicked(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	commit := func(text string) {
		for _, id := range []string{"one", "two", "three"} {
			s.Write(".memex/memories/"+id+".yaml", "content: "+text+" "+id+"\n")
		}
		s.Git("add", "-A")
		s.Git("commit", "-q", "-m", "Change")
	}
	commit("Do not deploy")
	s.Git("switch", "-q", "-c", "colleague")
	commit("Do deploy")
	s.Git("switch", "-q", "-")
	commit("Do not ever deploy")
	s.Exec("git", "merge", "colleague")
	b := browserOpen(t, s)
	b.visit("attention")

	b.see(".choice del", "not")
	for i := range 3 {
		b.click(fmt.Sprintf("li:nth-child(%d) .choice", i+1), "Theirs")
	}
	b.doubleClick("li:first-child button", "Resolve")
	b.count("main form", 2)
	b.count("[value=theirs]:checked", 2)
	b.gone("dialog")

	s.Write(".memex/memories/three.yaml", s.Read(".memex/memories/three.yaml")+"tags: [typed]\n")
	b.click("button", "Resolve")
	b.see("dialog .problem", "if you have edited the file")
	b.click("dialog button", "Close")
	b.count("[value=theirs]:checked", 1)

	s.Git("reset", "-q", "--hard")
	s.Git("switch", "-q", "colleague")
	commit("Always deploy")
	s.Git("switch", "-q", "-")
	s.Exec("git", "merge", "colleague")
	b.click("form:has(:checked) button", "Resolve")
	b.see("dialog .problem", "has changed since it was shown")
	b.see(".choice", "Always")
	b.gone("main :checked")
	if left := s.Git("diff", "--name-only", "--diff-filter=U"); len(strings.Fields(left)) != 3 {
		t.Errorf("in conflict: %s", left)
	}
}

func TestBrowserOffersTheRivalOfAnExpiredValue(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	until := time.Now().AddDate(1, 0, 0).UTC().Truncate(time.Second)
	for _, claim := range []string{fmt.Sprintf(`"value":"Lisbon","valid_until_ms":%d`, until.UnixMilli()), `"value":"Toronto"`} {
		s.Input(`{"entity":"user","attribute":"city",`+claim+`,"kind":"fact","operation":"assert",`+
			`"source":{"id":"`+fmt.Sprint(len(claim))+`","text":"I moved","occurred_at_ms":1700000000000}}`).Try("fact", "apply", "-")
	}
	var slots struct{ Memories []struct{ Path string } }
	s.JSON(&slots, "list", "--scope", "personal", "--include", "all")
	path := slots.Memories[0].Path
	s.Write(path, strings.Replace(s.Read(path), until.Format(time.DateOnly), "2024-01-01", 1))

	b := browserOpen(t, s)
	b.visit("attention")
	b.see(".choice:has(:disabled)", "Lisbon")
	b.click(".choice", "Toronto")
	b.doubleClick("button", "Keep this value")
	b.see(".empty", "Nothing needs you")
	b.gone("dialog")
	if profile := s.Run("fact", "profile"); !strings.Contains(profile, "Toronto") {
		t.Error(profile)
	}
}

func TestBrowserEditsAScopeAndAGuard(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	s.Write("pay/retry_test.go", "package pay\n\nfunc wait() { time.Sleep(5) }\n")
	s.Write("pay/retry.go", "package pay\n\nfunc pause() { time.Sleep(9) }\n")
	id := s.Add("Tests never sleep")
	b := browserOpen(t, s)
	b.visit("memory/" + id)

	b.click("article button", "Edit")
	b.click("dialog summary", "Where it applies")
	b.fill("dialog [name=applies_to]", "*_test.go")
	b.see("dialog .matches", "pay/retry_test.go")
	b.click("dialog summary", "Guard")
	b.fill("dialog [name=forbid]", `time\.Sleep(`)
	b.see("dialog .reach .problem", "forbid")
	b.fill("dialog [name=forbid]", `time\.Sleep`)
	b.see("dialog .matches", "pay/retry_test.go:3 func wait()")
	b.confirm("Save")
	b.see("main .scope", `forbidstime\.Sleep`)
	b.see("main .reach", "matches 1 line today")
	if m := browserGet(s, id); m.Guard.Forbid != `time\.Sleep` || !slices.Equal(m.AppliesTo, []string{"*_test.go"}) {
		t.Errorf("%+v", m)
	}
}

func TestBrowserMarksFollowedMemoriesAndOffersNoChange(t *testing.T) {
	t.Parallel()
	platform := sandbox.NewRepo(t)
	platform.Write(".memex/memories/logs.yaml", "content: Logs are JSON\nreview_state: published\n")
	platform.Git("add", "-A")
	platform.Git("commit", "-q", "-m", "Rules")
	s := sandbox.NewRepo(t)
	s.Run("follow", platform.Path("."), "--name", "platform")
	b := browserOpen(t, s)
	b.visit("search?q=logs")
	b.see(".card .badge", "followed from platform")
	b.click(".card a", "Logs")
	b.see("article .badge", "followed from platform")
	b.gone("article button")
}
