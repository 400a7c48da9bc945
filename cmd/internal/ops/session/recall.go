package session

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops/search"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
)

const maxRecalled = 3

// recall returns the confident matches that this session has not seen.
func (c conversation) recall(ctx context.Context, words string) ([]view.Memory, error) {
	if !c.ws.Settings.Recall {
		return nil, nil
	}
	var matches []search.Match
	for _, query := range queriesOf(words) {
		// A grade is relative to the best hit, so what was shown must still compete.
		answer, err := search.Ask(ctx, c.ws, search.AskRequest{
			Query: query, Limit: 2 * maxRecalled, Highlight: true,
			Skip: index.Entry.IsDigest,
		})
		if err != nil {
			return nil, err
		}
		matches = append(matches, slices.DeleteFunc(answer.Memories, func(m search.Match) bool { return !confident(m, query) })...)
	}
	slices.SortStableFunc(matches, func(a, b search.Match) int { return cmp.Compare(b.Score, a.Score) })

	brief, _ := c.keptBrief()
	log := c.log()
	seen := slices.Concat(log.Recalled, log.Saved)
	var views []view.Memory
	for _, m := range matches {
		if _, inBrief := brief.Shown[m.ID]; !inBrief && !slices.Contains(seen, m.ID) && len(views) < maxRecalled {
			views, seen = append(views, m.Memory), append(seen, m.ID)
		}
	}
	return views, nil
}

// queriesOf returns a few sentences of a prompt. A grade says how much of
// a query a memory covers, and no memory covers a whole paragraph.
func queriesOf(prompt string) []string {
	const most, maxBytes = 4, 500
	prompt, _ = textutil.Clip(prompt, 8*maxBytes) // what follows is a pasted file
	broken := strings.NewReplacer(". ", "\n", "? ", "?\n", "! ", "\n", "; ", "\n", "。", "\n", "？", "？\n", "！", "\n").Replace(prompt)
	var queries []string
	for line := range strings.SplitSeq(broken, "\n") {
		if line, _ = textutil.Clip(strings.TrimSpace(line), maxBytes); line != "" {
			queries = append(queries, line)
		}
	}
	if len(queries) <= most {
		return queries
	}
	// People say what they want at the start or at the end.
	return slices.Delete(queries, most-1, len(queries)-1)
}

// confident adds to a grade, which is a share, a demand for substance: all of
// "run it again" is one word. The lower the grade, the more must have matched.
func confident(m search.Match, query string) bool {
	shared := wordsOf(strings.Join(m.Aliases, " "))
	asked := wordsOf(query)
	maps.DeleteFunc(shared, func(word string, _ int) bool { return asked[word] == 0 || len(word) < 3 })
	for _, span := range m.Highlights {
		maps.Copy(shared, wordsOf(m.Content[span.Start:span.End]))
	}
	halves, longest := 0, 0
	for word, weight := range shared {
		halves, longest = halves+weight, max(longest, len(word))
	}
	switch words := halves / 2; m.Confidence {
	case index.High:
		return words >= 2 || longest >= 6
	case index.Medium:
		return words >= 3
	default:
		return words >= 4
	}
}

// wordsOf weighs the words of text in halves, since two Han characters make a word.
func wordsOf(text string) map[string]int {
	words := map[string]int{}
	for _, word := range textutil.Words(text) {
		words[word] = 2
		if strings.ContainsFunc(word, textutil.Unspaced) {
			words[word] = 1
		}
	}
	return words
}
