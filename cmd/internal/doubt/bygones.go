package doubt

import (
	"slices"
	"strings"
)

// These stand after and before the names that a text says have gone, or should.
var (
	goneAfter = []string{
		"was removed", "were removed", "been removed", "is removed", "was deleted", "were deleted", "been deleted",
		"was dropped", "were dropped", "been dropped", "was renamed", "were renamed", "been renamed",
		"was replaced", "were replaced", "been replaced", "is gone", "are gone", "is deprecated", "are deprecated",
		"no longer", "used to", "became", "is now called",
	}
	goneBefore = []string{
		"we removed", "we deleted", "we dropped", "we renamed", "we replaced", "replaces", "replaced", "formerly",
		"previously", "the old", "moved from", "migrated from", "instead of", "rather than", "avoid", "not", "never",
		"never use", "never call", "don't use", "don't call", "not use", "not call", "since", "before", "until",
	}
)

// withoutBygones blanks those names: their going does not make the text false.
func withoutBygones(text string) string {
	words, lower := strings.Fields(text), strings.Fields(strings.ToLower(text))
	for i := range words {
		if phraseAt(lower, i, goneAfter) > 0 {
			end := i
			if i > 0 && (lower[i-1] == "has" || lower[i-1] == "have") {
				end--
			}
			blankList(words, end-1, -1)
		}
		if n := phraseAt(lower, i, goneBefore); n > 0 {
			blankList(words, i+n, +1)
		}
	}
	return strings.Join(words, " ")
}

// phraseAt returns the length in words of the longest phrase that starts at i, or 0.
func phraseAt(words []string, i int, phrases []string) (longest int) {
	for _, phrase := range phrases {
		if !strings.HasPrefix(phrase, words[i]) {
			continue
		}
		n := strings.Count(phrase, " ") + 1
		if strings.TrimRight(strings.Join(words[i:min(i+n, len(words))], " "), ".,;:") == phrase {
			longest = max(longest, n)
		}
	}
	return longest
}

// blankList blanks "a or b" from the word at i on, forwards or backwards.
func blankList(words []string, i, step int) {
	between := []string{"and", "or", "the", "function", "helper", "file", "flag", "option", "package"}
	is := func(i int, among []string) bool { return 0 <= i && i < len(words) && slices.Contains(among, words[i]) }
	for is(i, between[2:]) {
		i += step
	}
	for ; 0 <= i && i < len(words); i += 2 * step {
		words[i] = ";"
		if !is(i+step, between[:2]) {
			return
		}
	}
}
