package evidence

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzAPageIsTextWithinItsSize(f *testing.F) {
	f.Add("Revert \"Cache\"\n\nThis reverts commit aaaaaaaa.\n\nIt must be fresh.", "# Style\n- Never use `a/b`, because /* so */\n")
	f.Add("Fix it\n\nFollow-up to aaaaaaa", "depguard:\n  deny: [a]\n[tool.ruff]\nx = 1\n")
	f.Fuzz(func(t *testing.T, message, file string) {
		tree := treeOf(map[string]string{"a.go": file, "CONTRIBUTING.md": file, ".golangci.yml": file})
		h := NewHistory(tree)
		newer := commit("b", message, "a.go")
		h.Add(newer)
		h.Add(commit("a", message, "a.go"))
		for line := range strings.Lines(file) {
			h.AddLine(newer.Hash, "a.go", line)
		}
		comments := []Comment{{Pull: 1, URL: "one", Body: message}, {Pull: 2, URL: "two", Body: message}}
		page := roomyPage(message)
		page.Bytes = 2000
		size := 0
		for _, item := range page.Select(slices.Concat(h.Items(), Docs(tree), LintRules(tree), Reviews(tree, comments))) {
			size += len(item.Text)
			if !utf8.ValidString(item.Text) || len(item.Cites) == 0 || slices.ContainsFunc(item.Files, func(file string) bool { return !tree.has(file) }) {
				t.Errorf("%+v is no text, cites nothing, or names a file that is not there", item)
			}
		}
		if size > page.Bytes {
			t.Errorf("the page has %d bytes", size)
		}
	})
}
