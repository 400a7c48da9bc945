package clients

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/open-memex/open-memex/cmd/internal/clients/confedit"
	"github.com/open-memex/open-memex/memex"
)

// testSite is a Site whose files are named from the top of the project, or of the home.
type testSite struct {
	Site
	t *testing.T
}

func newSite(t *testing.T, global bool) testSite {
	for _, variable := range []string{"XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME", "APPDATA", "LOCALAPPDATA", "PATH"} {
		t.Setenv(variable, "")
	}
	return testSite{t: t, Site: Site{
		Global: global, Root: t.TempDir(), Home: t.TempDir(), Backups: t.TempDir(),
		Program: Program{Path: "/opt/my tools/open-memex"}, Variables: []string{"OPEN_MEMEX_HOME"},
	}}
}

func (s testSite) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s testSite) path(file string) string { return s.pick(file, s.Home, file) }

func (s testSite) write(path, content string) {
	s.t.Helper()
	s.must(os.MkdirAll(filepath.Dir(path), 0o750))
	s.must(os.WriteFile(path, []byte(content), 0o600))
}

func (s testSite) files() map[string]string {
	files := map[string]string{}
	s.must(fs.WalkDir(os.DirFS(s.path("")), ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, _ := os.ReadFile(s.path(file))
			files[file] = string(data)
		}
		return err
	}))
	return files
}

func (s testSite) run(plan func(*Plan)) *Plan {
	s.t.Helper()
	p := NewPlan(s.Site)
	plan(p)
	p.Apply(s, time.Now())
	p.RemoveEmptyFolders()
	return p
}

func (s testSite) WriteFile(path string, data []byte) { s.write(path, string(data)) }

func (s testSite) WriteShared(path string, data []byte) { s.write(path, string(data)) }

func (s testSite) RemoveFile(path string) { s.must(os.Remove(path)) }

func (s testSite) install(clients ...Client) *Plan {
	s.t.Helper()
	return s.run(func(p *Plan) {
		for _, c := range clients {
			p.Install(c, true)
		}
	})
}

func (s testSite) uninstall(clients ...Client) {
	s.t.Helper()
	s.run(func(p *Plan) { p.Uninstall(clients) })
}

func (s testSite) wantFiles(want map[string]string) {
	s.t.Helper()
	if diff := cmp.Diff(want, s.files()); diff != "" {
		s.t.Errorf("files (-want +got):\n%s", diff)
	}
}

func (s testSite) json(file string) *confedit.Doc {
	s.t.Helper()
	doc, err := confedit.JSON([]byte(s.files()[file]))
	s.must(err)
	return doc
}

const (
	foreignJSON = "// mine\r\n{\r\n\t\"mcp\": {},\r\n\t\"plugin\": [\"other\"], // why\r\n" +
		"\t\"mcpServers\": {\"other\": {\"command\": \"x\"}},\r\n" +
		"\t\"hooks\": {\"SessionStart\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"echo open-memex hook\"}]}]},\r\n}"
	foreignTOML = "# mine\nmodel = \"m\"\n\n[mcp_servers.other]\ncommand = \"x\" # why\n"
)

// fill gives every configuration file of the clients something foreign.
func (s testSite) fill(clients ...Client) {
	for _, c := range clients {
		for _, f := range s.layout(c).all() {
			if shared, ok := f.(sharedFile); ok && filepath.Ext(shared.path) == ".toml" {
				s.write(shared.path, foreignTOML)
			} else if ok {
				s.write(shared.path, foreignJSON)
			}
		}
	}
}

func eachLevel(t *testing.T, test func(*testing.T, testSite)) {
	t.Run("project", func(t *testing.T) { test(t, newSite(t, false)) })
	t.Run("global", func(t *testing.T) { test(t, newSite(t, true)) })
}

func TestUninstallGivesBackTheOriginalBytes(t *testing.T) {
	eachLevel(t, func(t *testing.T, s testSite) {
		for _, prepare := range []func(){func() {}, func() { s.fill(Clients()...) }} {
			prepare()
			original := s.files()
			if p := s.install(Clients()...); len(p.Problems) > 0 {
				t.Fatal(p.Problems)
			}
			for _, c := range Clients() {
				if !s.Inspect(c).Installed {
					t.Errorf("%s is not installed", c)
				}
			}
			if again := s.install(Clients()...).Changes(); len(again) > 0 {
				t.Errorf("a second init changed %+v", again)
			}
			s.uninstall(Clients()...)
			s.wantFiles(original)
		}
	})
}

func TestUninstallKeepsLaterEdits(t *testing.T) {
	s := newSite(t, false)
	s.write(s.path(".claude/settings.json"), foreignJSON)
	s.install(Claude)
	s.write(s.path(".claude/settings.json"), strings.Replace(s.files()[".claude/settings.json"], "// mine", "// later", 1))
	s.uninstall(Claude)
	s.wantFiles(map[string]string{".claude/settings.json": strings.Replace(foreignJSON, "// mine", "// later", 1)})
}

func TestUninstallLeavesNoEmptyFolders(t *testing.T) {
	s := newSite(t, false)
	s.install(Clients()...)
	s.uninstall(Clients()...)
	if left, err := os.ReadDir(s.Root); err != nil || len(left) > 0 {
		t.Errorf("left %v, %v", left, err)
	}
}

func TestClientsThatShareFilesLeaveOneByOne(t *testing.T) {
	s := newSite(t, false)
	s.install(VisualStudio)
	want := s.files()
	s.install(Claude, VSCode)
	s.uninstall(Claude, VSCode)
	s.wantFiles(want)
}

func TestProjectFilesHoldNoPathOfThisMachine(t *testing.T) {
	s := newSite(t, false)
	s.install(Clients()...)
	for file, content := range s.files() {
		for _, path := range []string{s.Root, s.Home, "my tools"} {
			if strings.Contains(content, path) {
				t.Errorf("%s holds %s", file, path)
			}
		}
		if strings.Contains(content, "{{ownership}}") || strings.Contains(content, "{{words}}") {
			t.Errorf("%s has a placeholder left", file)
		}
	}
}

func TestAMovedBinaryIsFollowedAndTheUsersChoicesStay(t *testing.T) {
	s := newSite(t, true)
	s.write(s.path(".claude.json"), `{"mcpServers": {"open-memex": {"command": "/old/open-memex", "args": ["mcp", "--read-only"], "env": {"A": "1"}}}}`)
	s.write(s.path(".claude/settings.json"), `{"hooks": {"Stop": [{"hooks": [{"command": "/old/open-memex hook claude", "timeout": 3}]}]}}`)
	s.write(s.path(".config/opencode/opencode.json"), `{"plugin": [["./open-memex.js", {"baseUrl": "u"}]]}`)
	s.install(Claude, OpenCode)
	for _, c := range []struct {
		file, path string
		want       any
	}{
		{".claude.json", "mcpServers open-memex", map[string]any{
			"type": "stdio", "command": s.Program.Path, "args": []any{"mcp", "--read-only"}, "env": map[string]any{"A": "1"}, "alwaysLoad": true,
		}},
		{".claude/settings.json", "hooks Stop", []any{map[string]any{"hooks": []any{
			map[string]any{"command": "'/opt/my tools/open-memex' hook claude", "timeout": 3.0},
		}}}},
		{".config/opencode/opencode.json", "plugin", []any{[]any{"./open-memex-plugin", map[string]any{"baseUrl": "u", "command": []any{s.Program.Path}}}}},
	} {
		if diff := cmp.Diff(c.want, s.json(c.file).Get(strings.Fields(c.path))); diff != "" {
			t.Errorf("%s: %s", c.file, diff)
		}
	}
}

func TestRefreshed(t *testing.T) {
	for _, c := range []struct{ current, want, result string }{
		{"old mcp", "new mcp --tools all", "new mcp --tools all"},
		{"old mcp --read-only --namespace a", "new mcp", "new mcp --read-only --namespace a"},
		{"old mcp --read-only", "new mcp --namespace b", "new mcp --read-only --namespace b"},
		{"old mcp --namespace a --read-only", "new mcp --namespace b", "new mcp --read-only --namespace b"},
	} {
		if got := strings.Join(refreshed(strings.Fields(c.current), strings.Fields(c.want)), " "); got != c.result {
			t.Errorf("%q to %q: got %q", c.current, c.want, got)
		}
	}
}

func TestThePredecessorIsReplacedOnlyWithConsent(t *testing.T) {
	for _, c := range []struct {
		client        Client
		file, content string
	}{
		{Cursor, ".cursor/mcp.json", `{"mcpServers": {"open-memex": {"command": "npx", "args": ["-y", "open-memex@alpha", "mcp"]}}}`},
		{VSCode, ".vscode/mcp.json", `{"servers": {"my-o-memory": {"command": "node", "args": ["/src/my-o-memory/mcp.ts"]}}}`},
		{Codex, ".codex/config.toml", "[mcp_servers.open-memex]\ncommand = 'npx'\nargs = ['open-memex@alpha', 'mcp']\n"},
		{OpenCode, "opencode.jsonc", `{"plugin": ["file:///c:/src/open-memex/src/index.ts", "other"]}`},
		{OpenCode, "opencode.json", `{"plugin": ["open-memex@alpha"], "mcp": {"open-memex": {"command": ["npx", "open-memex", "mcp"]}}}`},
	} {
		s := newSite(t, false)
		s.write(s.path(c.file), c.content)
		original := s.files()
		if p := s.run(func(p *Plan) { p.Install(c.client, false) }); len(p.Predecessors) != 1 || len(p.Problems) != 1 {
			t.Errorf("%s: predecessors %v, problems %v", c.file, p.Predecessors, p.Problems)
		}
		s.wantFiles(original)

		s.install(c.client)
		for _, trace := range []string{"npx", "alpha", ".ts"} {
			if text := s.files()[c.file]; strings.Contains(text, trace) || !s.Inspect(c.client).Installed {
				t.Errorf("%s is now %s", c.file, text)
			}
		}
		s.uninstall(c.client)
		s.wantFiles(original)
	}
}

func TestOpencodeGetsOneEntryAcrossItsFiles(t *testing.T) {
	s := newSite(t, false)
	s.write(s.path("opencode.jsonc"), `{"model": "m", "mcp": {"open-memex": {"command": ["npx", "open-memex", "mcp"]}}}`)
	s.write(s.path("opencode.json"), `{"plugin": ["other"], "permission": "allow"}`)
	s.install(OpenCode)
	if got := s.files()["opencode.jsonc"]; got != `{"model": "m"}` {
		t.Errorf("opencode.jsonc is %s", got)
	}
	want := []any{"other", []any{"./.opencode/open-memex-plugin", map[string]any{"tools": false}}}
	if diff := cmp.Diff(want, s.json("opencode.json").Get(pluginList())); diff != "" {
		t.Error(diff)
	}
}

func TestWhatIsTheUsersStays(t *testing.T) {
	s := newSite(t, false)
	s.write(s.path(".cursor/mcp.json"), `{"mcpServers": {"open-memex": {"url": "http://127.0.0.1:7438/mcp"}}}`)
	s.write(s.path(".cursor/commands/memex.md"), "my own")
	original := s.files()
	if p := s.install(Cursor); len(p.Problems) != 2 || p.Problems[0].Severity != memex.SeverityWarning {
		t.Errorf("problems: %v", p.Problems)
	}
	s.uninstall(Cursor)
	s.wantFiles(original)
}

func TestAFileThatCannotBeEditedStopsOnlyItsClient(t *testing.T) {
	for want, prepare := range map[string]func(s testSite, path string){
		"not valid JSON":         func(s testSite, path string) { s.write(path, `{"hooks": `) },
		"hooks is not an object": func(s testSite, path string) { s.write(path, `{"hooks": "none"}`) },
		"is not a list":          func(s testSite, path string) { s.write(path, `{"hooks": {"Stop": {}}}`) },
		"not a regular file":     func(s testSite, path string) { s.must(os.MkdirAll(path, 0o750)) },
		"read-only":              func(s testSite, path string) { s.write(path, "{}"); s.must(os.Chmod(path, 0o400)) },
	} {
		s := newSite(t, false)
		prepare(s, s.path(".claude/settings.json"))
		original := s.files()
		if p := s.install(Claude, Cursor); len(p.Problems) != 1 || !strings.Contains(p.Problems[0].Message, want) || !s.Inspect(Cursor).Installed {
			t.Errorf("problems %v, want %q", p.Problems, want)
		}
		s.uninstall(Cursor)
		s.wantFiles(original)
	}
}

func TestLinksAreKeptButNeverLeadOutOfAProject(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	eachLevel(t, func(t *testing.T, s testSite) {
		target, link := filepath.Join(t.TempDir(), "mcp.json"), s.path(".cursor/mcp.json")
		s.write(target, "{}")
		s.must(os.Chmod(target, 0o640))
		s.must(os.Mkdir(filepath.Dir(link), 0o750))
		s.must(os.Symlink(target, link))
		p := s.install(Cursor)
		if s.Inspect(Cursor).Installed != s.Global || (len(p.Problems) == 0) != s.Global {
			t.Errorf("problems: %v", p.Problems)
		}
		if _, err := os.Readlink(link); err != nil {
			t.Error(err)
		}
		if info, err := os.Stat(target); err != nil || info.Mode() != 0o640 {
			t.Errorf("mode %v, %v", info.Mode(), err)
		}
	})
}

func TestBackupsArePrivateAndTheDiffShowsNoNeighbours(t *testing.T) {
	s := newSite(t, true)
	const original = "{\n  \"key\": \"hush\",\n  \"mcpServers\": {\n  }\n}\n"
	s.write(s.path(".cursor/mcp.json"), original)
	p := NewPlan(s.Site)
	p.Install(Cursor, false)
	done := p.Apply(s, time.Now())
	if diff := done[0].Diff; strings.Contains(diff, "hush") || !strings.HasPrefix(diff, `+    "open-memex": {`) {
		t.Errorf("diff:\n%s", diff)
	}
	data, info, err := memex.ReadRegular(done[0].Backup, maxFileBytes)
	if err != nil || string(data) != original || runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("backup: %q, %v, %v", data, info, err)
	}
}

func TestDetect(t *testing.T) {
	s := newSite(t, false)
	s.write(filepath.Join(s.Home, ".codex", "config.toml"), "")
	s.write(s.path("opencode.jsonc"), "")
	s.write(s.path(".vscode/settings.json"), "")
	if got, want := s.Detect(), []Client{OpenCode, Codex, VSCode}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyTheUsersOwnLocalServerIsHarmless(t *testing.T) {
	for command, want := range map[string]bool{
		"open-memex mcp": true, "open-memex mcp --tools=all -C ${workspaceFolder}": true,
		"./open-memex mcp": false, "open-memex forget mcp": false, "open-memex mcp --url u --key-file f": false,
	} {
		if got := harmless(strings.Fields(command)); got != want {
			t.Errorf("%s: got %v", command, got)
		}
	}
}
