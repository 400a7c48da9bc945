package importexport

import (
	"fmt"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
)

func TestIsProject(t *testing.T) {
	const key = "project__my__shop__0123456789ab"
	for _, c := range []struct {
		name, wanted string
		want         bool
	}{
		{key, "", true},
		{"My__Shop", "", true},
		{"checkout", "", true},
		{"project__my__shop__ffffffffffff", "", false}, // another repository of that name
		{"project__my__shop__ffffffffffff", "my__shop", true},
		{"billing", "", false},
		{"billing", "Billing", true},
		{key, "billing", false},
	} {
		if got := isProject(c.name, c.wanted, key, "/src/checkout"); got != c.want {
			t.Errorf("isProject(%q, %q) = %v", c.name, c.wanted, got)
		}
	}
}

func BenchmarkImport(b *testing.B) {
	const records = 10_000
	var lines strings.Builder
	for i := range records {
		fmt.Fprintf(&lines, `{"id":"m%d","content":"Invoice job %d retries with backoff, because the payment provider limits bursts of requests.",`+
			`"tags":["billing"],"created_at":"2026-01-06T09:14:02Z"}`+"\n", i, i)
	}
	for b.Loop() {
		ws := storetest.New(b).Open()
		result, err := Import(b.Context(), ws, ImportRequest{Path: "-", Stdin: strings.NewReader(lines.String())})
		if err != nil || result.Imported != records {
			b.Fatal(result, err)
		}
	}
}
