package formats

import (
	"strings"
	"testing"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/redact"
)

func TestStatements(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"bullets and paragraphs": {"# T\n\nOne line\nand more.\n\n* Run the tests\n* Push after review\n", []string{"3: One line\nand more.", "6: Run the tests", "7: Push after review"}},
		"sub-bullets stay":       {"- Deploy with care\n  - not on Fridays\n\n  Ask first.\n- Other rule here", []string{"1: Deploy with care\n- not on Fridays\n\nAsk first.", "5: Other rule here"}},
		"a lead-in is repeated":  {"In tests, never:\n- call the network\n- sleep for long", []string{"2: In tests, never: call the network", "3: In tests, never: sleep for long"}},
		"a long lead-in is cut":  {strings.Repeat("Words. ", 80) + "So never:\n- call the network", []string{"1: " + strings.Repeat("Words. ", 80) + "So never:", "2: So never: call the network"}},
		"a label in bold":        {"**Frontend**\n\n- Use named exports", []string{"3: **Frontend**: Use named exports"}},
		"a forbidding heading":   {"## Don't\n### Go\n- Use global state\n## Do\n- Pass a context", []string{"3: Don't: Use global state", "5: Pass a context"}},
		"no-break spaces":        {"##\u00a0Never\n-\u00a0Use global\u00a0state\n\u00a0\u00a0- even in tests", []string{"2: Never: Use global\u00a0state\n- even in tests"}},
		"both sides":             {"## Do's and Don'ts\n- Pass a context", []string{"2: Pass a context"}},
		"steps stay whole":       {"## Release\n1. Tag the commit\n2. Push the tag", []string{"2: Release:\n\n1. Tag the commit\n2. Push the tag"}},
		"numbered rules do not":  {"## Rules\n1. Tag each release\n2. Never push to main", []string{"2: Tag each release", "3: Never push to main"}},
		"names stay whole":       {"We use:\n- Go\n- Postgres 16", []string{"1: We use:\n\n- Go\n- Postgres 16"}},
		"Chinese bullets":        {"- 发布前先运行测试\n- 金额用整数", []string{"1: 发布前先运行测试", "2: 金额用整数"}},
		"code joins its text":    {"Build it:\n\n```sh\n# not a heading\n- not a bullet\n```\n\nNext.", []string{"1: Build it:\n\n```sh\n# not a heading\n- not a bullet\n```", "8: Next."}},
		"code under a heading":   {"Commands\n========\n```\nmake\n```", []string{"3: Commands:\n\n```\nmake\n```"}},
		"an underlined heading":  {"Text.\n\nTitle\n-----\nMore.", []string{"1: Text.", "5: More."}},
		"a table":                {"## Ports\n| a | 1 |\n|---|---|\n| b | 2 |", []string{"2: Ports:\n\n| a | 1 |\n|---|---|\n| b | 2 |"}},
		"a quote":                {"> Keep it small.\n> Always.", []string{"1: > Keep it small.\n> Always."}},
		"furniture":              {"[![ci](a.svg)](b)\n\n@docs/x.md\n\n- [Top](#top)\n\n<!-- a\n\nb -->\n\n---\n\n[x]: http://y\n\nReal.", []string{"15: Real."}},
		"a private span":         {"Open.\n\n<private>\n\n- a salary\n\n</private>\n\nOpen again.", []string{"1: Open.", "9: Open again."}},
		"only a private span":    {"- <private>a salary</private>", nil},
		"our own block":          {"Mine.\n\n" + Block([]memex.Memory{{ID: "a", Type: "fact", Content: "Ours"}}) + "Mine too.", []string{"1: Mine.", "12: Mine too."}},
		"rules, no front matter": {"---\nSome prose here.\n\n---\nMore.", []string{"2: Some prose here.", "5: More."}},
		"a conflict":             {"A\n<<<<<<< HEAD\nB\n=======\nC\n>>>>>>> x\n", []string{"2! the file has merge conflict markers"}},
		"another encoding":       {"A\n\ncaf\xe9", []string{"3! the text is neither UTF-8 nor UTF-16"}},
	} {
		t.Run(name, func(t *testing.T) { same(t, c.want, outline(read(t, "x.md", c.text))) })
	}
}

func TestHeadingsGiveTagsAndTypes(t *testing.T) {
	var got []string
	for _, r := range records(read(t, "CLAUDE.md", sample(t, "notes.md"))) {
		got = append(got, string(r.Memory.Type)+" "+strings.Join(r.Memory.Tags, ","))
	}
	same(t, []string{"fact ", "fact build-test", "fact build-test", "gotcha known-gotchas", "gotcha known-gotchas", "todo next"}, got)
}

func TestTaskBelowALeadInIsATodo(t *testing.T) {
	m := read(t, "x.md", "Before the release:\n- [ ] Drop the old API").Record(0).Memory
	same(t, "todo Before the release: Drop the old API", string(m.Type)+" "+m.Content)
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

func TestCursorRule(t *testing.T) {
	s := read(t, "rule.mdc", sample(t, "rule.mdc"))
	same(t, []string{"9: Export components by name.", "10: Keep server state in queries."}, outline(s))
	same(t, 0, len(s.Warnings))
	same(t, []string{"*.tsx", "src/**/*.ts"}, s.Record(0).Memory.AppliesTo)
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
