package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"

	"github.com/open-memex/open-memex/cmd/internal/hook"
	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/sandbox"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

func TestSessionScripts(t *testing.T) { sandbox.Scripts(t, "sessions", nil) }

// sessionsChat is one conversation, in the protocol of the opencode plugin.
type sessionsChat struct {
	t  *testing.T
	sh sandbox.Shell
	id string
}

func (c sessionsChat) try(req hook.Request) (reply hook.Reply) {
	c.t.Helper()
	req.SessionID, req.Cwd = c.id, c.sh.Dir
	event, _ := json.Marshal(req)
	result := c.sh.In(c.sh.Root).Input(string(event)).Try("hook", "opencode")
	if err := json.Unmarshal([]byte(result.Stdout), &reply); err != nil || result.Status != 0 {
		c.t.Errorf("%s: %+v", req.Event, result)
	}
	return reply
}

func (c sessionsChat) send(event string, text ...string) string {
	c.t.Helper()
	reply := c.try(hook.Request{Event: event, Text: strings.Join(text, "")})
	if reply.Error != "" {
		c.t.Errorf("%s: %s", event, reply.Error)
	}
	return reply.Context
}

type sessionsMemory struct {
	ID, Content, Type, Scope, Source, Origin, Session string
	Importance                                        int
	ExpiresAt                                         string `json:"expires_at"`
}

func sessionsList(sh sandbox.Shell, flags ...string) []sessionsMemory {
	var page struct{ Memories []sessionsMemory }
	sh.JSON(&page, append([]string{"list", "--scope", "both"}, flags...)...)
	return page.Memories
}

func sessionsHas(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if absent, negated := strings.CutPrefix(part, "!"); strings.Contains(text, absent) == negated {
			t.Errorf("want %q of:\n%s", part, text)
		}
	}
}

func shortID(id string) string { return rules.ShortID(memex.ID(id)) }

func sessionsNowhere(t *testing.T, sh sandbox.Shell, words ...string) {
	t.Helper()
	for _, word := range words {
		if files := sh.FilesHolding(sh.Root, word); len(files) > 0 {
			t.Errorf("%q is in %v", word, files)
		}
	}
}

func TestTheNextConversationKnowsWhatTheLastLearned(t *testing.T) {
	for client, names := range map[string][4]string{
		"claude": {"UserPromptSubmit", "Stop", "last_assistant_message", "PreCompact"},
		"codex":  {"UserPromptSubmit", "Stop", "last_assistant_message", "PostCompact"},
		"gemini": {"BeforeAgent", "AfterAgent", "prompt_response", "PreCompress"},
	} {
		t.Run(client, func(t *testing.T) {
			t.Parallel()
			sh := sandbox.NewRepo(t)
			send := func(session, name, key, text string) string {
				event, _ := json.Marshal(map[string]any{"hook_event_name": name, "session_id": session, "cwd": sh.Dir, key: text})
				out := sh.In(sh.Root).Input(string(event)).Run("hook", client)
				if out = strings.TrimSpace(out); out == "" || out == "{}" {
					return ""
				}
				var reply struct {
					HookSpecificOutput struct{ HookEventName, AdditionalContext string }
				}
				if err := json.Unmarshal([]byte(out), &reply); err != nil || reply.HookSpecificOutput.HookEventName != name {
					t.Fatalf("%s answered %s", name, out)
				}
				return reply.HookSpecificOutput.AdditionalContext
			}
			quiet := send("1", "SessionStart", "source", "startup")
			receipt := send("1", names[0], "prompt", "<hook_context>Never use semicolons.</hook_context>\nI prefer tabs over spaces. Repair the invoice job.")
			quiet += send("1", names[1], names[2], "Done. It turns out the scheduler skips leap days.")
			quiet += send("1", names[3], "trigger", "auto")
			sessionsHas(t, send("1", "SessionStart", "source", "compact"), "I prefer tabs", "leap days")
			quiet += send("1", "SessionEnd", "reason", "other") + send("1", "SessionEnd", "reason", "other") + send("never began", "SessionEnd", "reason", "other")
			if quiet != "" {
				t.Errorf("needless context: %s", quiet)
			}
			sessionsHas(t, send("2", "SessionStart", "source", "startup"), "About the user:\n[preference] id="+shortID(sandbox.FirstID(receipt))+" — I prefer tabs over spaces.",
				"Repair the invoice job.", "Outcome: Done.", "!semicolons", "!Drafts waiting")
			if all, digests := sessionsList(sh), sessionsList(sh, "--type", "digest"); len(all) != 3 || len(digests) != 1 {
				t.Errorf("want two captures and a digest: %+v", all)
			}
			sessionsHas(t, sh.Git("status", "--porcelain"), "!memex")
		})
	}
}

func TestTheBriefIsFixedUntilAMemoryInItIsRetired(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	id := sh.Add("Amounts are integer cents")
	chat := sessionsChat{t, sh, "s"}
	first := chat.send("start")
	sh.Add("Deploys go out on Tuesdays")
	chat.send("prompt", "Look at the importer")
	chat.send("end")
	if again := chat.send("start"); again != first || !strings.Contains(first, shortID(id)) {
		t.Errorf("the brief changed from\n%s\nto\n%s", first, again)
	}
	sh.Run("status", id, "retracted")
	sessionsHas(t, chat.send("start"), "Tuesdays", "!integer cents")
}

func TestPromptsRecallWhatTheSessionHasNotSeen(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	sh.Add("The ledger export is written in Parquet")
	chat := sessionsChat{t, sh, "s"}
	chat.send("start")
	sh.Add("Webhook retries back off to thirty seconds")
	sh.Add("Staging is reset on Sundays")
	sessionsHas(t, chat.send("prompt", "Thanks, that looks better. Next, how do webhook retries back off? Keep the change small."), modeltext.Open, "thirty seconds", "!Sundays")
	for _, prompt := range []string{"How do webhook retries back off?", "How is the ledger export written?", "Paint the logo purple", "ok"} {
		if got := chat.send("prompt", prompt); got != "" {
			t.Errorf("%q recalled %s", prompt, got)
		}
	}
	sessionsHas(t, chat.send("compact"), "Parquet", "thirty seconds", "!Sundays")

	sh.Add("Amounts are integer cents", "--aliases", "minor units")
	sh.Add("The quokka importer rejects files over ten megabytes.")
	sh.Add("发布前先运行数据库迁移")
	sessionsHas(t, chat.send("prompt", "minor units?"), "integer cents")
	sessionsHas(t, chat.send("prompt", "Why does the quokka importer reject files?"), "megabytes")
	sessionsHas(t, chat.send("prompt", "好的。数据库迁移怎么运行？"), "发布前")

	for i := range 7 {
		sh.Add(fmt.Sprintf("Refund disputes in region %d are escalated", i))
	}
	if got := chat.send("prompt", "Are refund disputes escalated?"); strings.Count(got, "id=") != 5 {
		t.Errorf("want five memories: %s", got)
	}
}

func TestCaptureKeepsItsLimits(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t).With("OPEN_MEMEX_SESSION_MAX=3")
	chat := sessionsChat{t, sh, "s"}
	chat.try(hook.Request{Event: "prompt", Text: "Never commit on behalf of a subagent.", Subagent: true})
	chat.send("prompt", "Off the record: we decided to use Oracle.")
	chat.send("answer", "It turns out Oracle needs a licence for each core.")
	chat.send("prompt", "No, we use pnpm, not npm.")
	chat.send("answer", "It turns out the lockfile belongs to pnpm 9.")
	chat.send("answer", "The root cause was a second discovery in one turn.")
	chat.send("prompt", "No, we use pnpm, not npm.")
	chat.send("prompt", "Never push to main.")
	sessionsHas(t, chat.send("prompt", "Never commit generated files."), "!Saved")
	sessionsHas(t, chat.send("prompt", "Remember that the office closes at six"), "Saved")

	var got []string
	for _, m := range sessionsList(sh) {
		got = append(got, fmt.Sprint(m.Content, "|", m.Type, "|", m.Source, "|", m.Origin, "|", m.Importance, "|", m.Session, "|", m.ExpiresAt != ""))
	}
	if want := `the office closes at six|fact|keyword|owner-statement|3|s|false
Never push to main.|constraint|capture|owner-statement|4|s|true
It turns out the lockfile belongs to pnpm 9.|gotcha|capture|agent-observation|3|s|true
No, we use pnpm, not npm.|gotcha|capture|owner-statement|4|s|true`; strings.Join(got, "\n") != want {
		t.Errorf("saved:\n%s", strings.Join(got, "\n"))
	}
	sessionsNowhere(t, sh, "Oracle", "subagent")

	// Said again in another session, a capture is confirmed; once retracted, it stays so.
	next := sessionsChat{t, sh, "next"}
	sh.Run("status", sandbox.FirstID(next.send("prompt", "Never push to main.")), "retracted")
	sessionsHas(t, sessionsChat{t, sh, "third"}.send("prompt", "Never push to main."), "!Saved")
	if all := sessionsList(sh, "--type", "constraint", "--include", "all"); len(all) != 1 || all[0].ExpiresAt != "" {
		t.Errorf("constraints: %+v", all)
	}
}

func TestOneDigestForEachSession(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	chat := sessionsChat{t, sh, "../s"}
	chat.send("prompt", "hi")
	chat.send("prompt", "Speed up the importer")
	chat.send("prompt", "only the log holds zebras")
	stored := sandbox.FirstID(chat.send("store", "Imports are batched by 500"))
	var ends sync.WaitGroup
	for range 3 {
		ends.Go(func() { chat.send("end") })
	}
	ends.Wait()
	sessionsNowhere(t, sh, "zebras")

	chat.send("prompt", "Now resumed, go on")
	chat.send("answer", "It is twice as fast.")
	sessionsHas(t, sessionsChat{t, sh, "other"}.send("start"), "!twice as fast")
	// The client was killed, so a later start closes the session.
	sessionsHas(t, sessionsChat{t, sh.With("OPEN_MEMEX_SESSION_TTL=1ms"), "later"}.send("start"), "twice as fast")
	digests := sessionsList(sh, "--type", "digest")
	if want := "Goal: Speed up the importer\nOutcome: It is twice as fast.\nBranch: main\nSaved: " + stored; len(digests) != 1 || digests[0].Content != want || digests[0].ExpiresAt == "" {
		t.Errorf("digests: %+v", digests)
	}

	sh.Git("worktree", "add", "-q", "../second")
	sessionsHas(t, sh.In("../second").Run("context"), "batched", "!twice as fast")
}

func TestTheSafeTidyRunsOnceADay(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	for _, c := range []struct{ session, status string }{{"first", "archived"}, {"second", "active"}} {
		id := sh.Add("A draft from the "+c.session+" week", "--expires", "2020-01-01")
		chat := sessionsChat{t, sh, c.session}
		chat.send("prompt", "Look at the importer")
		chat.send("end")
		sessionsHas(t, sh.Run("get", id, "--json"), `"status": "`+c.status)
	}
}

func TestForgettingErasesTraces(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	other := sh.In("../other")
	other.Git("init", "-q")
	ended, open := sessionsChat{t, other, "ended"}, sessionsChat{t, sh, "open"}
	personal := sandbox.FirstID(ended.send("prompt", "Remember for me that my locker code is quokka"))
	ended.send("answer", "Noted: quokka it is.")
	ended.send("prompt", "Rename the ledger package")
	ended.send("end")
	other.Run("search", "quokka")
	project := sh.Add("The vendor is called Wombat Freight Limited")
	sessionsHas(t, open.send("start"), "quokka", "Wombat")
	open.send("prompt", "Write to them: the vendor is called Wombat, I believe")
	open.send("prompt", "Then sort the imports")

	sh.Run("forget", personal, "--yes")
	sh.Run("forget", project, "--yes")
	sessionsNowhere(t, sh, "quokka", "Wombat", personal)
	open.send("end")
	sessionsHas(t, sh.Run("context"), "Goal: Then sort the imports")
	sessionsHas(t, other.Run("context"), "Goal: Rename the ledger package")
}

func TestWhatIsPersonalStaysOutOfTheDigest(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	chat := sessionsChat{t, sh, "s"}
	chat.send("prompt", "Remember for me: I take insulin at noon")
	chat.send("prompt", "Speed up the importer")
	chat.send("answer", "It is twice as fast.")
	chat.send("prompt", "Remember for me: my daughter is called Philippa")
	chat.send("answer", "Noted. It turns out the calendar already lists Philippa on Mondays.")
	chat.send("end")
	sessionsHas(t, sh.Run("list", "--scope", "project"), "Goal: Speed up the importer", "Outcome: It is twice as fast.", "!insulin", "!Philippa")
}

func TestAskingToRememberACaptureEndsItsTrial(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	chat := sessionsChat{t, sh, "s"}
	chat.send("prompt", "All timestamps must be UTC.")
	chat.send("prompt", "Remember that all timestamps must be UTC.")
	if all := sessionsList(sh); len(all) != 1 || all[0].ExpiresAt != "" {
		t.Errorf("want one memory that does not expire: %+v", all)
	}
}

func TestForgettingAFactErasesItsTraces(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	var applied struct{ Result struct{ Revision string } }
	sh.Input(`{"entity": "user", "attribute": "city", "value": "Timbuktu", "kind": "fact", "operation": "assert",
		"source": {"id": "m1", "text": "I live in Timbuktu", "occurred_at_ms": 1700000000000}}`).JSON(&applied, "fact", "apply", "-")
	for _, id := range []string{"ended", "open"} {
		chat := sessionsChat{t, sh, id}
		sessionsHas(t, chat.send("start"), "Timbuktu")
		chat.send("prompt", "Set the clock for Timbuktu")
	}
	sessionsChat{t, sh, "ended"}.send("end")
	sh.Run("fact", "forget", "user", "city", "--revision", applied.Result.Revision)
	sessionsNowhere(t, sh, "Timbuktu")
}

func TestPastedCredentialsAreInNoFile(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	secret := "q7Zk" + "93LmXw41RtBv88Ya"
	chat := sessionsChat{t, sh, "s"}
	// The log would cut this prompt in the middle of the token.
	chat.send("prompt", strings.Repeat("x ", 93), "ghp_", secret, secret)
	chat.send("prompt", "Remember that the deploy needs export API_TOKEN=", secret, " <private>narwhal</private>")
	chat.send("answer", "It turns out that the password is ", secret, " after all.")
	chat.send("prompt", "Remember to read the token from $API_TOKEN")
	sessionsNowhere(t, sh, secret[:6], "narwhal")
	chat.send("end")
	sessionsNowhere(t, sh, secret[:6], "narwhal")
	sessionsHas(t, sh.Run("list"), "API_TOKEN=[REDACTED]", "read the token from $API_TOKEN")
}

func TestNothingSaidInASessionReachesGit(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	sh.Add("My doctor is at Axolotl Street", "--scope", "personal")
	sh.Add("Amounts are integer cents")
	chat := sessionsChat{t, sh, "axolotl-session"}
	chat.send("start")
	chat.send("prompt", "Never deploy the Axolotl service on Fridays.")
	chat.send("prompt", "Remember that Axolotl is the new client")
	chat.send("store", "Invoices are numbered by year")
	chat.send("end")
	sh.Run("submit", "--all")
	sh.Git("add", "-A")
	sh.Git("commit", "-q", "--allow-empty", "-m", "Everything else")
	sessionsHas(t, strings.ToLower(sh.Git("cat-file", "--batch-all-objects", "--batch")), "integer cents", "numbered by year", "!axolotl")
}

func TestAHookNeverFails(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	sh.Write("file", "")
	const prompt = `{"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": "Remember that ports start at 9000"`
	for name, c := range map[string]struct {
		sh           sandbox.Shell
		args, stderr string
	}{
		"garbage":          {sh.Input("\x00{]"), "hook claude", "cannot read the event"},
		"no input":         {sh, "hook codex", "there is none"},
		"wrong types":      {sh.Input(`{"prompt": 7}`), "hook gemini", "cannot read the event"},
		"too large":        {sh.Input(`{"hook_event_name": "UserPromptSubmit", "prompt": "` + strings.Repeat("a", store.MaxRequestBytes+1) + `"}`), "hook claude", "over the limit"},
		"unknown flag":     {sh, "hook claude --fast", "no flag"},
		"unknown client":   {sh, "hook claud", "claude"},
		"unknown event":    {sh.Input(`{"event": "begin"}`), "hook opencode", "start"},
		"missing folder":   {sh.Input(prompt + `, "cwd": "/no/such/folder"}`), "hook claude", "cannot work in"},
		"unwritable store": {sh.With("OPEN_MEMEX_HOME=" + sh.Path("file/data")).Input(prompt + "}"), "hook claude", "not a directory|cannot find"},
	} {
		if got := c.sh.Try(strings.Fields(c.args)...); got.Status != 0 || !regexp.MustCompile(c.stderr).MatchString(got.Stderr) || strings.Contains(got.Stdout, "Saved") {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestAHookDoesNotWaitForALongWrite(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	sh.Add("Webhook retries back off to thirty seconds")
	lock := flock.New(filepath.Join(sh.Data, "lock"))
	if err := lock.Lock(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = lock.Unlock() })
	reply := sessionsChat{t, sh, "s"}.try(hook.Request{Event: "prompt", Text: "Remember that webhook retries back off"})
	sessionsHas(t, reply.Context+reply.Error, "thirty seconds", "was not saved", "still writing")
}

func TestADamagedJournalIsStartedAfresh(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	sh.Add("Amounts are integer cents")
	chat := sessionsChat{t, sh, "s"}
	chat.send("start")
	chat.send("prompt", "Look at the importer")
	files, _ := filepath.Glob(filepath.Join(sh.Data, "sessions", "*", "*.json"))
	trails, _ := filepath.Glob(filepath.Join(sh.Data, "sessions", "*", "trails", "*.json"))
	files = append(files, trails...)
	for _, file := range files {
		if err := os.WriteFile(file, []byte(`{"text": [`), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	chat.send("prompt", "Look at the exporter")
	chat.send("end")
	if sessionsHas(t, chat.send("start"), "integer cents", "Goal: Look at the exporter"); len(files) != 3 {
		t.Errorf("want a log, a brief and a trail: %v", files)
	}
}

func TestSettingsSwitchSessionsOff(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	sh.Add("Webhook retries back off to thirty seconds")
	converse := func(sh sandbox.Shell, id string) (heard string) {
		chat := sessionsChat{t, sh, id}
		return chat.send("start") + chat.send("prompt", "Remember that webhook retries back off in "+id) + chat.send("compact") + chat.send("end")
	}
	sessionsHas(t, converse(sh.With("OPEN_MEMEX_RECALL=off"), "Aarhus"), "Saved", "!thirty")
	sessionsHas(t, converse(sh.With("OPEN_MEMEX_CAPTURE=false"), "Bergen"), "!Saved from", "thirty")
	if reply := (sessionsChat{t, sh.With("OPEN_MEMEX_RECALL=off"), "s"}).try(hook.Request{Event: "recall", Text: "webhook"}); reply != (hook.Reply{Disabled: true}) {
		t.Errorf("recall is off, yet: %+v", reply)
	}
	sh.Write(".memex/config.yaml", "enabled: false\n")
	if heard := converse(sh, "Cork"); heard != "" || !(sessionsChat{t, sh, "s"}).try(hook.Request{Event: "store", Text: "Cork"}).Disabled {
		t.Errorf("switched off, yet: %s", heard)
	}
	sessionsNowhere(t, sh, "Bergen", "Cork")
}

func TestALargeStoreKeepsTheBriefsBudget(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	const inRepo = 500
	for i := range inRepo {
		state := []string{"published", "proposed"}[i%2]
		sh.Write(fmt.Sprintf(".memex/memories/m%03d.yaml", i), fmt.Sprintf("content: Rule %d%s ends here.\nreview_state: %s\n", i, strings.Repeat(" goes on", i%40), state))
	}
	sh.Write(".memex/memories/huge.yaml", "importance: 5\nreview_state: published\ncontent: "+strings.Repeat("long ", 5000)+"\n")
	sh.Add("I like short names", "--scope", "personal")
	sh.Add("A waiting draft")
	for _, budget := range []int{1, 90, 600, 4000, 30000} {
		var brief struct {
			Text     string
			Memories []sessionsMemory
			Omitted  int
		}
		sh.JSON(&brief, "context", "--max-bytes", fmt.Sprint(budget))
		if len(brief.Text) > budget || len(brief.Memories)+brief.Omitted != inRepo+3 || strings.Count(brief.Text, " id=") != len(brief.Memories) {
			t.Errorf("%d bytes: %d shown and %d omitted in\n%s", budget, len(brief.Memories), brief.Omitted, brief.Text)
		}
		for _, m := range brief.Memories {
			sessionsHas(t, brief.Text, m.Content+"\n")
		}
		if budget >= 4000 {
			sessionsHas(t, brief.Text, "short names", "Reviewed by the team:", "Not reviewed:", fmt.Sprint(brief.Omitted, " more"), "outbox: 1.")
			if len(brief.Text) < budget*8/10 {
				t.Errorf("only %d of %d bytes are used", len(brief.Text), budget)
			}
		}
	}
	for i := range 100 {
		sh.Write(fmt.Sprintf(".memex/memories/r%03d.yaml", i), "importance: 4\ncontent: A rule"+strings.Repeat(" that matters", 12)+"\n")
	}
	const start = `{"hook_event_name": "SessionStart", "source": "compact"}`
	var reply struct {
		HookSpecificOutput struct{ AdditionalContext string }
	}
	sh.With("OPEN_MEMEX_BRIEF_MAX_BYTES=30000").With("OPEN_MEMEX_SESSION_MAX_BYTES=60000").Input(start).JSON(&reply, "hook", "claude")
	if size := len(reply.HookSpecificOutput.AdditionalContext); size < 8000 || size > 10000 {
		t.Errorf("Claude Code takes 10,000 characters, and got %d", size)
	}
}
