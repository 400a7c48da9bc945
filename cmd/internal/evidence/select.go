package evidence

import (
	"cmp"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/internal/lazy"
)

// Page says what may go on one.
type Page struct {
	Bytes int
	// Size returns the bytes that an item takes.
	Size func(Item) int
	// Mask hides a text's secrets. It sees each quote whole, before that is shortened.
	Mask func(string) string
	// Known are the texts of the memories that are here.
	Known []string
}

// shares lists the kinds in the page's order, with their part of a full one.
var shares = []struct {
	kind Kind
	part float64
}{{Revert, 15}, {Fix, 25}, {Review, 20}, {Together, 12}, {Doc, 35}, {Lint, 10}}

// fewEnough is how many items a kind may have before its weak ones are left out.
const fewEnough = 3

// Select returns the best items of each kind that fit on the page, and that no memory covers.
func (p Page) Select(items []Item) []Item {
	queues := make([][]Item, len(shares))
	for i, share := range shares {
		queues[i] = ranked(slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return item.Kind != share.kind }))
	}
	known := make([][]string, len(p.Known))
	for i, text := range p.Known {
		known[i] = wordsOf(text)
	}
	taken, used := make([][]Item, len(shares)), make([]float64, len(shares))
	for left := p.Bytes; ; {
		// The kind that is furthest behind its share goes next, so one with little to say leaves room to the others.
		next := -1
		for i, queue := range queues {
			wanted := len(queue) > 0 && (queue[0].score >= weak || len(taken[i]) < fewEnough)
			if wanted && (next < 0 || used[i] < used[next]) {
				next = i
			}
		}
		if next < 0 {
			return slices.Concat(taken...)
		}
		item := p.worded(queues[next][0])
		queues[next] = queues[next][1:]
		switch size := p.Size(item); {
		case size > left:
			queues[next] = nil
		case !p.covers(item, known):
			taken[next], left = append(taken[next], item), left-size
			used[next] += float64(size) / shares[next].part
		}
	}
}

// ranked sorts items, best first. Each further one about the same file counts for less.
func ranked(items []Item) []Item {
	byScore := func(a, b Item) int { return cmp.Compare(b.score, a.score) }
	slices.SortStableFunc(items, byScore)
	about := map[string]float64{}
	for i, item := range items {
		if len(item.Files) == 0 {
			continue
		}
		step := 0.3
		if item.Kind == Doc {
			step = 0.03 // one page may well hold most of the rules
		}
		items[i].score /= 1 + about[item.Files[0]]
		about[item.Files[0]] += step
	}
	slices.SortStableFunc(items, byScore)
	return items
}

func (p Page) worded(item Item) Item {
	var parts []string
	for _, q := range item.quotes {
		if text := shortened(p.Mask(strings.ToValidUTF8(q.text, "�")), q.limit); text != "" {
			parts = append(parts, text)
		}
	}
	item.Text = strings.Join(parts, "\n")
	item.Files, item.Cites = p.masked(item.Files), p.masked(item.Cites)
	return item
}

func (p Page) masked(texts []string) []string {
	list := []string{}
	for _, text := range texts {
		list = append(list, p.Mask(text))
	}
	return list
}

// shortened drops blank lines, and cuts text between words.
func shortened(text string, limit int) string {
	text = blankLines().ReplaceAllString(strings.TrimSpace(text), "\n")
	text, cut := textutil.Clip(text, limit)
	if !cut {
		return text
	}
	if space := strings.LastIndexAny(text, " \n"); space > len(text)/2 {
		text = text[:space]
	}
	return text + " …"
}

// covers reports whether a memory cites the item, names all its files if they change together, or is made of its words.
func (p Page) covers(item Item, known [][]string) bool {
	words, cite := wordsOf(item.Text), item.Cites[0]
	if item.Kind == Revert || item.Kind == Fix {
		cite = cite[:min(hashStart, len(cite))]
	} else {
		cite += ")" // or line 1 would be cited with line 12
	}
	for i, text := range p.Known {
		unnamed := func(file string) bool { return !strings.Contains(text, file) }
		const leastWords = 4
		switch n := shared(known[i], words); {
		case strings.Contains(text, cite), item.Kind == Together && len(item.Files) > 1 && !slices.ContainsFunc(item.Files, unnamed):
			return true
		case n >= leastWords && 5*n >= 4*len(known[i]) && 4*n >= len(words):
			return true
		}
	}
	return false
}

var blankLines = lazy.Regexp(`[ \t\r]*\n(?:[ \t\r]*\n)*`)
