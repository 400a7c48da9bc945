package outline

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/open-memex/open-memex/internal/lazy"
)

type kind int

const (
	paragraph kind = iota
	list
	code
	table
	// section is a heading or a tag, with all that stands below it.
	section
	divider
	endTag
)

// block is a part of the page in its own words.
type block struct {
	kind kind
	// text is the title of a section, and includes the marker of a list's item.
	text string
	line int
	// level is a heading's; a tag has none.
	level   int
	ordered bool
	// emptied marks a section from which something was left out.
	emptied bool
	// children are the blocks of a section, or the items of a list.
	children []block
}

// maxTitle is the size past which a heading is prose above a line of dashes.
const maxTitle = 300

// blocksOf returns the outermost blocks. Their text is kept as written, so inline markup is not parsed.
func blocksOf(lines []line) []block {
	options := []parser.Option{parser.WithDefaultParsers(false)}
	for precedence, p := range []parser.BlockParser{
		parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), shallow{parser.NewListParser()},
		parser.NewListItemParser(), parser.NewCodeBlockParser(), parser.NewATXHeadingParser(),
		parser.NewFencedCodeBlockParser(), shallow{parser.NewBlockquoteParser()}, parser.NewParagraphParser(),
	} {
		options = append(options, parser.WithBlockParsers(util.Prioritized(p, precedence)))
	}
	var page strings.Builder
	for _, l := range lines {
		page.WriteString(l.text + "\n")
	}
	whole := span{page: page.String(), end: page.Len(), lines: lines}
	whole.node = parser.New(options...).Parse([]byte(whole.page))
	var blocks []block
	for _, s := range whole.children() {
		blocks = append(blocks, s.block())
	}
	return blocks
}

// maxDepth is how deep lists and quotes are parsed. What lies deeper is only text.
const maxDepth = 8

// shallow opens no block below maxDepth, where each level would cost work on every line.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for above := parent; above != nil; above = above.Parent() {
		depth++
	}
	if depth > maxDepth {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}

// span is a Markdown node with the whole lines that it covers.
type span struct {
	node       ast.Node
	page       string
	start, end int
	// lines are those of the page from start on.
	lines []line
}

func (s span) children() []span {
	var spans []span
	last := s
	for n := s.node.FirstChild(); n != nil; n = n.NextSibling() {
		pos := n.Pos()
		if source := n.(ast.BlockNode).Source(); len(source) > 0 && pos < 0 {
			pos = source[0].Start // Pos is -1 for a paragraph of one line
		}
		pos = min(max(pos, last.start), s.end-1)
		start := last.start + strings.LastIndexByte(s.page[last.start:pos], '\n') + 1
		if len(spans) > 0 {
			spans[len(spans)-1].end = start
		}
		last = span{n, s.page, start, s.end, last.lines[strings.Count(s.page[last.start:start], "\n"):]}
		spans = append(spans, last)
	}
	return spans
}

func (s span) block() block {
	b := block{text: strings.TrimRight(s.page[s.start:s.end], " \t\n"), line: s.lines[0].number}
	switch n := s.node.(type) {
	case *ast.Heading:
		return s.heading(b, n)
	case *ast.List:
		b.kind, b.ordered = list, n.IsOrdered()
		for _, item := range s.children() {
			b.children = append(b.children, item.block())
		}
	case *ast.ThematicBreak:
		b.kind = divider
	case *ast.CodeBlock:
		b.kind = code
	case *ast.Paragraph:
		b.text = strings.TrimSpace(b.text)
		if tableRule().MatchString(b.text) {
			b.kind = table
		}
	}
	return b
}

func (s span) heading(b block, n *ast.Heading) block {
	title := ""
	if source := n.Source(); len(source) > 0 {
		title = strings.TrimSpace(s.page[source[0].Start:source[len(source)-1].Stop])
	}
	underlined := strings.Contains(b.text, "\n")
	switch tag := s.lines[0].tag; {
	case tag == closing:
		return block{kind: endTag}
	case len(title) > maxTitle, underlined && (strings.Contains(title, "\n") || endsSentence(title)):
		return block{text: title, line: b.line}
	case tag == opening:
		return block{kind: section, text: unstressed(title), line: b.line}
	}
	return block{kind: section, text: unstressed(title), line: b.line, level: n.Level}
}

// size counts the bytes of b and all below it.
func (b block) size() int {
	if b.kind != section {
		return len(b.text)
	}
	return len(b.text) + sizeOf(b.children)
}

func sizeOf(blocks []block) (size int) {
	for _, b := range blocks {
		size += b.size()
	}
	return size
}

// whole returns b and all below it, with each title on a line of its own.
func (b block) whole() string {
	parts := []string{b.text}
	if b.kind == section {
		for _, child := range b.children {
			parts = append(parts, child.whole())
		}
	}
	return strings.Join(parts, "\n")
}

// joined returns blocks as one text, in which a heading is a label.
func joined(blocks []block) string {
	var parts []string
	for _, b := range blocks {
		switch {
		case b.kind == section:
			parts = append(parts, Trail{}.under(b.text).Before(joined(b.children)))
		case b.kind != divider:
			parts = append(parts, b.text)
		}
	}
	return strings.Join(parts, "\n\n")
}

var tableRule = lazy.Regexp(`(?m)^[ \t]*\|?[ \t:]*-+[ \t:]*\|[-|: \t]*$`)
