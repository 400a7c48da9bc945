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
