package importexport

import (
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/memex"
)

// Earlier releases cut a page into smaller pieces, without most headings, and
// recorded no file. Such a memory ends where a line of the page ends.

// excerpts returns the memories that are pieces of a passage, which quotes these lines of its page.
func excerpts(byLastWord map[string][]memex.File, passage, quotes string) (found []memex.File) {
	for line := range strings.Lines(quotes) {
		for _, f := range byLastWord[lastWord(line)] {
			if isExcerpt(f.Content, passage+"\n"+quotes) {
				found = append(found, f)
			}
		}
	}
	return found
}

// lastWord is the key by which excerpts finds a memory.
func lastWord(text string) string {
	for _, line := range slices.Backward(strings.Split(text, "\n")) {
		if words := wordsOf(line); len(words) > 0 {
			return words[len(words)-1]
		}
	}
	return ""
}

// isExcerpt reports whether piece has only words of whole, in their order, and ends with a full line of it.
func isExcerpt(piece, whole string) bool {
	var lines []string
	for line := range strings.Lines(whole) {
		lines = append(lines, strings.Join(wordsOf(line), " "))
	}
	rest := wordsOf(whole)
	for _, word := range wordsOf(piece) {
		i := slices.Index(rest, word)
		if i < 0 {
			return false
		}
		rest = rest[i+1:]
	}
	// Words in order are not enough: "Use pnpm" is no piece of "Never use pnpm".
	own := " " + strings.Join(wordsOf(piece), " ") + " "
	return slices.ContainsFunc(lines, func(line string) bool { return line != "" && strings.HasSuffix(own, " "+line+" ") })
}

// wordsOf leaves out the number of an item.
func wordsOf(text string) []string {
	var words []string
	for line := range strings.Lines(text) {
		line = strings.TrimLeft(line, " \t")
		if rest := strings.TrimLeft(line, "0123456789"); strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ") {
			line = rest
		}
		words = append(words, textutil.Words(line)...)
	}
	return words
}
