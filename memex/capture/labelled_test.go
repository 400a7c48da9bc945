package capture

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLabelledPrompts(t *testing.T) {
	for _, name := range []string{"development.tsv", "unseen.tsv"} {
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join("..", "..", "testdata", "capture", name))
			if err != nil {
				t.Fatal(err)
			}
			var prompts, durable, captured, right, rightScope int
			for line := range strings.Lines(string(data)) {
				label, prompt, _ := strings.Cut(strings.TrimSpace(line), "\t")
				got := FromPrompt(strings.ReplaceAll(prompt, `\n`, "\n"))
				prompts++
				if label != "-" {
					durable++
				}
				if len(got) > 0 {
					captured++
				}
				switch {
				case len(got) == 0 && label != "-":
					t.Logf("missed: %s", prompt)
				case len(got) == 0:
				case label == "-":
					t.Logf("wrong (%s): %s", got[0].Rule, prompt)
				case label != string(got[0].Scope):
					right++
					t.Logf("not %s: %s", label, prompt)
				default:
					right++
					rightScope++
				}
			}
			t.Logf("%d prompts: precision %d/%d, recall %d/%d, right scope %d/%d", prompts, right, captured, right, durable, rightScope, right)
			if prompts < 250 || right*100 < captured*92 || right*100 < durable*75 || rightScope*100 < right*90 {
				t.Error("want 250 prompts, precision 92%, recall 75% and the right scope for 90%")
			}
		})
	}
}
