package capture

import "strings"

var (
	quotation = anyOf("`[^`]+`", `"[^"]+"`, `“[^”]+”`, `「[^」]+」`, `‘[^’]+’`, `\B'[^']+'\B`)

	abbreviation = anyOf(`(?i)\b(?:e\.g|i\.e|etc|vs|cf|approx|incl)\.`)
	sentenceEnd  = anyOf(`[.!?]+[*)]*(?:\s+|$)`, `[。！？]+`)
	clauseEnd    = anyOf(`[,;:.]\s+`, `\s+(?:-{1,2}|–)\s+`, `\s*[—，、；：]+\s*`,
		`(?i)\s+(?:but|so|and (?:also|please))\s+`, `(?i)\s+(and)\s+(?:always|never|from now on|going forward|in the future)\b`)
)

// cutAfter splits text after each match of end that lies outside quotations.
// Where a group of end matched, the cut comes after the group.
func cutAfter(text string, end pattern) []string {
	blank := func(s string) string { return strings.Repeat("_", len(s)) }
	visible := abbreviation().ReplaceAllStringFunc(quotation().ReplaceAllStringFunc(text, blank), blank)
	var parts []string
	from := 0
	for _, at := range end().FindAllStringSubmatchIndex(visible, -1) {
		to := at[1]
		if len(at) > 2 && at[3] >= 0 {
			to = at[3]
		}
		parts, from = append(parts, text[from:to]), to
	}
	if from < len(text) {
		parts = append(parts, text[from:])
	}
	return parts
}
