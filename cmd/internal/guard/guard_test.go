package guard

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/open-memex/open-memex/memex"
)

func TestForbidden(t *testing.T) {
	const text = "x := 1\r\nfmt.Println(x)\r\n// TODO\r\n"
	for _, c := range []struct {
		forbid, path string
		lines        []int
	}{
		{`fmt\.Print`, "cmd/a.go", []int{11}},
		{`fmt\.Print`, "lib/a.go", nil},
		{`\(x\)$`, "cmd/a.go", []int{11}},
		{`(?i)todo|^x`, "cmd/a.go", []int{10, 12}},
		{`1\s+fmt`, "cmd/a.go", nil},
		{`fmt(`, "cmd/a.go", nil},
		{`fmt|`, "cmd/a.go", nil},
	} {
		var got []int
		for _, line := range New("m", []string{"cmd"}, memex.Guard{Forbid: c.forbid}).Forbidden(c.path, text, 10) {
			got = append(got, line.Number)
		}
		if !slices.Equal(got, c.lines) {
			t.Errorf("%s in %s: lines %v, want %v", c.forbid, c.path, got, c.lines)
		}
	}
}

func TestUnaccompanied(t *testing.T) {
	for _, c := range []struct{ with, changed, want string }{
		{"docs/** *.md", "README api/a.proto", "api/a.proto"},
		{"docs/** *.md", "api/a.proto NEWS.md", ""},
		{"docs/**", "README", ""},
		{"", "api/a.proto", ""},
		{"docs/[", "api/a.proto", ""},
	} {
		rule := New("m", []string{"api"}, memex.Guard{With: strings.Fields(c.with)})
		if got, broken := rule.Unaccompanied(strings.Fields(c.changed)); got != c.want || broken != (c.want != "") {
			t.Errorf("%+v: got %q, %v", c, got, broken)
		}
	}
}

func TestQuestions(t *testing.T) {
	rule := New("m", []string{"api"}, memex.Guard{Command: `^git push .*--force$`})
	for command, want := range map[string]bool{
		"git push origin --force":                 true,
		"cd a && git  push origin --force; ls":    true,
		"git push \\\n  origin --force":           true,
		"git push origin --force-with-lease":      false,
		"echo git push origin --force >notes.txt": false,
	} {
		if rule.Questions(command) != want {
			t.Errorf("Questions(%q) = %v", command, !want)
		}
	}
}

func TestCommits(t *testing.T) {
	for command, want := range map[string]bool{
		"git commit":                             true,
		"git add -A && git commit -m x":          true,
		`git -C "a b" -c user.name=A commit -am`: true,
		"git log --grep commit":                  false,
		"git commit-graph write":                 false,
	} {
		if Commits(command) != want {
			t.Errorf("Commits(%q) = %v", command, !want)
		}
	}
}

func TestPower(t *testing.T) {
	for standing, want := range map[Standing]Power{
		{Live: true, Own: true}:                      Asks,
		{Live: true, Reviewed: true}:                 Asks,
		{Live: true, Reviewed: true, Followed: true}: Tells,
		{Live: true, Followed: true}:                 Idle,
		{Live: true}:                                 Idle,
		{Own: true, Reviewed: true}:                  Idle,
	} {
		if got := standing.Power(); got != want {
			t.Errorf("%+v: power %d, want %d", standing, got, want)
		}
	}
}

func TestCluesNeverHideAMatch(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "sk", "B", "a b", "(a|Bs)", "(k|)", "(?i)", "(?i:sk)", "|", "?", "+", "*", `\b`, "[ab]", "{0,2}"})
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOfN(pieces, 1, 6).Draw(t, "pattern"), "")
		text := rapid.StringOfN(rapid.RuneFrom([]rune("abABskSK ſ\u212a")), 0, 8, -1).Draw(t, "text")
		if re, err := regexp.Compile(source); err == nil && re.MatchString(text) && !(&pattern{source: source}).mayMatch(text) {
			t.Fatalf("%s matches %q", source, text)
		}
	})
}

func BenchmarkEditUnder200Guards(b *testing.B) {
	var guards []memex.Guard
	for i := range 200 {
		guards = append(guards, memex.Guard{Forbid: fmt.Sprintf(`\blegacy%d\.(Open|Dial)\w*\(`, i)})
	}
	for b.Loop() {
		for _, g := range guards {
			New("m", []string{"cmd/**"}, g).Forbidden("cmd/a.go", "\tconn, err := pool.Open(ctx)\n", 1)
		}
	}
}
