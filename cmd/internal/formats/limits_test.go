package formats

import (
	"runtime"
	"strings"
	"testing"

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
