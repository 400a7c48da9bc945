package anchor

import (
	"strings"
	"testing"
)

func TestCompareTellsDeletedCodeFromChanged(t *testing.T) {
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(retry) }
	function := retry[strings.Index(retry, "// Retry"):strings.Index(retry, "func Close")]
	const other = "func Open(name string) error {\n\tdial(name)\n\treturn nil\n}\n\n"
	for _, c := range []struct{ name, lines, after, now string }{
		{"deleted with its comment", "6-16", edit(function, ""), ""},
		{"deleted with its import", "5-16", edit(function, "", `import "time"`, ""), ""},
		{"deleted, and its neighbours changed", "6-16", edit(function, "", "flush()", "sync()") + other, ""},
		{"another function in its place", "5-16", edit(function, other), ""},
		{"all but its name rewritten", "6-16", "package pay\n\nfunc Retry(job Job) {\n\tqueue.Put(job)\n}\n\n" + other, "3-5"},
		{"renamed", "6-16", edit("Retry", "Again"), "6-16"},
		{"changed, and moved past its neighbour", "6-16", edit(function, "") + strings.Replace(function, "range 5", "range 9", 1), "10-20"},
		{"cut short, and its neighbour changed", "6-16", edit("\t\twait *= 2\n", "", "Close", "Shut", "// Retry", "// It"), "6-15"},
		{"one line changed in its place", "13", edit("wait *= 2", "pause()"), "13"},
		{"one line changed with all around it", "13", "//\n//\n" + edit("*= 2", "*= 3", "again", "more", "GaveUp", "Done"), "15"},
	} {
		t.Run(c.name, func(t *testing.T) {
			root := t.TempDir()
			write(t, root, "a.go", retry)
			a := mustMake(t, root, "a.go:"+c.lines)
			write(t, root, "a.go", c.after)
			original, ok := FindOriginal(a, []byte("// moved\n"+retry))
			if _, changed := FindOriginal(a, []byte(c.after)); !ok || changed {
				t.Fatalf("the original is found before: %v, and after: %v", ok, changed)
			}
			got := NewTree(root, nil).Compare(a, original)
			if got.Span.String() != c.now || strings.HasSuffix(got.Stale, "is gone") != (c.now == "") {
				t.Errorf("got %+v, want lines %q", got, c.now)
			}
		})
	}
}
