package doubt

import (
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/memex"
)

// A name that has gone stays gone, so the verdict that a memory holds without it
// goes into the memory's history, where the whole team has it.
const settledNote = "still holds without "

// Settle records that m holds in spite of the terms that the repository has lost.
func Settle(m *memex.Memory, lost []Term, by string, at time.Time) {
	names := make([]string, len(lost))
	for i, t := range lost {
		names[i] = quoted(t)
	}
	m.ReviewHistory = append(slices.Clone(m.ReviewHistory), memex.ReviewStep{
		At: memex.Timestamp(at), By: by, From: m.ReviewState, To: m.ReviewState, Note: settledNote + strings.Join(names, ", "),
	})
}

// SettledIn reports whether someone found that m holds in spite of s.
func (s Sign) SettledIn(m memex.Memory) bool {
	return slices.ContainsFunc(m.ReviewHistory, func(step memex.ReviewStep) bool {
		return strings.HasPrefix(step.Note, settledNote) && strings.Contains(step.Note, quoted(s.Term))
	})
}

func quoted(t Term) string { return "`" + t.String() + "`" }
