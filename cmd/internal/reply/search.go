package reply

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops/search"
	"github.com/open-memex/open-memex/cmd/internal/ops/session"
)

func Found(_ search.Request, found search.Found) string {
	if len(found.Memories) == 0 {
		return "No memory matches. Try other words, or memory_list."
	}
	reply, _ := Matches(found.Memories, getTool)
	return reply
}

func Answer(_ search.AskRequest, answer search.Answer) string {
	if answer.Abstained {
		return "confidence: none. Abstained: no memory seems to answer this. Do not guess; try memory_search with other words, or ask the user."
	}
	reply, shown := Matches(answer.Memories, getTool)
	// The best graded come first, so each grade is a range of the list.
	var grades []string
	for i, m := range answer.Memories[:shown] {
		if i == 0 || m.Confidence != answer.Memories[i-1].Confidence {
			grades = append(grades, fmt.Sprintf("%s from item %d", m.Confidence, i+1))
		}
	}
	return fmt.Sprintf("confidence: %s (evidence is %s)\n%s", answer.Confidence, strings.Join(grades, ", "), reply)
}

// Matches lists as many as fit, for a model whose tool get reads a whole memory.
func Matches(matches []search.Match, get string) (reply string, shown int) {
	reply, shown = numbered(search.Views(matches), 1, get)
	if left := len(matches) - shown; left > 0 {
		reply += fmt.Sprintf("\n%d more left out; go on with a narrower query, a type or a scope.", left)
	}
	return reply, shown
}

func Brief(_ session.BriefRequest, brief session.Brief) string {
	if brief.Text == "" && brief.Omitted > 0 {
		return "No memory fits in so few bytes: raise max_bytes."
	}
	return cmp.Or(brief.Text, "The brief is empty.")
}
