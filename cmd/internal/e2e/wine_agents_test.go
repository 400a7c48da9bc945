//go:build wine

package e2e

import (
	"encoding/json"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

// wineHook is hookRun for Claude Code on Windows.
func wineHook(t *testing.T, s sandbox.Shell, session, event string, p payload) string {
	t.Helper()
	p["cwd"], p["session_id"] = onDrive(s.Dir), session
	return hookRun(t, s, "claude", event, p)
}

func TestWineHoldsAConversation(t *testing.T) {
	t.Parallel()
	s := wineRepo(t)
	s.Add("Deploys wait for Monday.", "--importance", "5")
	s.Add("Nobody forces a push.", "--command", "git push.*--force")
	wineWant(t, "the brief", wineHook(t, s, "s", "SessionStart", payload{"source": "startup"}), "Monday")

	wombat := s.Add("The wombat exporter rejects large files.")
	asked := payload{"prompt": "Does the wombat exporter reject large files?"}
	wineWant(t, "the reply to a prompt", wineHook(t, s, "s", "UserPromptSubmit", asked), "wombat")
	if len(s.FilesHolding(filepath.Join(s.Data, "cache"), wombat)) == 0 {
		t.Error("the table that the hook had open was not replaced")
	}

	push := payload{"tool_name": "PowerShell", "tool_input": payload{"command": "git push --force"}}
	wineWant(t, "the reply to a command", wineHook(t, s, "s", "PreToolUse", push), `"ask"`, "Nobody forces")
	wineHook(t, s, "s", "UserPromptSubmit", payload{"prompt": "Remember that refunds take nine days\r\n"})
	wineHook(t, s, "s", "Stop", payload{"last_assistant_message": "Noted."})
	wineHook(t, s, "s", "SessionEnd", payload{})
	wineWant(t, "the list", s.Run("list"), "nine days")
}

func TestWineKnowsAFileByEverySpelling(t *testing.T) {
	t.Parallel()
	s := wineRepo(t)
	const rule = "Money is never a float."
	s.Add(rule, "--type", "constraint", "--applies-to", "pay/**", "--forbid", "float64")
	s.Write("pay/retry.go", "package pay\r\n\r\nvar tries float64\r\n")
	full := onDrive(s.Path("pay/retry.go"))
	forward := strings.ReplaceAll(full, `\`, "/")
	gitBash := "/c" + strings.TrimPrefix(forward, "C:")
	for _, path := range []string{full, forward, gitBash, "/" + forward, `pay\retry.go`, strings.ToLower(full)} {
		edit := payload{"file_path": path, "old_string": "const tries = 3", "new_string": "var tries float64"}
		reply := wineHook(t, s, path, "PostToolUse", payload{"tool_name": "Edit", "tool_input": edit})
		wineWant(t, "the reply to an edit of "+path, reply, rule, "breaks a rule at pay/retry.go:3")
	}
	for _, command := range []string{
		`echo "var a float64" >> .\pay\retry.go`,
		`echo "var a float64" >> "` + full + `"`,
		`cd "` + filepath.Dir(gitBash) + `" && echo "var a float64" >> retry.go`,
	} {
		reply := wineHook(t, s, command, "PostToolUse", payload{"tool_name": "Bash", "tool_input": payload{"command": command}})
		wineWant(t, "the reply to "+command, reply, rule, "breaks a rule at pay/retry.go")
	}
}

func TestWineTakesTheProjectFromTheClientsRoot(t *testing.T) {
	t.Parallel()
	s := wineRepo(t)
	s.Add("Belongs to the shop")
	dir := onDrive(s.Dir)
	standard := (&url.URL{Scheme: "file", Path: "/" + strings.ReplaceAll(dir, `\`, "/")}).String()
	for _, root := range []string{standard, strings.Replace(standard, "C:", "c%3A", 1), "file://" + dir, dir} {
		client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
		client.AddRoots(&mcp.Root{URI: root}) //nolint:staticcheck // Deprecated, and what clients do.
		reply := s.In("../elsewhere").Connect(client).Call("memory_search", sandbox.Args{"query": "shop"})
		wineWant(t, "a search in "+root, reply, "Belongs")
	}
}

func TestWineSetsUpAProject(t *testing.T) {
	t.Parallel()
	s := wineRepo(t)
	clients := []string{"claude", "codex", "gemini", "copilot", "opencode", "cursor", "vscode", "visualstudio"}
	s.Run(slices.Concat([]string{"init", "--yes"}, clients)...)
	wineWant(t, "opencode's settings", s.Read("opencode.json"), `"./.opencode/`)
	if files := s.FilesHolding(".", "Program Files"); len(files) > 0 {
		t.Errorf("the binary's path is in %q", files)
	}
	s.Run(slices.Concat([]string{"uninstall", "--yes"}, clients)...)
	if left := s.Git("status", "--short"); left != "" {
		t.Errorf("uninstall left:\n%s", left)
	}
}

// It is the only test that uses wine's one home.
func TestWineSetsUpAHomeAndABinaryWithSpaces(t *testing.T) {
	t.Parallel()
	s := wineRepo(t).With("OPEN_MEMEX_HOME=")
	home := s.In(onHost(wineHome))
	s.Add("Deploys wait for Monday.", "--scope", "personal")
	if len(home.FilesHolding("AppData/Roaming/open-memex/memories", "Monday")) != 1 {
		t.Error("the memory is not below APPDATA")
	}
	setUp := []string{"init", "--global", "--yes", "claude", "vscode"}
	s.Run(setUp...)
	written := home.Read(".claude/settings.json")
	if s.Run(setUp...); home.Read(".claude/settings.json") != written {
		t.Error("a second init changed the hooks")
	}

	program := strings.ReplaceAll(wineProgram, `\`, "/")
	for _, file := range []string{".claude.json", "AppData/Roaming/Code/User/mcp.json"} {
		wineWant(t, file, home.Read(file), `"command": "`+program+`"`)
	}
	var settings struct {
		Hooks map[string][]struct{ Hooks []struct{ Command string } }
	}
	serveMust(t, json.Unmarshal([]byte(written), &settings))
	line := settings.Hooks["SessionStart"][0].Hooks[0].Command
	if words, _ := shellquote.Split(line); !slices.Equal(words, []string{program, "hook", "claude"}) {
		t.Errorf("Git Bash would run %q", words)
	}
	start := s.Input(`{"hook_event_name": "SessionStart", "session_id": "s"}`)
	wineWant(t, "the brief through cmd.exe", wineBatch(t, start, line), "Monday")
}
