package outline

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// Pages are put together at random from parts that each hold a word of their own.
func TestNoWordIsLostOrPartedFromItsHeading(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("And so on. ", 40)
	shapes := []string{
		"%s.", "%s:", "**%s**", "- %s", "- %s.", "- %s:", "1. %s", "  - %s", "```\n%s\n```", "> %s", "| %s |\n|-|-|",
		"### a %s", "%s " + long, "- %s " + strings.Repeat(long, 8), "<details><summary>a %s</summary>", "</details>\n%s",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		page, words := "## Never\n", 1+random.IntN(12)
		for i := range words {
			page += fmt.Sprintf(shapes[random.IntN(len(shapes))], fmt.Sprintf("w%dw", i)) + "\n\n"[random.IntN(2):]
		}
		all := ""
		for _, p := range Parse(page, "", 1).Passages(nil) {
			if all += p.Text(); !strings.HasPrefix(p.Text(), "Never") {
				t.Fatalf("%q lacks its heading in:\n%s", p.Text(), page)
			}
		}
		for i := range words {
			if !strings.Contains(all, fmt.Sprintf("w%dw", i)) {
				t.Fatalf("word %d is lost from:\n%s", i, strings.ReplaceAll(page, long, "…"))
			}
		}
	}
}

func FuzzPassagesComeFromTheirLines(f *testing.F) {
	f.Add("# A\nDo:\n- b\n  - c\n\n```\nd\n```\n| e |\n|-|\n> f\n1. g\n---\n")
	f.Add("<details>\n<summary>a</summary>\n<!-- b\n-->c @d.md\n</details>\n## Status\nok\n## Decision\ne\n")
	f.Add(strings.Repeat("- > ", maxDepth) + "a\n")
	f.Fuzz(func(t *testing.T, text string) {
		lines := 1 + strings.Count(text, "\n")
		page := Parse(text, "", 1)
		for _, d := range page.TakeDecisions(nil, false, "") {
			if d.Line < 1 || d.Line > lines {
				t.Errorf("%+v is on no line of the page", d)
			}
		}
		for _, p := range page.Passages(nil) {
			if p.Line < 1 || p.Line > lines || !strings.Contains(p.Text(), strings.TrimSpace(p.Body)) {
				t.Errorf("%+v is on no line of the page, or loses its body", p)
			}
		}
	})
}

func TestWhatLiesTooDeepIsKeptAsText(t *testing.T) {
	t.Parallel()
	deep := strings.Repeat("- ", 10*wholeSize) + "last"
	passages := Parse(deep+"\n\nAfter.", "", 1).Passages(nil)
	if len(passages) != 2 || !strings.HasSuffix(passages[0].Body, "- last") || len(passages[0].Body) < len(deep)-4*maxDepth {
		t.Errorf("got %d passages: %.200v", len(passages), passages)
	}
}
