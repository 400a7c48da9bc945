package evidence

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/internal/lazy"
)

// Comment is a reviewer's remark on a line of a pull request, and the first of its thread.
type Comment struct {
	Pull            int
	URL, Path, Body string
	// Changed is set if the line was changed afterwards.
	Changed bool
}

// theme is comments that say much the same.
type theme struct {
	words    []string
	comments []Comment
}

// Reviews returns what reviewers asked for in several pull requests, or with effect in one.
func Reviews(tree Tree, comments []Comment) (items []Item) {
	var themes []*theme
	for _, c := range comments {
		c.Body = strings.TrimSpace(notTheirWords().ReplaceAllString(c.Body, ""))
		words := wordsOf(c.Body)
		const leastWords = 3
		if len(words) < leastWords {
			continue
		}
		i := slices.IndexFunc(themes, func(t *theme) bool {
			n := shared(words, t.words)
			return n >= leastWords && 5*n >= len(words)+len(t.words)
		})
		if i < 0 {
			i, themes = len(themes), append(themes, &theme{words: words})
		}
		if t := themes[i]; !slices.ContainsFunc(t.comments, func(other Comment) bool { return other.Pull == c.Pull }) {
			t.comments = append(t.comments, c)
		}
	}
	for _, t := range themes {
		if len(t.comments) > 1 || t.comments[0].Changed {
			items = append(items, t.item(tree))
		}
	}
	return items
}

func (t theme) item(tree Tree) Item {
	const mostShown = 3
	first := t.comments[0].Body
	item := Item{Kind: Review, quotes: []quote{{"The line was changed after this comment:", 100}}}
	item.score = 0.3 + 0.3*signs(ruleWords, first, 2) + 0.2*signs(reasonWords, first, 2) + 0.1*signs(codeName, first, 2)
	if n := len(t.comments); n > 1 {
		item.quotes[0].text = fmt.Sprintf("Said in %d pull requests:", n)
		item.score += 2 * math.Log2(float64(n))
	}
	for _, c := range t.comments[:min(mostShown, len(t.comments))] {
		if said := (quote{"> " + c.Body, 300}); !slices.Contains(item.quotes, said) {
			item.quotes = append(item.quotes, said)
		}
		item.Cites = append(item.Cites, c.URL)
		if tree.has(c.Path) && !slices.Contains(item.Files, c.Path) {
			item.Files = append(item.Files, c.Path)
		}
	}
	return item
}

// notTheirWords matches a suggested change, and a line quoted from someone else.
var notTheirWords = lazy.Regexp("(?s)```suggestion.*?```|(?m)^>[^\n]*")
