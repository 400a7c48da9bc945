package guard

import (
	"slices"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/memex"
)

func FuzzCluesHideNoMatch(f *testing.F) {
	f.Add(`(?i)time\.Sleep|wait +for`, "TIME.sleep(1)")
	f.Add(`(?i)(ſk)+ \d`, "SK 1")
	f.Add(`a\x{fffd}`, "a\xef")
	f.Fuzz(func(t *testing.T, source, line string) {
		re, err := memex.CompilePattern("forbid", source)
		if err != nil || re == nil {
			return
		}
		p := pattern{source: source}
		if got, want := p.matches(line), re.MatchString(line); got != want {
			t.Errorf("%q on %q gives %v, and the pattern itself %v", source, line, got, want)
		}
	})
}

func FuzzAddedLinesAreTheSurplus(f *testing.F) {
	f.Add("a\nx\n", "x\na\n  x\r\nx")
	f.Add("", "x\n\n")
	f.Fuzz(func(t *testing.T, before, after string) {
		rule := New("id", nil, memex.Guard{Forbid: "x"})
		found := rule.Forbidden("a.go", after, 1)
		surplus := map[string]int{}
		for _, line := range found {
			surplus[strings.TrimSpace(line.Text)]++
		}
		for line := range strings.Lines(before) {
			line = strings.TrimSpace(line)
			surplus[line] = max(0, surplus[line]-1)
		}
		added := Added(found, before, after)
		for i, line := range added {
			if !slices.Contains(found, line) || i > 0 && added[i-1].Number >= line.Number {
				t.Errorf("line %d is reported twice, or breaks nothing", line.Number)
			}
			surplus[strings.TrimSpace(line.Text)]--
		}
		for text, n := range surplus {
			if n != 0 {
				t.Errorf("%q is reported %d times too few", text, n)
			}
		}
	})
}
