package clients

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/open-memex/open-memex/cmd/internal/clients/confedit"
)

func TestASecondInitAddsTheNewHooksWithTheOldOnesFlags(t *testing.T) {
	s := newSite(t, false)
	const own = "open-memex hook claude --namespace work 2>>hooks.log"
	s.write(s.path(".claude/settings.json"), `{"hooks": {
		"SessionStart": [{"hooks": [{"type": "command", "command": "`+own+`; date", "timeout": 10}]}],
		"Stop": [{"hooks": [{"type": "command", "command": "open-memex hook claude --namespace work", "timeout": 10}]}]
	}}`)
	want := []Moment{AtPrompt, BeforeRun, AfterTool, AfterFailure, AtSubagent, AtEnd}
	if got := s.Inspect(Claude).Unhooked; !slices.Equal(got, want) {
		t.Errorf("unhooked: %q", got)
	}

	s.install(Claude)
	const current = "command -v open-memex >/dev/null || exit 0; open-memex hook claude --namespace work; exit 0"
	doc := s.json(".claude/settings.json")
	for path, want := range map[string]string{
		"SessionStart 0 hooks 0 command": own + "; date",
		"Stop 0 hooks 0 command":         current,
		"PostToolUse 0 hooks 0 command":  current,
		"PostToolUse 0 matcher":          "Bash|Edit|MultiEdit|NotebookEdit|PowerShell|Read|Write",
		"PreToolUse 0 matcher":           "Bash|PowerShell",
		"Stop 1 hooks 0 command":         "",
	} {
		if got := doc.String(confedit.Path{"hooks"}.To(strings.Fields(path)...)); got != want {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}
	if got := s.Inspect(Claude).Unhooked; len(got) > 0 {
		t.Errorf("still unhooked: %q", got)
	}
}

func TestLinesForShStartTheBinaryOrSayOnceThatItIsMissing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no sh")
	}
	withBinary := t.TempDir()
	failing := []byte("#!/bin/sh\nread event; echo \"$* $event\"; exit 2\n")
	if err := os.WriteFile(filepath.Join(withBinary, name), failing, 0o700); err != nil {
		t.Fatal(err)
	}
	run := func(line, path string) string {
		sh := exec.Command("/bin/sh", "-c", line)
		sh.Env, sh.Stdin = []string{"PATH=" + path}, strings.NewReader("event\n")
		out, err := sh.CombinedOutput()
		if err != nil {
			t.Errorf("%s: %v", line, err)
		}
		return string(out)
	}
	for c, key := range map[Client]string{Claude: "command", Codex: "command", Gemini: "command", Copilot: "bash"} {
		h := Site{}.layout(c).hooks.entry
		for moment := range h.Events {
			line := h.line(key, moment, h.command)
			if got := run(line, withBinary); got != "hook "+string(c)+" event\n" {
				t.Errorf("%s printed %q", line, got)
			}
			got := run(line, t.TempDir())
			told := json.Valid([]byte(got)) && strings.Contains(got, "go install")
			if moment == AtStart && !told || moment != AtStart && got != "" {
				t.Errorf("without the binary, %s printed %q", line, got)
			}
		}
	}
}

func TestAWindowsPathIsQuotedForItsShells(t *testing.T) {
	s := newSite(t, true)
	s.Program.Path = "C:/Program Files (x86)/open-memex.exe"
	s.write(s.path(".codex/hooks.json"),
		`{"hooks": {"Stop": [{"hooks": [{"command": "'C:/Program Files (x86)/open-memex.exe' hook codex"}]}]}}`)
	s.install(Codex)
	const want = `C:"/Program Files (x86)/open-memex.exe" hook codex`
	for _, event := range []string{"Stop", "PostToolUse"} {
		if got := s.json(".codex/hooks.json").String(confedit.Path{"hooks", event, "0", "hooks", "0", "command"}); got != want {
			t.Errorf("%s runs %s", event, got)
		}
	}
	if again := s.install(Codex).Changes(); len(again) > 0 {
		t.Errorf("a second init changed %+v", again)
	}
}

func TestEveryReaderOfThePortableFileFindsItsSection(t *testing.T) {
	s := newSite(t, false)
	sections := func() (names []string) {
		for _, section := range []string{"mcpServers", "servers"} {
			if servers, ok := s.json(portableFile).Get(confedit.Path{section}).(map[string]any); ok {
				names = append(names, section+strings.Repeat("+", len(servers)))
			}
		}
		return names
	}
	for _, step := range []struct {
		do   func()
		want []string
	}{
		{func() { s.install(VisualStudio) }, []string{"mcpServers", "servers+"}},
		{func() { s.install(Claude, Copilot) }, []string{"mcpServers+", "servers+"}},
		{func() { s.uninstall(Claude) }, []string{"mcpServers+", "servers+"}},
		{func() { s.uninstall(Copilot) }, []string{"mcpServers", "servers+"}},
		{func() { s.uninstall(VisualStudio) }, nil},
	} {
		step.do()
		if diff := cmp.Diff(step.want, sections()); diff != "" {
			t.Error(diff)
		}
	}
	s.wantFiles(map[string]string{})
}

func TestHookedTwice(t *testing.T) {
	s := newSite(t, false)
	twice := func() []Client {
		return slices.DeleteFunc(Hooked(), func(c Client) bool { return !s.HookedTwice(c) })
	}
	s.install(Claude, Codex, Gemini)
	if got := twice(); len(got) > 0 {
		t.Errorf("twice: %q", got)
	}
	s.install(Copilot)
	testSite{s.At(true), t}.install(Codex)
	if got := twice(); !slices.Equal(got, []Client{Codex, Copilot}) {
		t.Errorf("twice: %q", got)
	}
}
