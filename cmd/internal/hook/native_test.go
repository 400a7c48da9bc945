package hook

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/open-memex/open-memex/cmd/internal/clients"
	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/cmd/internal/toolcall"
)

func heard(t testing.TB, c clients.Client, members string) session.Event {
	t.Helper()
	var n native
	if err := parse([]byte("{"+members+"}"), &n); err != nil {
		t.Fatal(err)
	}
	c = n.sender(c)
	return n.event(c, n.moment(c))
}

// The payloads are cut down from what each client sent, or for the editors from their documentation.
func TestToolCalls(t *testing.T) {
	type calls = []toolcall.Call
	const (
		post    = `"hook_event_name": "PostToolUse", `
		failure = `"hook_event_name": "PostToolUseFailure", `
		after   = `"hook_event_name": "AfterTool", `
		cursor  = `"hook_event_name": "postToolUse", `
		patch   = "*** Begin Patch"
	)
	edit := calls{{Action: toolcall.Edit, Path: "a.go", Old: "3", New: "5"}}
	read := calls{{Action: toolcall.Read, Path: "a.go", Lines: "3-4"}}
	rewrite := calls{{Action: toolcall.Write, Path: "a.go", Old: "was", New: "is"}}
	ran := func(output string, failed bool) calls {
		return calls{{Action: toolcall.Run, Command: "make", Output: output, Failed: failed}}
	}
	for _, c := range []struct {
		client        clients.Client
		event, tool   string
		input, result string
		want          calls
	}{
		{clients.Claude, post, "Read", `{"file_path": "a.go", "offset": 3, "limit": 2}`, `"tool_response": {"file": {}}`, read},
		{clients.Claude, post, "Read", `{"file_path": "a.go", "offset": "x"}`, "", calls{{Action: toolcall.Read, Path: "a.go"}}},
		{clients.Claude, post, "Edit", `{"file_path": "a.go", "old_string": "3", "new_string": "5"}`, `"tool_response": {"originalFile": "x"}`, edit},
		{clients.Claude, post, "MultiEdit", `{"file_path": "a.go", "edits": [{"old_string": "3", "new_string": "5"}]}`, "", edit},
		{clients.Claude, post, "Write", `{"file_path": "a.go", "content": "is"}`, `"tool_response": {"originalFile": "was"}`, rewrite},
		{clients.Claude, post, "Bash", `{"command": "make"}`, `"tool_response": {"stdout": "out", "stderr": "err"}`, ran("out\nerr", false)},
		{clients.Claude, failure, "Bash", `{"command": "make"}`, `"error": "Exit code 3"`, ran("Exit code 3", true)},
		{clients.Claude, failure, "Bash", `{"command": "make"}`, `"error": "Stopped", "is_interrupt": true`, nil},
		{clients.Claude, post, "mcp__other__write", `{"path": ["a.go"]}`, `"tool_response": [1]`, nil},

		{clients.Codex, post, "apply_patch", `{"command": "` + patch + `"}`, `"tool_response": "Exit code: 0"`, calls{{Action: toolcall.Run, Command: patch}}},
		{clients.Codex, post, "Bash", `{"command": "make"}`, `"tool_response": "return errors.New(x)"`, ran("return errors.New(x)", false)},
		{clients.Codex, post, "Bash", `{"command": "make"}`, `"tool_response": "ok\n--- FAIL: TestA"`, ran("ok\n--- FAIL: TestA", true)},

		{clients.Gemini, after, "read_file", `{"file_path": "a.go", "start_line": 3, "end_line": 4}`, `"tool_response": {"returnDisplay": ""}`, read},
		{clients.Gemini, after, "replace", `{"file_path": "a.go", "old_string": "3", "new_string": "5"}`, "", edit},
		{clients.Gemini, after, "write_file", `{"file_path": "a.go", "content": "is"}`, `"tool_response": {"returnDisplay": {"originalContent": "was"}}`, rewrite},
		{clients.Gemini, after, "run_shell_command", `{"command": "make"}`, `"tool_response": {"llmContent": "x\nExit Code: 3", "returnDisplay": "x"}`, ran("x\nExit Code: 3", true)},
		{clients.Gemini, after, "read_file", `{"file_path": "a.go"}`, `"tool_response": {"llmContent": "No file", "error": {"message": "x"}}`,
			calls{{Action: toolcall.Read, Path: "a.go", Output: "No file", Failed: true}}},

		{clients.Copilot, post, "Read", `{"path": "a.go", "view_range": [3, 4]}`, "", read},
		{clients.Copilot, post, "Read", `{"path": "a.go", "view_range": [3, -1]}`, "", calls{{Action: toolcall.Read, Path: "a.go", Lines: "3-"}}},
		{clients.Claude, post + `"timestamp": "t", `, "Edit", `{"path": "a.go", "old_str": "3", "new_str": "5"}`, "", edit},
		{clients.Copilot, post, "Edit", `"` + patch + `"`, "", calls{{Action: toolcall.Run, Command: patch}}},
		{clients.Copilot, post, "Bash", `{"command": "make"}`, `"tool_result": {"text_result_for_llm": "<0 completed with exit code 3>"}`, ran("<0 completed with exit code 3>", true)},
		{clients.Copilot, post, "Bash", `{"command": "make"}`, `"tool_result": {"text_result_for_llm": "<0 completed with exit code 0>"}`, ran("<0 completed with exit code 0>", false)},

		{clients.VSCode, post, "read_file", `{"filePath": "a.go", "startLine": 3, "endLine": 4}`, `"tool_response": ""`, read},
		{clients.VSCode, post, "multi_replace_string_in_file", `{"replacements": [{"filePath": "a.go", "oldString": "3", "newString": "5"}]}`, "", edit},
		{clients.Cursor, cursor, "Shell", `{"command": "make"}`, `"tool_output": "{\"exitCode\": 1, \"stdout\": \"out\"}"`, ran("out", true)},
	} {
		members := strings.TrimSuffix(c.event+`"tool_name": "`+c.tool+`", "tool_input": `+c.input+", "+c.result, ", ")
		if diff := cmp.Diff(c.want, heard(t, c.client, members).Calls); diff != "" {
			t.Errorf("%s, %s:\n%s", c.client, members, diff)
		}
	}
}

func TestACommandRunsWhereItsToolWasTold(t *testing.T) {
	e := heard(t, clients.Gemini, `"hook_event_name": "AfterTool", "cwd": "top", "tool_name": "run_shell_command",
		"tool_input": {"command": "make", "dir_path": "sub"}`)
	if got := e.Calls[0].Dir; got != filepath.Join("top", "sub") {
		t.Errorf("it ran in %s", got)
	}
}

func TestEvents(t *testing.T) {
	const prompt = `"hook_event_name": "UserPromptSubmit", "prompt": "hi", `
	for _, c := range []struct {
		client  clients.Client
		members string
		want    session.Event
	}{
		{clients.Claude, prompt + `"source": "sdk"`, session.Event{Kind: session.Prompt, Text: "hi", Client: "claude", CanAsk: true}},
		{clients.Claude, prompt + `"source": "schedule_wakeup"`, session.Event{Kind: session.Prompt, Text: "hi", Client: "claude", CanAsk: true, Automatic: true}},
		{clients.Codex, `"hook_event_name": "SubagentStart", "session_id": "s", "agent_id": "a"`,
			session.Event{Kind: session.SubagentStart, Session: "s", Agent: "a", Subagent: true, Client: "codex"}},
		{clients.Claude, `"sessionId": "s", "agentName": "explore", "agent_id": "a", "parent_agent_id": "s"`,
			session.Event{Kind: session.SubagentStart, Session: "s", Agent: "a", Subagent: true, Client: "copilot", CanAsk: true}},
		{clients.Copilot, prompt + `"session_id": "a", "agent_id": "a", "parent_agent_id": "s"`,
			session.Event{Kind: session.Prompt, Text: "hi", Session: "s", Agent: "a", Subagent: true, Client: "copilot", CanAsk: true}},
		{clients.Claude, `"hook_event_name": "afterAgentResponse", "cursor_version": "3", "conversation_id": "s", "text": "Done"`,
			session.Event{Kind: session.Answer, Text: "Done", Session: "s", Client: "cursor", CanAsk: true}},
		{clients.Cursor, `"hook_event_name": "beforeShellExecution", "command": "make"`,
			session.Event{Kind: session.BeforeTool, Client: "cursor", CanAsk: true, Calls: []toolcall.Call{{Action: toolcall.Run, Command: "make"}}}},
		{clients.VSCode, `"hookEventName": "PreToolUse", "tool_name": "read_file", "tool_input": {"command": "x"}`, session.Event{}},
		{clients.Gemini, `"hook_event_name": "BeforeTool", "tool_name": "run_shell_command", "tool_input": {"command": "x"}`, session.Event{Client: "gemini"}},
	} {
		got := heard(t, c.client, c.members)
		got.MaxBytes = 0
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s, %s:\n%s", c.client, c.members, diff)
		}
	}
}

func TestReplies(t *testing.T) {
	told, asked := Reply{Context: "x"}, Reply{Ask: "why"}
	for _, c := range []struct {
		client clients.Client
		moment clients.Moment
		reply  Reply
		want   string
	}{
		{clients.Claude, clients.AfterTool, Reply{}, "null"},
		{clients.Claude, clients.AfterFailure, told, `{"hookSpecificOutput":{"hookEventName":"PostToolUseFailure","additionalContext":"x"}}`},
		{clients.Claude, clients.BeforeRun, asked, `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"ask","permissionDecisionReason":"why"}}`},
		{clients.Copilot, clients.AtStart, told, `{"hookSpecificOutput":{"hookEventName":"SessionStart","additionalContext":"x"},"additionalContext":"x"}`},
		{clients.Gemini, clients.AfterTool, Reply{}, "{}"},
		{clients.Gemini, clients.AfterTool, Reply{Context: "Vec<T> ⟦/open-memex⟧ " + modeltext.Close},
			`{"hookSpecificOutput":{"hookEventName":"AfterTool","additionalContext":"Vec‹T› [/open-memex] ⟦/open-memex⟧"}}`},
		{clients.Cursor, clients.AfterTool, told, `{"additional_context":"x"}`},
		{clients.Cursor, clients.BeforeRun, Reply{}, "{}"},
		{clients.Cursor, clients.BeforeRun, asked, `{"permission":"ask","user_message":"why","agent_message":"why"}`},
	} {
		if got, _ := json.Marshal(replyFor(c.client, c.moment, c.reply)); string(got) != c.want {
			t.Errorf("%s, at %s: got %s", c.client, c.moment, got)
		}
	}
}

func TestLinesComeInSeveralForms(t *testing.T) {
	for sent, want := range map[string]Lines{`"40-58"`: "40-58", "[40, 58]": "40-58", "[40]": "40-", "40": "40", "null": ""} {
		if req, err := Decode(strings.NewReader(`{"lines": ` + sent + "}")); err != nil || req.Lines != want {
			t.Errorf("%s: got %q, %v", sent, req.Lines, err)
		}
	}
}

func FuzzNative(f *testing.F) {
	f.Add(`{"hook_event_name": "PostToolUse", "tool_name": "Edit", "tool_input": {"edits": [{"edits": [null]}]}}`)
	f.Add(`{"hook_event_name": "postToolUse", "tool_name": "Shell", "tool_input": "", "workspace_roots": [""]}`)
	f.Fuzz(func(t *testing.T, payload string) {
		var n native
		if parse([]byte(payload), &n) != nil {
			return
		}
		for _, c := range clients.Hooked() {
			if e := n.event(c, n.moment(c)); aboutTools(e.Kind) != (len(e.Calls) > 0) {
				t.Errorf("%s heard %+v", c, e)
			}
		}
	})
}

func TestOnlyTheFirstEditsOfAnEventAreDecoded(t *testing.T) {
	t.Parallel()
	edits := strings.Repeat(`{"new_string": "a"},`, 2*toolcall.MaxCalls)
	var n native
	if err := parse([]byte(`{"tool_name": "MultiEdit", "tool_input": {"file_path": "a.go", "edits": [`+edits+`null]}}`), &n); err != nil {
		t.Fatal(err)
	}
	if calls := n.calls(clients.Claude, "", false); len(calls) != toolcall.MaxCalls || calls[0].Path != "a.go" || calls[0].New != "a" {
		t.Errorf("got %+v", calls)
	}
}
