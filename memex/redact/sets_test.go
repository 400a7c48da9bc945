package redact

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestModelWrittenSets(t *testing.T) {
	for _, set := range []struct {
		name                     string
		leastMasked, mostChanged float64
	}{
		{"tuned", 0.975, 0.002},
		{"unseen", 0.9, 0.01},
	} {
		t.Run(set.name, func(t *testing.T) {
			secrets, harmless := linesOf(t, set.name+".secrets.tsv"), linesOf(t, set.name+".harmless.txt")
			masked, changed := 0, 0
			for _, line := range secrets {
				secret, text, _ := strings.Cut(line, "\t")
				if !strings.Contains(text, secret) {
					t.Fatalf("%q does not hold its secret", line)
				}
				if got, _ := mask(text); !strings.Contains(got, secret) {
					masked++
				}
			}
			for _, text := range harmless {
				if got, _ := mask(text); got != text {
					changed++
				}
			}
			t.Logf("%d of %d secrets masked, %d of %d harmless lines changed", masked, len(secrets), changed, len(harmless))
			if float64(masked) < set.leastMasked*float64(len(secrets)) {
				t.Errorf("want at least %.1f%% masked", 100*set.leastMasked)
			}
			if float64(changed) > set.mostChanged*float64(len(harmless)) {
				t.Errorf("want at most %.1f%% changed", 100*set.mostChanged)
			}
		})
	}
}

func linesOf(t *testing.T, name string) []string {
	t.Helper()
	file, err := os.ReadFile(filepath.Join("..", "..", "testdata", "masking", name))
	if err != nil {
		t.Fatal(err)
	}
	decode := strings.NewReplacer(`\n`, "\n", "¦", "")
	var lines []string
	for line := range strings.Lines(string(file)) {
		lines = append(lines, decode.Replace(strings.TrimRight(line, "\r\n")))
	}
	return lines
}
