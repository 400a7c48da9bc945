package stats

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
)

// Row is one line of a summary in words.
type Row struct{ Name, Text string }

// Rows words the counts, for a person or a model. Text is empty where there is nothing to count.
func (s Stats) Rows() []Row {
	return []Row{
		{"memories", fmt.Sprintf("%d (%d live, %d expired, %d stale)", s.Total, s.Live, s.Expired, s.Stale)},
		{"location", listed(rank(s.ByLocation))},
		{"type", listed(rank(s.ByType))},
		{"status", listed(rank(s.ByStatus))},
		{"review state", listed(rank(s.ByReviewState))},
		{"importance", listed(rank(s.ByImportance))},
		{"source", listed(rank(s.BySource))},
		{"tags", listed(s.Tags)},
		{"linked", fmt.Sprintf("%d (links: %d, contradicted: %d)", s.Linked, s.Links, s.Contradicted)},
		{"fact slots", fmt.Sprintf("%d (%d conflicted)", s.Slots, s.Conflicted)},
	}
}

// listed stops early, since files can bring any number of types of their own.
func listed[K cmp.Ordered](counts []Count[K]) string {
	const most = 16
	var parts []string
	for _, c := range counts[:min(most, len(counts))] {
		parts = append(parts, fmt.Sprintf("%s: %d", modeltext.Word(fmt.Sprint(c.Name)), c.Count))
	}
	if len(counts) > most {
		parts = append(parts, fmt.Sprintf("and %d more", len(counts)-most))
	}
	return strings.Join(parts, ", ")
}
