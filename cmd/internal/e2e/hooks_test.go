package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

type payload = map[string]any

// hookRun sends one event as a client does, and insists on a hook that neither fails nor complains.
func hookRun(t *testing.T, sh sandbox.Shell, client, event string, p payload) string {
	t.Helper()
	whole := payload{"hook_event_name": event, "session_id": "s", "cwd": sh.Dir}
	for key, value := range p {
		whole[key] = value
	}
	data, _ := json.Marshal(whole)
	r := sh.Input(string(data)).Try("hook", client)
	if r.Status != 0 || r.Stderr != "" {
		t.Errorf("%s of %s: status %d, %.300s", event, client, r.Status, r.Stderr)
	}
	return r.Stdout
}

func TestAConversationStaysInTheProjectWhereItBegan(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	sh.Git("init", "vendor/lib")
	sh.Git("worktree", "add", "../other")
	sh.Add("Deploys wait for Monday.", "--importance", "5", "--type", "constraint")
	nested, other := sh.In("vendor/lib"), sh.In("../other")

	hookRun(t, sh, "codex", "SessionStart", nil)
	hookRun(t, nested, "codex", "UserPromptSubmit", payload{"prompt": "Remember that refunds take nine days"})
	hookRun(t, nested.With("CLAUDE_PROJECT_DIR="+sh.Dir), "claude", "UserPromptSubmit",
		payload{"session_id": "unseen", "prompt": "Remember that invoices are numbered"})
	if got := sh.Run("list"); !strings.Contains(got, "nine days") || !strings.Contains(got, "numbered") {
		t.Errorf("the project has:\n%s", got)
	}

	// Another work tree of the project has memories of its own.
	other.Write(".memex/memories/hand.yaml", "id: hand\ncontent: The wombat exporter rejects large files.\n")
	asked := payload{"prompt": "Does the wombat exporter reject large files?"}
	if got := hookRun(t, other, "codex", "UserPromptSubmit", asked); !strings.Contains(got, "wombat") {
		t.Errorf("in another work tree it heard %q", got)
	}
}

func TestAnEventThatComesTwiceIsAnsweredOnce(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	sh.Add("Deploys wait for Monday.", "--scope", "personal")
	briefs := func(session string) (count int) {
		for range 2 {
			count += strings.Count(hookRun(t, sh, "codex", "SessionStart", payload{"session_id": session}), "Monday")
		}
		return count
	}
	sh.Run("init", "--client", "codex", "--yes")
	if got := briefs("resumed"); got != 2 {
		t.Errorf("with one hook, two starts gave %d briefs", got)
	}
	sh.Run("init", "--client", "codex", "--yes", "--global")
	if got := briefs("doubled"); got != 1 {
		t.Errorf("with two hooks, one start gave %d briefs", got)
	}
}

func TestAPromptThatNobodyTypedIsNotCaptured(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	hookRun(t, sh, "claude", "UserPromptSubmit", payload{"source": "schedule_wakeup", "prompt": "Remember that the quokka sleeps"})
	if files := sh.FilesHolding(sh.Data, "quokka"); len(files) > 0 {
		t.Errorf("it is in %q", files)
	}
}

func TestNoToolCallFailsAHook(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	const rule = "Keep tries at three."
	sh.Write("pay/retry.go", "package pay\n\nconst tries = 5\n")
	sh.Write("logo.png", "\x89PNG\x00\xff\xfe quokka")
	sh.Write("../pay/retry.go", "package outside // quokka")
	sh.Add(rule, "--type", "constraint", "--applies-to", "pay/retry.go")
	hookRun(t, sh, "claude", "SessionStart", nil)

	huge := strings.Repeat("quokka \x00\x1b[0m ", 700_000)
	for tool, call := range map[string]payload{
		"Bash":  {"tool_input": payload{"command": "cat logo.png /dev/zero"}, "tool_response": payload{"stdout": huge}},
		"Read":  {"tool_input": payload{"file_path": sh.Path("logo.png"), "offset": -4, "limit": 1 << 62}},
		"Write": {"tool_input": payload{"file_path": filepath.Join(sh.Root, "pay", "retry.go"), "content": "quokka"}},
		"Edit":  {"tool_input": payload{"file_path": "../pay/retry.go", "old_string": nil, "new_string": 4}},
	} {
		call["tool_name"] = tool
		if got := hookRun(t, sh, "claude", "PostToolUse", call); got != "" {
			t.Errorf("%s brought %.300s", tool, got)
		}
	}

	var calls sync.WaitGroup
	replies := make([]string, 20)
	for i := range replies {
		edit := payload{"file_path": sh.Path("pay/retry.go"), "old_string": fmt.Sprint("quokka", i), "new_string": "tries = 5"}
		calls.Go(func() {
			replies[i] = hookRun(t, sh, "claude", "PostToolUse", payload{"tool_name": "Edit", "tool_input": edit})
		})
	}
	calls.Wait()
	if shown := strings.Count(strings.Join(replies, ""), rule); shown != 1 {
		t.Errorf("twenty calls at once showed the rule %d times", shown)
	}
	if files := sh.FilesHolding(sh.Data, "quokka"); len(files) > 0 {
		t.Errorf("a tool's input or output is in %q", files)
	}
}
