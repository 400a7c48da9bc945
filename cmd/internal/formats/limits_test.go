package formats

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/formats/outline"
	"github.com/open-memex/open-memex/memex"
)

func TestAGzipPastTheLimitIsRefusedUnkept(t *testing.T) {
	// The members of a gzip file unpack as one stream.
	bomb := strings.Repeat(gzipped(strings.Repeat("\n", 1<<20)), MaxBytes>>20+1)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Read("x.jsonl.gz", strings.NewReader(bomb))
	runtime.ReadMemStats(&after)
	if !memex.HasCode(err, memex.CodeLimit) {
		t.Errorf("got %v, want the limit", err)
	}
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > MaxBytes/16 {
		t.Errorf("the refusal allocated %d MB", allocated>>20)
	}
}

func TestTooManyRecordsAreRefusedWhole(t *testing.T) {
	lines := strings.Repeat("1\n", maxRecords+9)
	for name, data := range map[string]string{
		"x.jsonl": lines,
		"x.json":  "[" + strings.Repeat("1,", maxRecords+9) + "1]",
		"x.tar":   archiveOf(member{name: "a.jsonl", text: lines[:maxRecords]}, member{name: "b.jsonl", text: lines[maxRecords:]}),
	} {
		if _, err := Read(name, strings.NewReader(data)); !memex.HasCode(err, memex.CodeLimit) {
			t.Errorf("%s: got %v, want the limit", name, err)
		}
	}
}

func TestAHugePageIsRefused(t *testing.T) {
	s := read(t, "x.md", strings.Repeat("- a\n", maxPageBytes/4+1))
	same(t, []string{"0! the file is over the limit of 8 MiB for Markdown"}, outlineOf(s))
}

func TestAPagePastALimitNamesIt(t *testing.T) {
	t.Parallel()
	chain := map[string]string{"a.md": "@0.md"}
	for i := range 2 * maxIncludeDepth {
		chain[fmt.Sprint(i, ".md")] = fmt.Sprintf("@%d.md", i+1)
	}
	for want, files := range map[string]map[string]string{
		"limit of 100000 lines":  {"a.md": strings.Repeat("\n", outline.MaxLines+1)},
		"limit of 256 KiB":       {"a.md": "---\ntitle: " + strings.Repeat("a", memex.MaxFileBytes) + "\n---\nRule."},
		"the limit is 64 tags":   {"a.md": "---\ntags: " + strings.Repeat("a,", 65) + "\n---\nRule."},
		"limit of 8 MiB":         {"a.md": "@b.md", "b.md": strings.Repeat("a", maxPageBytes+1)},
		"limit of 1000 includes": {"a.md": strings.Repeat("@a.md ", 2*maxIncludes)},
		"limit of 10 includes":   chain,
	} {
		s, err := Machine{}.Open(filepath.Join(writeTree(t, files), "a.md"))
		if err != nil {
			t.Fatal(err)
		}
		if said := fmt.Sprint(outlineOf(s), s.Warnings); strings.Count(said, want) != 1 {
			t.Errorf("got %.300s, want %q once", said, want)
		}
	}
}
