package outline

import (
	"slices"
	"strings"

	"github.com/open-memex/open-memex/internal/lazy"
)

// Passage is what a reader would quote: a rule with its code and its reason.
type Passage struct {
	Trail Trail
	// Body is in the page's own words.
	Body  string
	Line  int
	Shape Shape
}

// Shape says what a passage is made of.
type Shape int

// The shapes. A Figure has code or a table, and an Inventory is a list that only names things.
const (
	Prose Shape = iota
	Item
	Steps
	Inventory
	Figure
)

// Text returns the passage so that it can be read alone.
func (p Passage) Text() string {
	if n := len(p.Trail); p.Shape == Item && n > 0 && !p.Trail[n-1].Heading && !isLabel(p.Trail[n-1].Text) {
		return p.Trail.Before("- " + p.Body) // or it would read as the lead-in's next sentence
	}
	return p.Trail.Before(p.Body)
}

// Sizes, in bytes.
const (
	// usualSize is where a passage ends, if there is a place to end it.
	usualSize = 1000
	// wholeSize is where even steps and tables are cut.
	wholeSize = 3000
	// leadSize bounds a lead-in, which is repeated in many passages.
	leadSize = 300
)

// Passages cuts the page. Each passage's trail starts with above.
func (p *Page) Passages(above Trail) []Passage {
	c := cutter{page: p}
	c.section(above, p.top(), true)
	return c.passages
}

type cutter struct {
	page     *Page
	passages []Passage
	// depth counts the long items within which the cutter is.
	depth int
}

func (c *cutter) emit(trail Trail, shape Shape, blocks ...block) {
	if len(blocks) > 0 {
		c.passages = append(c.passages, Passage{Trail: trail, Body: joined(blocks), Line: blocks[0].line, Shape: shape})
	}
}

func (c *cutter) section(trail Trail, s block, isPage bool) {
	blocks := slices.DeleteFunc(slices.Clone(s.children), func(b block) bool { return b.kind == divider })
	if len(blocks) == 0 {
		c.bareHeading(trail, s)
		return
	}
	trail = trail.under(s.text)
	// The opening of a long page speaks of the page, and that of a section of all below it.
	if first := blocks[0]; opens(blocks) && (!isPage || isLabel(first.text) || s.size() <= usualSize) {
		trail, blocks = trail.after(first.text), blocks[1:]
	}
	c.blocks(trail, blocks)
}

// bareHeading takes a heading with nothing below it, which may be a rule in itself.
func (c *cutter) bareHeading(trail Trail, s block) {
	switch {
	case s.text == "":
	case s.emptied || wordCount(s.text) < 2:
		c.page.leaveOut(s.line, "an empty section")
	default:
		c.emit(trail, Item, block{text: s.text, line: s.line})
	}
}

// opens reports whether the first block leads in to several parts, each with a title of its own.
func opens(blocks []block) bool {
	if len(blocks) < 2 || blocks[0].kind != paragraph || len(blocks[0].text) > leadSize || isInclude(blocks[0].text) {
		return false
	}
	return blocks[1].kind == section || blocks[1].kind == paragraph && leadsIn(blocks[1:]) && countLists(blocks) > 1
}

func countLists(blocks []block) (n int) {
	for _, b := range blocks {
		if b.kind == list {
			n++
		}
	}
	return n
}

// leadsIn reports whether the first block is a paragraph that announces the second.
func leadsIn(blocks []block) bool {
	return blocks[0].kind == paragraph && len(blocks) > 1 && (isLabel(blocks[0].text) || blocks[1].kind == list)
}

func (c *cutter) blocks(trail Trail, blocks []block) {
	// label is the last one that stood above prose. It holds until the next.
	label := ""
	for len(blocks) > 0 {
		if blocks[0].kind == section {
			c.section(trail.after(label), blocks[0], false)
			blocks = blocks[1:]
			continue
		}
		n := runLength(blocks, len(trail) > 0)
		run, last := blocks[:n], blocks[n-1]
		if leadsIn(blocks) && isLabel(run[0].text) {
			label = ""
		}
		blocks = blocks[n:]
		if len(blocks) > 0 && blocks[0].kind == section && last.kind == paragraph && isLabel(last.text) {
			c.run(trail.after(label), run[:n-1])
			label = c.leadIn(trail, run[n-1:])
			continue
		}
		c.run(trail.after(label), run)
		if n > 1 && isLabel(run[0].text) && len(run[0].text) <= leadSize && run[1].kind == paragraph {
			label = run[0].text
		}
	}
}

// runLength returns how many blocks belong with the first. Paragraphs under a
// heading share its topic, and those under none are separate notes.
func runLength(blocks []block, hasTopic bool) int {
	size, listed := 0, false
	for i, b := range blocks {
		if i > 0 && (b.kind == section || size+len(b.text) > 2*wholeSize && !leadsIn(blocks[i-1:])) {
			return i
		}
		if i > 0 && b.kind == paragraph && (blocks[i-1].kind != paragraph || !isLabel(blocks[i-1].text)) {
			if onlyIncludes(b.text) {
				return i
			}
			full := size+len(b.text) > usualSize
			announces, afterProse := leadsIn(blocks[i:]), blocks[i-1].kind == paragraph
			// What follows code or a list speaks of it, unless it announces something new.
			if announces && (listed || full) || afterProse && (full || !hasTopic) {
				return i
			}
		}
		size, listed = size+len(b.text), listed || b.kind == list
	}
	return len(blocks)
}

// run takes blocks that belong together, and parts only the rules of a list or the rows of a long table.
func (c *cutter) run(trail Trail, run []block) {
	first := slices.IndexFunc(run, func(b block) bool { return b.kind == list || b.kind == table && b.size() > wholeSize })
	if shape, whole := shapeOf(trail, run, first); whole {
		c.emit(trail, shape, run...)
		return
	}
	led := trail.after(c.leadIn(trail, run[:first]))
	for run = run[first:]; len(run) > 0; {
		n := 1
		switch b := run[0]; b.kind {
		case list:
			for n < len(run) && run[n].kind == code {
				n++
			}
			c.list(led, b, run[1:n])
		case table:
			c.table(led, b)
		default:
			c.run(trail, run)
			return
		}
		run = run[n:]
	}
}

// leadIn returns blocks as a lead-in. If they are too long to repeat, they
// become a passage, and their last paragraph or sentence leads in.
func (c *cutter) leadIn(trail Trail, blocks []block) string {
	if sizeOf(blocks) <= leadSize {
		return joined(blocks)
	}
	last := blocks[len(blocks)-1]
	if last.kind == paragraph && len(last.text) <= leadSize {
		c.run(trail, blocks[:len(blocks)-1])
		return last.text
	}
	c.run(trail, blocks)
	if last.kind != paragraph {
		return ""
	}
	return strings.TrimSpace(lastSentence().FindString(last.text))
}

// table cuts a long one between rows, and gives each part the head.
func (c *cutter) table(trail Trail, b block) {
	rule := tableRule().FindStringIndex(b.text)
	head, rest := b.text[:rule[1]], strings.TrimPrefix(b.text[rule[1]:], "\n")
	if len(b.text) <= wholeSize || len(head) > usualSize {
		c.emit(trail, Figure, b)
		return
	}
	var rows []block
	for i, row := range strings.Split(rest, "\n") {
		rows = append(rows, block{text: row, line: b.line + strings.Count(head, "\n") + 1 + i})
	}
	for _, part := range inParts(rows, usualSize) {
		part.text = head + "\n" + part.text
		c.emit(trail, Figure, part)
	}
}

// inParts joins rows or items into blocks of about size bytes.
func inParts(rows []block, size int) (parts []block) {
	for len(rows) > 0 {
		n, taken := 1, len(rows[0].text)
		for ; n < len(rows) && taken+len(rows[n].text) <= size; n++ {
			taken += len(rows[n].text)
		}
		parts, rows = append(parts, listOf(rows[:n], false)), rows[n:]
	}
	return parts
}

var lastSentence = lazy.Regexp(`(?s)(?:[^.!?。]|[.!?]\S){1,300}[.!?。]?$`)
