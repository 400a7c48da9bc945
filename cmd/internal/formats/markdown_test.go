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
		"a conflict":             {"A\nfunc TestBlockLeavesTheRestAlone(t *testing.T) {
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
