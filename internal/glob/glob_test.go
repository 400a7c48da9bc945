package glob_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/internal/glob"
)

func TestCovers(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ patterns, in, out string }{
		{"", "a.go pay/a.go", ""},
		{"*.go", "a.go pay/deep/a.go", "a.gox go"},
		{"/*.go", "a.go", "pay/a.go"},
		{"pay", "pay pay/a.go cmd/pay/a.go", "payroll/a.go"},
		{"pay/", "pay/a.go cmd/pay/a.go", "payroll/a.go"},
		{"./pay", "pay/a.go", "cmd/pay/a.go"},
		{"cmd/pay", "cmd/pay/deep/a.go", "x/cmd/pay/a.go cmd/payroll"},
		{"pay/**", "pay pay/a.go pay/deep/.env", "cmd/pay/a.go"},
		{"pay/*.go", "pay/a.go", "pay/deep/a.go"},
		{"pay/**/*_test.go", "pay/a_test.go pay/deep/a_test.go", "pay/a.go"},
		{"*.{ts,tsx}, docs/", "a.ts ui/a.tsx docs/a.md", "a.js"},
		{`app/\[id\]/**`, "app/[id]/page.tsx", "app/i/page.tsx"},
		{"src/**, !src/gen, src/gen/keep.go", "src/a.go src/gen/keep.go", "src/gen/a.go a.go"},
		{"!vendor", "a.go", "vendor/a.go"},
		{".", "a.go pay/a.go", ""},
		{"pay/[", "", "pay/[ pay/a.go"},
	} {
		patterns := glob.Split(c.patterns)
		for path := range strings.FieldsSeq(c.in + " " + c.out) {
			if want := slices.Contains(strings.Fields(c.in), path); glob.Covers(patterns, path) != want {
				t.Errorf("Covers(%q, %q) = %t", patterns, path, !want)
			}
		}
	}
}

func TestCheckGivesTheReason(t *testing.T) {
	t.Parallel()
	for pattern, want := range map[string]string{
		"!": "no file", "/": "no file", "src/[a": "not closed", "*.{ts": "not closed", "../x/**": "out of", "C:/src": "out of",
		`src\pay`: "backslash", `src\**`: "backslash", "a\x1bb": "control", strings.Repeat("{a,b}", 9): "too many",
		strings.Repeat("{a,b,c,d,e,f,g}", 3): "the limit is 256", strings.Repeat("a", 1025): "limit of 1024 bytes",
	} {
		if err := glob.Check(pattern); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Check(%q) = %v, want %q", pattern, err, want)
		}
	}
}

func TestRoot(t *testing.T) {
	t.Parallel()
	for pattern, want := range map[string]string{"*.go": "", "pay": "", "/pay": "pay", "a/b/**/*.go": "a/b", "a/b*/c": "a", "a/b.go": "a/b.go"} {
		if got := glob.Root(pattern); got != want {
			t.Errorf("Root(%q) = %q, want %q", pattern, got, want)
		}
	}
}

func FuzzMatch(f *testing.F) {
	f.Add("pay/**/*.{go,ts}", "pay/a/b.go")
	f.Add(`/a\[[b-d]?/`, "a[cx/y")
	f.Add("./a/b", "a/b")
	f.Fuzz(func(t *testing.T, pattern, path string) {
		if !fs.ValidPath(path) || strings.HasPrefix(pattern, "!") || !glob.Match(pattern, path) {
			return
		}
		if root := glob.Root(pattern); root != "" && !strings.HasPrefix(path+"/", root+"/") {
			t.Errorf("%q matches %q, outside its root %q", pattern, path, root)
		}
		if !glob.Covers([]string{pattern}, path) || glob.Covers([]string{pattern, "!" + pattern}, path) {
			t.Errorf("%q matches %q, but does not decide its scope", pattern, path)
		}
	})
}
