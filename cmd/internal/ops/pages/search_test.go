package pages

import (
	"strings"
	"testing"

	"github.com/open-memex/open-memex/index"
)

func TestExcerpt(t *testing.T) {
	x, han := strings.Repeat("x", 400), strings.Repeat("字", 200)
	for _, c := range []struct {
		text    string
		matches []index.Span
		want    string
	}{
		{"retry with backoff", []index.Span{{Start: 0, End: 5}, {Start: 11, End: 18}}, "<retry> with <backoff>"},
		{"overlap", []index.Span{{Start: 0, End: 4}, {Start: 2, End: 7}}, "<over><lap>"},
		{"found by its tag", nil, "found by its tag"},
		{"a " + x + " b", []index.Span{{Start: 0, End: 1}, {Start: 403, End: 404}}, "<a> " + x[:318] + "…"},
		{x + " deep", []index.Span{{Start: 401, End: 405}}, "…" + x[:59] + " <deep>"},
		{han + "!deep" + han, []index.Span{{Start: 601, End: 605}}, "…" + han[:60] + "!<deep>" + han[:255] + "…"},
	} {
		if got := spell(excerpt(c.text, c.matches)); got != c.want {
			t.Errorf("excerpt = %s\nwant      %s", got, c.want)
		}
	}
}
