package formats

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/open-memex/open-memex/memex"
)

func TestTypeScriptMemory(t *testing.T) {
	const content = "Amounts are integer cents: floats drifted (PR #12)."
	at := time.Date(2026, 11, 3, 15, 20, 11, 482e6, time.UTC)
	r := read(t, "a.md", sample(t, "typescript.md")).Record(0)
	same(t, Record{Position: Position{Path: "a.md"}, Scope: memex.Project, Memory: memex.Memory{
		ID: "01M6GVBAR0W5C8EJ2MZP6YF1KS", Type: memex.TypeDecision, Content: content, Tags: []string{"money"}, Aliases: []string{"minor units"},
		Status: memex.Active, Source: memex.SourceTool, Origin: memex.OwnerStatement, Importance: 4,
		CreatedAt: time.Date(2026, 11, 3, 14, 0, 0, 0, time.UTC), UpdatedAt: at,
		ReviewState: memex.Published, ProposedBy: "Ann Lee", ApprovedBy: "Bo Chen", ApprovedHash: memex.ContentHash(content),
		ReviewHistory: []memex.ReviewStep{{At: at, By: "Bo Chen", From: memex.Approved, To: memex.Published}},
		Extras:        []memex.Extra{{Key: "x_team", Value: "blue\n"}},
	}}, r)
}

func TestTypeScriptVersion1(t *testing.T) {
	for priority, want := range map[string]int{"3": 2, "4": 3, "7": 3, "8": 4} {
		r := read(t, "a.md", "---\nid: a\nscope_kind: user\ntype: instruction\nsource: cli\ncreated_at: 1790000000000\npriority: "+priority+"\n---\nBe brief.").Record(0)
		m := r.Memory
		same(t, []any{nil, memex.Personal, memex.TypeKnowledge, memex.SourceImport, want, int64(1790000000), 0},
			[]any{r.Err, r.Scope, m.Type, m.Source, m.Importance, m.CreatedAt.Unix(), len(m.Extras)})
	}
}

func TestBrokenTypeScriptFileIsNotTakenForNotes(t *testing.T) {
	for change, want := range map[[2]string]string{
		{"status: active", "status: gone"}:       `11! unknown status "gone"`,
		{"importance: high", "importance: huge"}: `10! unknown importance "huge"`,
		{"blue\n---\n", "blue\n"}:                "1! the front matter never ends",
	} {
		same(t, []string{want}, outlineOf(read(t, "a.md", strings.Replace(sample(t, "typescript.md"), change[0], change[1], 1))))
	}
}

func TestGraph(t *testing.T) {
	s := read(t, "memory.jsonl", sample(t, "graph.jsonl")+`{"type":"relation","from":"Ann"}`+"\n"+`{"name":"X","observations":"one"}`)
	same(t, []string{
		"5! the record is neither an entity nor a relation", "6! observations must not be a JSON string",
		"1: Ann (person)", "1: Ann: Reviews on Mondays", "1: Ann: Speaks Français", "2: Billing (service)",
		"3: Ann works on Billing", "4: Billing depends on Ledger",
	}, outlineOf(s))
	ann, billing := s.Record(2).Memory, s.Record(5).Memory
	to := func(m memex.Memory) memex.Link { return memex.Link{Type: memex.LinkRelatedTo, To: m.ID} }
	same(t, []memex.Link{to(billing)}, ann.Links)
	same(t, []memex.Link{to(ann)}, s.Record(3).Memory.Links)
	same(t, []memex.Link{to(ann), to(billing)}, s.Record(6).Memory.Links)
	same(t, []memex.Link{to(billing)}, s.Record(7).Memory.Links) // Ledger is no entity
}

func TestEngram(t *testing.T) {
	s := read(t, "engram-export.json", sample(t, "engram.json"))
	same(t, []string{"6: Sessions\n\nWe keep them in Redis.", "7: Sessions move to Postgres.", "8: Tabs\n\nI indent that way.", "10: Cart\n\nIt rounds twice."}, outlineOf(s))
	old, current := s.Record(0).Memory, s.Record(1).Memory
	same(t, []any{memex.Superseded, current.ID, old.ID}, []any{old.Status, old.SupersededBy, current.Supersedes})
	same(t, []any{memex.TypeKnowledge, []string{"auth/sessions", "architecture"}, "s1", "2026-03-01T10:00:00Z"},
		[]any{old.Type, old.Tags, old.Session, old.CreatedAt.Format(time.RFC3339)})
	same(t, []any{"billing", memex.Personal, "", "shop"}, []any{s.Record(0).Project, s.Record(2).Scope, s.Record(2).Project, s.Record(3).Project})
}

func TestDiscover(t *testing.T) {
	dir := writeTree(t, map[string]string{
		"repo/CLAUDE.md": "", "repo/CLAUDE.local.md": "", "repo/.cursor/rules/a.mdc": "", "repo/notes/ai/a.md": "", "repo/README.md": "",
		"repo/web/AGENTS.md": "", "repo/vendor/x/AGENTS.md": "", "repo/docs/adr/0001-a.md": "",
		"home/.claude/CLAUDE.md": "", "home/graph.jsonl": "", "home/.config/opencode/open-memex.jsonc": "{// moved\n\"memoryDir\": \"notes/ai\",}",
	})
	var got []string
	env := map[string]string{"MEMORY_FILE_PATH": filepath.Join(dir, "home", "graph.jsonl")}
	m := Machine{Home: filepath.Join(dir, "home"), Root: filepath.Join(dir, "repo"), Getenv: func(name string) string { return env[name] }}
	for _, c := range m.Discover([]string{"CLAUDE.md", "web/AGENTS.md", "vendor/x/AGENTS.md", "docs/adr/0001-a.md"}) {
		got = append(got, string(c.Scope)+" "+filepath.ToSlash(strings.TrimPrefix(c.Path, dir)))
	}
	same(t, []string{"project /repo/notes/ai", "project /repo/CLAUDE.md", "project /repo/.cursor/rules",
		"project /repo/docs/adr", "project /repo/web/AGENTS.md",
		"personal /repo/CLAUDE.local.md", "personal /home/.claude/CLAUDE.md", "personal /home/graph.jsonl"}, got)
}

func TestDiscoverFollowsAMovedClientFolder(t *testing.T) {
	for variable, file := range map[string]string{
		"CLAUDE_CONFIG_DIR": "CLAUDE.md", "CODEX_HOME": "AGENTS.md", "XDG_CONFIG_HOME": "opencode/AGENTS.md",
		"GEMINI_CLI_HOME": ".gemini/GEMINI.md", "COPILOT_HOME": "copilot-instructions.md",
	} {
		env := map[string]string{variable: writeTree(t, map[string]string{file: ""})}
		m := Machine{Home: t.TempDir(), Getenv: func(name string) string { return env[name] }}
		same(t, []Candidate{{filepath.Join(env[variable], file), memex.Personal}}, m.Discover(nil))
	}
}
