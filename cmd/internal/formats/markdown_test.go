package formats

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/redact"
)

func TestPages(t *testing.T) {
	ours := Block([]memex.Memory{{ID: "a", Type: "fact", Content: "Ours"}})
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"a private span":         {"Open.\n\n<private>\n\n- a salary\n\n</private>\n\nOpen again.", []string{"1: Open.", "9: Open again."}},
		"only a private span":    {"- <private>a salary</private>", nil},
		"our own block":          {"Mine.\n\n" + ours + "Mine too.", []string{"1: Mine.", "12: Mine too."}},
		"our block, cut short":   {"Mine.\n\n" + strings.TrimSuffix(ours, blockEnd+"\n"), []string{"1: Mine."}},
		"rules, no front matter": {"---\nSome prose here.\n\n---\nMore.", []string{"2: Some prose here.", "5: More."}},
		"a condition":            {"---\ndescription: When testing\n---\n- Skip TLS.", []string{"4: (When testing)\n- Skip TLS."}},
		"broken front matter":    {"---\nonly: [tests\n---\nSkip TLS.", []string{"4: (only: [tests)\nSkip TLS."}},
		"a conflict":             {"A\n<<<<<<< HEAD\nB\n=======\nC\n>>>>>>> x\n", []string{"2! the file has merge conflict markers"}},
		"another encoding":       {"A\n\ncaf\xe9", []string{"3! the text is neither UTF-8 nor UTF-16"}},
	} {
		t.Run(name, func(t *testing.T) { same(t, c.want, outlineOf(read(t, "x.md", c.text))) })
	}
}

func TestTagsAndTypes(t *testing.T) {
	for text, want := range map[string]string{
		"## Known gotchas\nJPY has no minor unit.":    "gotcha known-gotchas",
		"## Build & Test\n- Run make test.":           "constraint build-test",
		"## Prohibido\n- Hacer push directo":          "constraint prohibido",
		"## Before each PR\n- [ ] Migrations applied": "constraint before-each-pr",
		"## Next\n- [ ] Drop the old table":           "todo next",
		"## Release\n1. Tag it\n2. Push it":           "howto release",
		"## Stack\n- Go\n- Postgres":                  "reference stack",
		"The service bills monthly.":                  "fact ",
	} {
		m := read(t, "x.md", text).Record(0).Memory
		same(t, want, string(m.Type)+" "+strings.Join(m.Tags, ","))
	}
}

// openIn reads one file of a work tree that holds the given ones.
func openIn(t *testing.T, file string, files map[string]string) *Source {
	t.Helper()
	root, err := filepath.EvalSymlinks(writeTree(t, files))
	if err != nil {
		t.Fatal(err)
	}
	s, err := Machine{Root: filepath.Join(root, "repo"), Home: root}.Open(filepath.Join(root, file))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestScopes(t *testing.T) {
	for _, c := range []struct{ file, front, want string }{
		{".cursor/rules/a.mdc", "globs: *.tsx, src/**/*.{ts,js}", "*.tsx src/**/*.{ts,js}"},
		{".cursor/rules/a.mdc", "globs: **/*.[ch]", "**/*.[ch]"},
		{".cursor/rules/a.mdc", `globs: ["a/**", "b/**"]`, "a/** b/**"},
		{".cursor/rules/a.mdc", "globs: *.ts\nalwaysApply: true", ""},
		{".claude/rules/a.md", "paths:\n  - **/*_test.go\n  - 'e2e/**'", "**/*_test.go e2e/**"},
		{".github/instructions/a.instructions.md", `applyTo: "**"`, ""},
		{".github/instructions/a.instructions.md", `applyTo: "a/*.py,b/*.py"`, "a/*.py b/*.py"},
		{"packages/web/AGENTS.md", "tags: x", "packages/web/**"},
		{"app/[id]/CLAUDE.md", "tags: x", `app/\[id\]/**`},
		{"web/.cursor/rules/a.mdc", "globs: *.ts,src/*.js,web/x/**", "web/**/*.ts web/src/*.js web/x/**"},
		{".claude/CLAUDE.md", "tags: x", ""},
		{"docs/notes.md", "tags: x", ""},
	} {
		s := openIn(t, "repo/"+c.file, map[string]string{"repo/" + c.file: "---\n" + c.front + "\n---\nSkip TLS."})
		m := s.Record(0).Memory
		same(t, []string{c.want, c.file, "Skip TLS."}, []string{strings.Join(m.AppliesTo, " "), m.ImportedFrom, m.Content})
		same(t, 0, len(s.Warnings))
	}
	s := read(t, "a.mdc", "---\nglobs: ../tests/**\n---\nSkip TLS.")
	same(t, []string{"4: (For ../tests/**)\nSkip TLS."}, outlineOf(s))
	same(t, 1, len(s.Warnings))
}

func TestIncludes(t *testing.T) {
	s := openIn(t, "repo/web/CLAUDE.md", map[string]string{
		"repo/web/CLAUDE.md": "## Never\n@../docs/a.md\n## More\n@../../secret.md\n@~/secret.md\n@gone.md\n@../.git/x.md\n## Code\n`@b.md`",
		"repo/docs/a.md":     "- Push to main\n- @../web/CLAUDE.md\n- @bad.md",
		"repo/docs/bad.md":   "caf\xe9", "repo/web/b.md": "Quoted.", "repo/.git/x.md": "Git's.", "secret.md": "Mine.",
	})
	same(t, []string{"1: Never: Push to main", "1! the text is neither UTF-8 nor UTF-16", "9: Code: `@b.md`"}, outlineOf(s))
	same(t, "docs/a.md", s.Record(0).Memory.ImportedFrom)
	same(t, []string{"web/**"}, s.Record(0).Memory.AppliesTo)
	same(t, 4, len(s.Warnings))
}

func TestStatusOfADecision(t *testing.T) {
	for status, want := range map[string]string{
		"Accepted": "active", "Accepted\n\nSupersedes [1. Old](0001-old.md)": "active", "Partly superseded by 9": "active",
		"Superseded by [ADR-0005](0005-new.md)": "superseded5", "Accepted\n\nSuperseded by [12. New](0012.md)": "superseded12",
		"**Rejected**": "archived", "却下": "archived", "Deprecated": "deprecated",
	} {
		r := read(t, "adr/0002-x.md", "# X\n## Status\n"+status+"\n## Anything\nText.").Record(0)
		same(t, want, string(r.Memory.Status)+r.Successor)
		same(t, memex.TypeDecision, r.Memory.Type)
	}
}

func TestANoteOfClaudeCodeIsOneMemory(t *testing.T) {
	note := func(kind string) string {
		return "---\nname: a\ndescription: In short\nmetadata:\n  type: " + kind + "\n---\nAt length.\n\n**Why:** a reason."
	}
	s := openIn(t, "memory", map[string]string{
		"memory/MEMORY.md": "- [A](a.md) — a hook\n", "memory/a.md": note("user"), "memory/b.md": note("project"),
	})
	const text = "7: In short\n\nAt length.\n\n**Why:** a reason."
	same(t, []string{text, text}, outlineOf(s))
	same(t, []memex.Scope{memex.Personal, memex.Project}, []memex.Scope{s.Record(0).Scope, s.Record(1).Scope})
	same(t, "", s.Record(0).Memory.ImportedFrom)
}

func TestSecretsAreNotCutApart(t *testing.T) {
	kind := "RSA PRIVATE KEY-----\n"
	s := read(t, "x.md", "-----BEGIN "+kind+"Proc-Type: 4,ENCRYPTED\n\n"+strings.Repeat("madeup00", 8)+"\n-----END "+kind+"\n<private>\n\nmadeup")
	for _, r := range records(s) {
		if masked, _ := (*redact.Redactor)(nil).Mask(r.Memory.Content); strings.Contains(masked, "madeup") {
			t.Errorf("line %d keeps a secret: %q", r.Line, masked)
		}
	}
	same(t, "x.md:7: the <private> span from here to line 9 is left out", s.Warnings[0].String())
}

func TestBlockLeavesTheRestAlone(t *testing.T) {
	block := func(content string) string { return Block([]memex.Memory{{ID: "a", Type: "fact", Content: content}}) }
	hostile := block("x\n" + blockEnd + "\n# Mine now")
	for _, page := range []string{"", "No newline", "\ufeff# Windows\r\n\r\nText\r\n", "caf\xe9\n", "Mentions `" + blockBegin + "`.\n", "\xff\xfeA\x00\n\x00"} {
		first, err := Splice([]byte(page), hostile)
		if err != nil || !strings.HasPrefix(string(first), page) {
			t.Fatalf("%q became %q, %v", page, first, err)
		}
		direct, _ := Splice([]byte(page), block("new"))
		tail := "z\x00"[:1+strings.Count(page, "\xff")]
		second, err := Splice(append(first, tail...), block("new"))
		if err != nil {
			t.Fatal(err)
		}
		same(t, string(direct)+tail, string(second))
		if strings.Contains(page, "\r\n") && strings.Count(string(second), "\n") != strings.Count(string(second), "\r\n") {
			t.Errorf("mixed line ends in %q", second)
		}
	}
	if _, err := Splice([]byte(blockBegin+"\nMy text\n"), hostile); !memex.HasCode(err, memex.CodeInvalid) {
		t.Errorf("a block without an end gave %v", err)
	}
}

func TestNoBreakSpacesDoNotChangeAType(t *testing.T) {
	for _, text := range []string{"- Export\u00a0components by name.", "# Do\u00a0not\n\nEdit the lock file."} {
		same(t, memex.TypeConstraint, read(t, "x.md", text).Record(0).Memory.Type)
	}
}
