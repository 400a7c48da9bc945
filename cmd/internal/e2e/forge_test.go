package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/fakegithub"
	"github.com/open-memex/open-memex/cmd/internal/hook"
	"github.com/open-memex/open-memex/cmd/internal/sandbox"
	"github.com/open-memex/open-memex/cmd/internal/sandbox/long"
)

// forgeSite is a repository on a forge, and what Bob does on its web pages.
type forgeSite interface {
	// user returns a shell with a user's token, and the address that they clone.
	user(s sandbox.Shell, login string) (sandbox.Shell, string)
	review(number int, approve bool)
	comment(number int, path, body string)
	merge(number int, method string)
	abandon(number int)
	description(number int) string
}

// standIn serves GitHub's API or GitLab's.
type standIn struct {
	t   *testing.T
	hub *fakegithub.Hub
	env []string
}

func newStandIn(t *testing.T, gitLab bool) standIn {
	t.Helper()
	s := sandbox.New(t)
	hub, err := fakegithub.Start(s.Path("../forge"), s.Env)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(hub.Close)
	if gitLab {
		return standIn{t, hub, hub.GitLabEnv()}
	}
	return standIn{t, hub, hub.Env()}
}

func (f standIn) must(err error) {
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f standIn) user(s sandbox.Shell, _ string) (sandbox.Shell, string) {
	return s.With(f.env...), f.hub.Remote(fakegithub.Owner)
}

func (f standIn) review(number int, approve bool) {
	f.must(f.hub.Review(number, "bob", map[bool]string{true: "APPROVED", false: "CHANGES_REQUESTED"}[approve], "Say why"))
}

func (f standIn) comment(number int, path, body string) {
	f.must(f.hub.Comment(number, "bob", path, body))
}
func (f standIn) merge(number int, method string) { f.must(f.hub.Merge(number, method, "bob")) }
func (f standIn) abandon(number int)              { f.must(f.hub.Abandon(number)) }

func (f standIn) description(number int) string {
	body, err := f.hub.Description(number)
	f.must(err)
	return body
}

func TestForgeContractWithStandIns(t *testing.T) {
	for name, gitLab := range map[string]bool{"github": false, "gitlab": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			forgeContract(t, func(t *testing.T) forgeSite { return newStandIn(t, gitLab) })
		})
	}
}

// forgeTeam is Ann, who writes memories, and Bob.
type forgeTeam struct {
	t        *testing.T
	site     forgeSite
	ann, bob sandbox.Shell
}

func newForgeTeam(t *testing.T, site forgeSite, setUp ...string) forgeTeam {
	t.Helper()
	t.Parallel()
	ann, url := site.user(sandbox.NewRepo(t), "ann")
	ann.Git("remote", "add", "origin", url)
	ann.Write("pay/retry.go", "package pay\n")
	if len(setUp) > 0 {
		ann.Run(setUp...)
	}
	ann.Git("add", ".")
	ann.Git("commit", "-qm", "Begin")
	ann.Git("push", "-qfu", "origin", "main")
	ann.Git("remote", "set-head", "origin", "main")
	bob, url := site.user(sandbox.New(t), "bob")
	bob.Git("clone", "-q", url, ".")
	return forgeTeam{t, site, ann, bob}
}

type pullResult struct {
	Branch, Commit string
	Next           []string
	PullRequest    struct{ Number int } `json:"pull_request"`
}

func (f forgeTeam) propose() (result pullResult) {
	f.t.Helper()
	f.ann.JSON(&result, "submit", "--pr")
	return result
}

func forgeContract(t *testing.T, newSite func(*testing.T) forgeSite) {
	t.Run("merging is publishing", func(t *testing.T) { newForgeTeam(t, newSite(t), "init", "--team").mergingIsPublishing() })
	for _, method := range []string{"merge", "squash", "rebase"} {
		t.Run("the ladder after a "+method, func(t *testing.T) {
			long.Only(t)
			newForgeTeam(t, newSite(t)).ladder(method)
		})
	}
	t.Run("a closed pull request", func(t *testing.T) { newForgeTeam(t, newSite(t)).turnedDown() })
}

func (f forgeTeam) mergingIsPublishing() {
	t, ann := f.t, f.ann
	ann.Git("switch", "-qc", "feature")
	ann.Git("commit", "-qm", "Unrelated work", "--allow-empty")
	ann.Write("staged.txt", "x")
	ann.Git("add", "staged.txt")
	ann.Write("pay/retry.go", "package pay // dirty\n")
	var ids []string
	for i := range 10 {
		ids = append(ids, ann.Add(fmt.Sprintf("Ledger rule %d holds for @bob and fixes #1", i), "--applies-to", "books/**", "--forbid", "float"))
	}
	checkout := func() string { return ann.Git("status", "--porcelain=v2", "--branch") }
	before := checkout()
	first := f.propose()
	if first.PullRequest.Number != 1 || checkout() != before {
		t.Fatalf("%+v left\n%s\nof\n%s", first, checkout(), before)
	}
	sessionsHas(t, f.site.description(1), "> Ledger rule 9 holds for `@bob` and fixes `#1`", "Applies to: `books/**`", "match: `float`")
	sessionsHas(t, ann.Git("log", "--format=%s", "origin/"+first.Branch), "Add 10 memories", "!Unrelated")
	sessionsHas(t, ann.Run("search", "ledger", "--json"), `"waiting_on": "`+first.Branch)

	f.site.review(1, false)
	sessionsHas(t, ann.Run("pr-status"), "bob requests changes")
	ann.Run("edit", ids[0], "Ledger entries are never changed, since auditors read them")
	ann.Run("forget", ids[1], "--yes")
	if again := f.propose(); again.PullRequest.Number != 1 || again.Commit == "" || f.propose().Commit != "" {
		t.Errorf("want one more commit in the same pull request: %+v", again)
	}
	sessionsHas(t, f.site.description(1), "since auditors", "rule 2", "!rule 1", "!rule 0")

	f.site.review(1, true)
	f.site.merge(1, "squash")
	f.bob.Git("pull", "-q")
	heard := sessionsChat{t, f.bob, "s"}.try(hook.Request{Event: "tool", Action: "write", Path: "books/ledger.go", Text: "float"}).Context
	sessionsHas(t, heard, "breaks a rule", "!proposed", "!draft")
	sessionsHas(t, f.bob.Run("list", "--state", "published", "--json"), `"total": 9`)
	ann.Git("fetch", "-q")
	sessionsHas(t, ann.Run("list", "--json"), "!waiting_on")
}

func (f forgeTeam) ladder(method string) {
	t, ann := f.t, f.ann
	id := ann.Add("Amounts are cents")
	branch := f.propose().Branch
	ann.Git("switch", "-q", branch)
	f.site.review(1, true)
	sessionsHas(t, ann.Run("pr-status"), "proposed → approved")
	ann.Run("edit", id, "Amounts are integer cents")
	ann.Run("submit", id)
	ann.Run("push")
	await(t, func() bool { return !strings.Contains(ann.Run("pr-status"), "→ approved") }, "an approval of the old text to lapse")
	f.site.review(1, true)
	f.site.merge(1, method)
	f.bob.Git("pull", "-q")
	sessionsHas(t, f.bob.Run("pr-status", "--apply", "--commit"), "proposed → published: merged in #1, reviewed by bob")
}

// await gives a real forge the moment that it needs to learn of a push.
func await(t *testing.T, holds func() bool, what string) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain for", what)
		}
	}
}

func (f forgeTeam) turnedDown() {
	t, ann := f.t, f.ann
	for number, text := range []string{"Amounts are floats", "Times are local"} {
		id := ann.Add(text)
		if got := f.propose().PullRequest.Number; got != number+1 {
			t.Fatalf("%s went into #%d", text, got)
		}
		f.site.comment(number+1, ".memex/memories/"+id+".yaml", "Please always name the reason behind a rule, token ghp_"+strings.Repeat("aB3x", 9))
		f.site.abandon(number + 1)
	}
	sessionsHas(t, ann.Run("pr-status", "--apply"), "proposed → rejected: #1 was closed")
	sessionsHas(t, ann.Run("list"), "!floats", "!local")
	sessionsHas(t, ann.Run("learn"), "Said in 2 pull requests", "name the reason", "!aB3x")
}

func TestAFailedProposalLosesNothing(t *testing.T) {
	site := newStandIn(t, false)
	f := newForgeTeam(t, site)
	id := f.ann.Add("Amounts are cents")
	refusal := filepath.Join(site.hub.Remote(fakegithub.Owner), "hooks", "pre-receive")
	teamHook(t, filepath.Dir(refusal), "pre-receive", "echo not today; exit 1")
	sessionsHas(t, f.ann.Try("submit", "--pr").Stderr, "not today", "still in the outbox")
	sessionsHas(t, f.ann.Run("sync-status"), id)
	site.must(os.Remove(refusal))

	sessionsHas(t, f.ann.With("GH_TOKEN=wrong").Try("submit", "--pr").Stderr, "is pushed, and nothing is lost")
	var manual pullResult
	f.ann.With("GH_TOKEN=", "GITHUB_API_URL=").JSON(&manual, "submit", "--pr")
	if opened := f.propose(); len(manual.Next) != 1 || opened.PullRequest.Number != 1 || opened.Branch != manual.Branch {
		t.Errorf("%+v, then %+v", manual, opened)
	}
}

func TestAProposalRetiresWhatItReplaces(t *testing.T) {
	f := newForgeTeam(t, newStandIn(t, false), "config", "set", "commit_prefix", "docs:")
	old := f.ann.Add("Amounts are floats")
	f.ann.Run("submit", old)
	f.ann.Git("push", "-q")
	f.ann.Run("supersede", old, "Amounts are cents")
	branch := f.propose().Branch
	sessionsHas(t, f.site.description(1), "Replace", "In place of:\n\n> Amounts are floats")
	sessionsHas(t, f.ann.Git("show", "origin/"+branch), "docs: Replace memory", "+status: superseded")
	sessionsHas(t, f.ann.Git("log", "--format=%s", "main"), "docs: Add memory")
}

func TestASecondPRStatusAsksLittle(t *testing.T) {
	site := newStandIn(t, false)
	f := newForgeTeam(t, site)
	asksLittle := func() {
		t.Helper()
		first := f.ann.Run("pr-status")
		site.hub.Requests()
		if second, asked := f.ann.Run("pr-status"), site.hub.Requests(); second != first || len(asked) > 3 {
			t.Errorf("asked %q, and said\n%s\nafter\n%s", asked, second, first)
		}
	}
	f.ann = f.ann.With("GIT_COMMITTER_DATE=2026-01-05T10:00:00Z")
	for i := range 5 {
		f.ann.Run("submit", f.ann.Add(fmt.Sprint("Rule ", i)))
	}
	f.ann.Git("push", "-q")
	asksLittle()
	f.ann.Add("Amounts are cents")
	f.ann.Git("switch", "-q", f.propose().Branch)
	site.review(1, true)
	asksLittle()
}
