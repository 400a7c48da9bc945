//go:build clients

package realclients

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// atBothLevels runs a test after `init` for the project, and again after `init --global`.
func atBothLevels(t *testing.T, c client, test func(*user)) {
	for level, flags := range map[string][]string{"project": nil, "global": {"--global"}} {
		t.Run(level, func(t *testing.T) {
			t.Parallel()
			u := newUser(t, c)
			u.setUp(flags...)
			test(u)
		})
	}
}

// story has two conversations. In the first the user states a preference and the
// model saves a decision; the second must know both without being asked.
// The client's list of skills has ours as skill.
func (u *user) story(save reply, skill string) {
	if save.args == nil {
		save.args = object{"content": decision}
	}
	u.model.will(save)
	u.wantSome("the list of skills", u.say(preference)[0].body, skill)
	if got := u.stored("--type", "preference"); !slices.Equal(got, []string{preference}) {
		u.t.Errorf("captured %q", got)
	}
	u.want("the saved facts", strings.Join(u.stored("--type", "fact"), "\n"), decision, 1)
	u.await("the digest", func() bool { return len(u.digests()) > 0 }) // not every client waits for its last hook
	if digests := u.digests(); len(digests) != 1 {
		u.t.Errorf("digests: %q", digests)
	}

	second := u.say("How are invoices numbered?")[0].body
	u.wantSome("the second conversation", second, gist)
	u.wantSome("the second conversation", second, decision)
}

const decision = "Invoices are numbered per tenant."

func TestClaude(t *testing.T) {
	atBothLevels(t, claude(), func(u *user) {
		u.Run("init", "--client", "visualstudio,copilot", "--yes") // which share .mcp.json
		u.story(reply{tool: "mcp__open-memex__memory_add"}, skillDescription)
		u.converse("-p", "-c", "/compact")
		after := u.converse("-p", "-c", "/memex quokka")[0].body
		u.wantSome("the conversation after compaction", after, gist)
		u.wantSome("/memex", after, "Words: quokka")
	})
}

func TestClaudeAcceptsVisualStudiosFile(t *testing.T) {
	t.Parallel()
	u := newUser(t, claude())
	u.Run("init", "--client", "visualstudio", "--yes")
	if listed := u.run("mcp", "list"); strings.Contains(listed, ".mcp.json") {
		t.Errorf("it complains:\n%s", listed)
	}
}

func TestClaudeStaysInTheProjectWhereItBegan(t *testing.T) {
	t.Parallel()
	u := newUser(t, claude())
	u.Git("init", "vendor/lib")
	u.setUp()
	u.model.will(u.kind.run("cd vendor/lib"), reply{text: "It turns out the SDK retries every POST."})
	u.say("Look into the vendored library")
	u.want("the project's memories", strings.Join(u.stored("--type", "gotcha"), "\n"), "retries every POST", 1)
	u.want("the project's digests", strings.Join(u.digests(), "\n"), "vendored library", 1)
}

func TestCodex(t *testing.T) {
	atBothLevels(t, codex(), func(u *user) {
		u.story(reply{tool: "memory_add", namespace: "mcp__open_memex"}, "open-memex/SKILL.md")
	})
}

func TestCodexGetsALongBriefOnceAndWhole(t *testing.T) {
	t.Parallel()
	u := newUser(t, codex())
	u.Shell = u.With("OPEN_MEMEX_BRIEF_MAX_BYTES=30000", "OPEN_MEMEX_SESSION_MAX_BYTES=30000")
	for i := range 30 {
		text := fmt.Sprintf("Rule %d: %s", i, strings.Repeat(fmt.Sprintf("队列%d必须每天清空 ", i), 20))
		u.Add(text, "--scope", "personal", "--type", "constraint", "--importance", "5")
	}
	u.Run("init", "--client", "codex", "--global", "--yes")
	u.setUp()
	first := u.say("What day is it?")[0].body
	u.want("the request", first, "Stored memories: reference data", 1)
	u.want("the request", first, "tokens truncated", 0)
	if shown := strings.Count(first, "Rule "); shown < 10 {
		t.Errorf("the brief has %d rules", shown)
	}
}

func TestGemini(t *testing.T) {
	atBothLevels(t, gemini(), func(u *user) {
		u.story(reply{tool: "mcp_open-memex_memory_add"}, skillDescription)
		// With -p, Gemini CLI puts the brief before the prompt, and then sees no command in it.
		u.Shell = u.With("OPEN_MEMEX_RECALL=off")
		u.wantSome("/memex", u.say("/memex quokka")[0].body, "Words: quokka")
	})
}

func TestCopilot(t *testing.T) {
	atBothLevels(t, copilot(), func(u *user) {
		u.story(reply{tool: "open-memex-memory_add"}, skillDescription)
		u.wantSome("its skills", u.run("skill", "list"), "Search open-memex, show its statistics")
	})
}

func TestCopilotThroughOtherClientsFiles(t *testing.T) {
	for _, clients := range []string{"claude", "vscode", "claude,copilot"} {
		t.Run(clients, func(t *testing.T) {
			t.Parallel()
			u := newUser(t, copilot())
			u.Add("Deploys go out on Tuesdays.", "--scope", "personal")
			u.Run("init", "--client", clients, "--yes")
			first := u.say("What day is it?")[0]
			u.want("the request", first.body, "Tuesdays", 1)
			u.wantSome("the tools", strings.Join(first.tools, " "), "open-memex-memory_add")
		})
	}
}

func TestSecondOpencode(t *testing.T) {
	atBothLevels(t, opencode2(), func(u *user) {
		code := fmt.Sprintf(`return await tools["open-memex"].memory_add({content: %q})`, decision)
		u.story(calling("execute", object{"code": code}), skillDescription)
	})
}

func TestSecondOpencodeConversation(t *testing.T) {
	t.Parallel()
	u := newUser(t, opencode2())
	u.setUp()
	u.Write("opencode.json", `{"plugin": [["./.opencode/open-memex-plugin", {"tools": true}]]}`)
	u.Add("Deploys go out on Tuesdays.", "--scope", "personal")
	u.Add("Refunds take nine days.", "--applies-to", "refunds/")

	recall := calling("execute", object{"code": `return await tools.memex_recall({query: "refunds"})`})
	recall.tokens = contextLimit + 1
	u.model.will(calling("execute", object{"code": `return await tools.memex_recall({query: "refunds"})`}), recall)
	requests := u.say("What day is it?")
	u.want("the first request", requests[0].body, "Tuesdays", 1)
	u.want("the request after the plugin's tool", requests[1].body, "nine days", 1)
	u.want("the request after compaction", requests[len(requests)-1].body, "Tuesdays", 1)
}

// A teammate who lacks the binary gets one line, and an agent that works.
func TestWithoutTheBinary(t *testing.T) {
	for _, c := range []client{claude(), codex(), gemini(), copilot()} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t, c)
			u.setUp()
			u.Shell = u.WithoutBinary()
			u.model.will(c.run("touch ran"))
			printed := u.run(c.args("Run it")...)
			u.Read("ran")
			u.want("its output", printed, "command not found", 0)
			u.want("its output", printed, "Failed", 0)
			t.Log(printed)
		})
	}
}
