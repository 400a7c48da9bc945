package evidence

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/open-memex/open-memex/gitsync"
)

func treeOf(files map[string]string) Tree {
	return Tree{Files: slices.Sorted(maps.Keys(files)), Read: func(path string) string { return files[path] }}
}

// commit gets the hash that repeats one letter or digit.
func commit(name, message string, files ...string) gitsync.LogEntry {
	return gitsync.LogEntry{Hash: gitsync.Hash(strings.Repeat(name, 40)), At: time.Unix(1e9, 0).UTC(), Message: message, Changed: files}
}

func roomyPage(known ...string) Page {
	return Page{Bytes: 1 << 20, Known: known, Size: func(item Item) int { return len(item.Text) }, Mask: strings.Clone}
}

// shown gives the kind and the cites of each item on a page.
func shown(p Page, items []Item) (lines []string) {
	for _, item := range p.Select(items) {
		lines = append(lines, fmt.Sprint(item.Kind, item.Cites))
	}
	return lines
}

func same(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestWhichCommitsAreEvidence(t *testing.T) {
	t.Parallel()
	cache := commit("a", "Cache prices", "a.go")
	revert := commit("b", "Revert \"Cache prices\"\n\nThis reverts commit aaaaaaaa.\n\nPrices must be fresh.", "a.go")
	for name, c := range map[string]struct {
		log  []gitsync.LogEntry
		want []string
	}{
		"a revert":            {[]gitsync.LogEntry{revert, cache}, []string{"revert[bbbbbbbbbb aaaaaaaaaa]"}},
		"one that came back":  {[]gitsync.LogEntry{commit("c", "Cache prices (#9)", "a.go"), revert, cache}, nil},
		"one that was undone": {[]gitsync.LogEntry{commit("c", "Revert \"Revert \"Cache prices\"\"\n\nThis reverts commit bbbbbbb.", "a.go"), revert, cache}, nil},
		"a follow-up":         {[]gitsync.LogEntry{commit("c", "Lock it\n\nFollow-up to aaaaaaa", "a.go"), cache}, []string{"fix[cccccccccc aaaaaaaaaa]"}},
		"a squashed branch":   {[]gitsync.LogEntry{commit("c", "Add tax\n\n* Add tax\n\n* Undo\n\nThis reverts commit 1234567.", "a.go")}, nil},
	} {
		h := NewHistory(treeOf(map[string]string{"a.go": ""}))
		for _, entry := range c.log {
			h.Add(entry)
		}
		t.Run(name, func(t *testing.T) { same(t, c.want, shown(roomyPage(), h.Items())) })
	}
}

func TestAFixThatStillStandsComesFirst(t *testing.T) {
	t.Parallel()
	h := NewHistory(treeOf(map[string]string{"a.go": "package a\nlock(prices) // first\n", "b.go": "package b\n"}))
	gone, stands := commit("b", "Fix a regression", "b.go"), commit("a", "Fix a regression", "a.go")
	h.Add(gone)
	h.Add(stands)
	h.AddLine(gone.Hash, "b.go", "retry(forever)")
	h.AddLine(stands.Hash, "a.go", "\tlock(prices) // first")
	items := roomyPage().Select(h.Items())
	same(t, "2001-09-09 Fix a regression\nStill at a.go:2-2\nlock(prices) // first", items[0].Text)
	same(t, "2001-09-09 Fix a regression\nThe code has since been rewritten.", items[1].Text)
}

func TestFilesThatChangeTogether(t *testing.T) {
	t.Parallel()
	files := map[string]string{"api/spec.yaml": "", "client/gen.go": "", "main.go": "", "list.mk": ""}
	var log []gitsync.LogEntry
	for n := range 6 {
		test := fmt.Sprint("cases/", n)
		files[test] = ""
		added := commit("b", "Add a case", test, "list.mk")
		added.Added = []string{test}
		log = append(log, commit("a", "Change the API", "api/spec.yaml", "client/gen.go", "gone.go"), added, commit("c", "Other", "main.go"))
	}
	h := NewHistory(treeOf(files))
	for _, entry := range log {
		h.Add(entry)
	}
	var got []string
	for _, item := range roomyPage().Select(h.Items()) {
		got = append(got, item.Text)
	}
	same(t, []string{
		"Of the last 6 commits to api/spec.yaml, these changed too: client/gen.go (6)",
		"Of the last 6 commits that added a file to cases/, these changed too: list.mk (6)",
	}, got)
	same(t, 1, len(shown(roomyPage("Generate client/gen.go from api/spec.yaml."), h.Items())))
}

func TestReviewComments(t *testing.T) {
	t.Parallel()
	items := Reviews(treeOf(nil), []Comment{
		{Pull: 1, URL: "changed", Body: "Amounts are integer cents here.", Changed: true},
		{Pull: 1, URL: "first", Body: "Please wrap errors with context using %w."},
		{Pull: 1, URL: "same pull", Body: "Please wrap errors with context using %w."},
		{Pull: 2, URL: "second", Body: "We wrap errors with some context, like the others."},
		{Pull: 2, URL: "once", Body: "Could this loop overflow the buffer?"},
		{Pull: 3, URL: "praise", Body: "Nice!", Changed: true},
		{Pull: 4, URL: "praise", Body: "Nice!"},
	})
	same(t, []string{"review[first second]", "review[changed]"}, shown(roomyPage(), items))
}

func TestDocsAndLintRules(t *testing.T) {
	t.Parallel()
	tree := treeOf(map[string]string{
		"CONTRIBUTING.md":          "## Hello\nThank you!\n## Money\nNever use `float64` for amounts.",
		"README.md":                "Never mind.",
		"vendor/x/CONTRIBUTING.md": "Never use tabs.",
		".golangci.yml":            "run: {}\nsettings:\n  forbidigo:\n    - msg: use the printer\n  other: 1\n",
		"pyproject.toml":           "[project]\nname = 'x'\n",
	})
	items := append(Docs(tree), LintRules(tree)...)
	same(t, []string{"doc[CONTRIBUTING.md:4]", "doc[CONTRIBUTING.md:2]", "lint[.golangci.yml:3]"}, shown(roomyPage(), items))
	same(t, "forbidigo:\n- msg: use the printer", roomyPage().Select(items)[2].Text)
	same(t, []string{"doc[CONTRIBUTING.md:2]"}, shown(roomyPage("Never use float64 for amounts.", "Print so (.golangci.yml:3)"), items))
}

func TestAQuoteIsMaskedBeforeItIsCut(t *testing.T) {
	t.Parallel()
	p := roomyPage()
	p.Mask = strings.NewReplacer("secret-to-the-end", "x").Replace
	item := Item{Kind: Doc, Cites: []string{"a"}, quotes: []quote{{"a secret-to-the-end", 10}}}
	same(t, "a x", p.Select([]Item{item})[0].Text)
}
