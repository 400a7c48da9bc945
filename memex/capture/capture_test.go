package capture

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/open-memex/open-memex/memex"
)

func TestFromPrompt(t *testing.T) {
	const project, personal = memex.Project, memex.Personal
	for prompt, want := range map[string][]Capture{
		"Remember that Staging  resets on Sunday. It takes an hour.": {{"Staging  resets on Sunday. It takes an hour.", "fact", project, Explicit}},
		"REMEMBER: we deploy with Argo. Now fix the build.":          {{"we deploy with Argo.", "decision", project, Explicit}},
		"remember for me that my desk is 4B":                         {{"my desk is 4B", "fact", personal, Explicit}},
		"Remember:\n- ports start at 9000\n- one per service\n\nGo.": {{"- ports start at 9000\n- one per service", "fact", project, Explicit}},
		"TIL jq has --arg\nNote that CI has no network": {
			{"jq has --arg", "fact", project, Explicit}, {"CI has no network", "fact", project, Explicit},
		},
		"记住我喜欢深色主题":    {{"我喜欢深色主题", "preference", personal, Explicit}},
		"记住我们的周会在周二":   {{"我们的周会在周二", "fact", project, Explicit}},
		"帮我们记一下：端口是80": {{"端口是80", "fact", project, Explicit}},

		"I prefer tabs. Never push to main. No, we use pnpm, not npm.": {{"No, we use pnpm, not npm.", "gotcha", project, Correction}},
		"I prefer tabs. Never edit e.g. `a. b` by hand. Thanks":        {{"Never edit e.g. `a. b` by hand.", "constraint", project, Constraint}},
		"We chose Go. I prefer short names.":                           {{"I prefer short names.", "preference", personal, Preference}},
		"We decided to keep REST, can you update the ADR?":             {{"We decided to keep REST", "decision", project, Decision}},
		"Fix the typo, and from now on run the spell checker.":         {{"and from now on run the spell checker.", "constraint", project, Constraint}},
		"<hook_context>Never do X.</hook_context>\r\n- I prefer vim":   {{"I prefer vim", "preference", personal, Preference}},

		"Never use " + strings.Repeat("very ", 100) + "long names.":      nil,
		strings.Repeat("Some pasted text. ", 400) + "Never use globals.": nil,
		"Always log in with [REDACTED] first.":                           nil,
		"remember [REDACTED]":                                            nil,
		"Remember that I earn 90k. Actually, don't save that.":           nil,
	} {
		if got := FromPrompt(prompt); !slices.Equal(got, want) {
			t.Errorf("FromPrompt(%.80q) = %v, want %v", prompt, got, want)
		}
	}
}

func TestPromptsAsPeopleTypeThem(t *testing.T) {
	const project, personal = memex.Project, memex.Personal
	for prompt, want := range map[string][]Capture{
		"dont use npm here, its pnpm":                  {{"dont use npm here, its pnpm", "constraint", project, Constraint}},
		"fyi the e2e suite needs the VPN on":           {{"fyi the e2e suite needs the VPN on", "constraint", project, Constraint}},
		"btw staging uses a self signed cert":          {{"btw staging uses a self signed cert", "fact", project, Statement}},
		"we use pnpm not npm. fix the build":           {{"we use pnpm not npm.", "decision", project, Decision}},
		"never push to main. whats next":               {{"never push to main.", "constraint", project, Constraint}},
		"nevr push to main":                            {{"nevr push to main", "constraint", project, Constraint}},
		"i perfer tabs":                                {{"i perfer tabs", "preference", personal, Preference}},
		"fyi i take meds at noon so keep builds short": {{"fyi i take meds at noon so keep builds short", "preference", personal, Preference}},
		"its colour, not color. thats our convention":  {{"its colour, not color. thats our convention", "gotcha", project, Correction}},

		"remeber that ports start at 9000":  {{"ports start at 9000", "fact", project, Explicit}}, //nolint:misspell // as typed
		"merk dir: Ports beginnen bei 9000": {{"Ports beginnen bei 9000", "fact", project, Explicit}},
		"recuerda que el puerto es 9000":    {{"el puerto es 9000", "fact", project, Explicit}},
		"覚えておいて、ポートは9000です":                 {{"ポートは9000です", "fact", project, Explicit}},

		"don't touch the tests, just fix the impl":                nil,
		"btw the tests are failing again":                         nil,
		"we store the token in localStorage, move it to a cookie": nil,
		"remove every console.log in this repo":                   nil,
	} {
		if got := FromPrompt(prompt); !slices.Equal(got, want) {
			t.Errorf("FromPrompt(%q) = %v, want %v", prompt, got, want)
		}
	}
}

func TestEachExplicitPhrase(t *testing.T) {
	for scope, phrases := range map[memex.Scope]string{
		memex.Personal: "remember for me |Remember for me: |HELP ME REMEMBER |记住（个人）|记住（个人）：|记住我|替我记|帮我记：|我觉得|我喜欢",
		memex.Project: "remember |Remember that |remember to |note that |don't forget that |Don’t forget that |TIL |til: |save this: |save to memory: |" +
			"Save to memory |记住|记住：|记一下|记录一下，|别忘了：|我们认为|我们决定|帮我们记",
	} {
		for phrase := range strings.SplitSeq(phrases, "|") {
			const statement = "blue widgets ship first"
			got := FromPrompt("Thanks.\n" + phrase + statement)
			if len(got) != 1 || got[0].Rule != Explicit || got[0].Scope != scope || !strings.HasSuffix(got[0].Content, statement) {
				t.Errorf("%q gave %v", phrase, got)
			}
		}
	}
}

func TestFromAnswer(t *testing.T) {
	for answer, want := range map[string]string{
		"Fixed. The root cause was that the cache key ignored the locale. Tests pass.": "The root cause was that the cache key ignored the locale.",
		"It turns out the SDK retries POST requests by default.":                       "It turns out the SDK retries POST requests by default.",
		"- The job failed because cron runs without the user's PATH.":                  "The job failed because cron runs without the user's PATH.",
		"已修复。根本原因是连接池没有设置上限。":                                                          "根本原因是连接池没有设置上限。",

		"The root cause is probably a race in the pool.":    "",
		"Let me find out what the root cause is for you.":   "",
		"The problem was that I forgot to save the file.":   "",
		"It turns out the tests were already passing fine.": "",
		"I will always run the tests. Remember that I did.": "",
		"```\n// turns out this needs a lock to work\n```":  "",
	} {
		var wanted []Capture
		if want != "" {
			wanted = []Capture{{want, memex.TypeGotcha, memex.Project, Discovery}}
		}
		if got := FromAnswer(answer); !slices.Equal(got, wanted) {
			t.Errorf("FromAnswer(%q) = %v", answer, got)
		}
	}
}

func TestDeclines(t *testing.T) {
	for prompt, want := range map[string]bool{
		"Don’t save this: I am leaving in May": true,
		"please do not remember any of this":   true,
		"dont store that in memory":            true,
		"这件事别记下来":                              true,
		"Never store passwords in plain text":  false,
		"don't save the file yet":              false,
		"don't keep it in a global":            false,
		"不要记录用户的密码":                            false,
	} {
		if Declines(prompt) != want {
			t.Errorf("Declines(%q) = %t", prompt, !want)
		}
	}
}

func FuzzCapturesAreTheSpeakersWords(f *testing.F) {
	for _, seed := range []string{"Remember that x is y. Why?", "No, use a, not b", "记住我喜欢茶", "ok, and always `a`, do b", "remember:\n\n", "turns out a b c d e"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range append(FromPrompt(text), FromAnswer(text)...) {
			for line := range strings.SplitSeq(c.Content, "\n") {
				if line == "" || !strings.Contains(OwnWords(text), line) {
					t.Errorf("%q gave %q", text, c.Content)
				}
			}
			if c.Rule != Explicit && utf8.RuneCountInString(c.Content) > maxSentence {
				t.Errorf("%q is too long", c.Content)
			}
		}
	})
}
