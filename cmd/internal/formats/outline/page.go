// Package outline cuts a page of Markdown into passages that can each be read alone.
//
// What belongs together is decided by the page's structure, in any language: a
// passage carries every heading and lead-in above it, whatever they say.
package outline

import (
	"strings"

	"github.com/open-memex/open-memex/internal/lazy"
)

// Page is parsed Markdown.
type Page struct {
	// LeftOut grows as passages and records are taken from the page.
	LeftOut []Omission

	root block
}

// Omission is a part of the page that is in no passage.
type Omission struct {
	Line int
	What string
}

// MaxLines bounds a page, since a short line takes some thousand bytes in memory.
const MaxLines = 100_000

// TooLong reports whether text has too many lines for Parse.
func TooLong(text string) bool { return strings.Count(text, "\n") > MaxLines }

// Parse reads text, whose first line has the given number. A title that only
// repeats the file's name is dropped.
func Parse(text, name string, firstLine int) *Page {
	p := new(Page)
	p.root = p.nest(blocksOf(p.plainLines(text, firstLine)))
	if blocks := p.root.children; len(blocks) > 0 && blocks[0].kind == section {
		if title := blocks[0].text; strings.EqualFold(title, name) || agentsFile().MatchString(title) {
			blocks[0].text = ""
		}
	}
	return p
}

// Title returns the heading under which the whole page stands, if there is one.
func (p *Page) Title() string { return p.top().text }

// top returns the section that holds the whole page.
func (p *Page) top() block {
	if len(p.root.children) == 1 && p.root.children[0].kind == section {
		return p.root.children[0]
	}
	return p.root
}

func (p *Page) leaveOut(line int, what string) { p.LeftOut = append(p.LeftOut, Omission{line, what}) }

// nest puts each block under its heading, and drops what only serves the page.
func (p *Page) nest(blocks []block) block {
	open := []block{{kind: section}}
	closeLast := func() {
		last := len(open) - 1
		open[last-1].children = append(open[last-1].children, open[last])
		open = open[:last]
	}
	for _, b := range blocks {
		for b.ends(open[len(open)-1]) {
			closeLast()
		}
		switch current := &open[len(open)-1]; {
		case b.kind == section:
			open = append(open, b)
		case b.kind == endTag && len(open) > 1:
			closeLast()
		case b.kind == endTag:
		case p.keeps(&b):
			current.children = append(current.children, b)
		default:
			current.emptied = true
		}
	}
	for len(open) > 1 {
		closeLast()
	}
	return open[0]
}

// ends reports whether b lies outside a section that is still open. No heading ends a tag's section.
func (b block) ends(open block) bool {
	return open.level > 0 && (b.kind == endTag || b.level > 0 && b.level <= open.level)
}

var agentsFile = lazy.Regexp(`^(?:AGENTS|CLAUDE|GEMINI)\.md$`)
