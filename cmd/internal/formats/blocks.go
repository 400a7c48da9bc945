package formats

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"
)

// block is a Markdown node with the whole lines that it covers.
type block struct {
	node             ast.Node
	page             string
	start, end, line int
}

// blocksOf returns a page's outermost blocks. Their text is kept as written, so inline markup is not parsed.
func blocksOf(page string) []block {
	options := []parser.Option{parser.WithDefaultParsers(false)}
	for precedence, p := range []parser.BlockParser{
		parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(), parser.NewListItemParser(),
		parser.NewCodeBlockParser(), parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(),
		parser.NewBlockquoteParser(), parser.NewHTMLBlockParser(), parser.NewParagraphParser(),
	} {
		options = append(options, parser.WithBlockParsers(util.Prioritized(p, precedence)))
	}
	return block{node: parser.New(options...).Parse([]byte(page)), page: page, end: len(page), line: 1}.children()
}

func (b block) text() string { return strings.TrimRight(b.page[b.start:b.end], " \t\n") }

func (b block) children() []block {
	var blocks []block
	last := block{start: b.start, line: b.line}
	for n := b.node.FirstChild(); n != nil; n = n.NextSibling() {
		pos := n.Pos()
		if lines := n.(ast.BlockNode).Source(); len(lines) > 0 {
			pos = lines[0].Start // Pos is -1 for a paragraph of one line
		}
		pos = min(max(pos, last.start), b.end)
		start := last.start + strings.LastIndexByte(b.page[last.start:pos], '\n') + 1
		if len(blocks) > 0 {
			blocks[len(blocks)-1].end = start
		}
		last = block{n, b.page, start, b.end, last.line + strings.Count(b.page[last.start:start], "\n")}
		blocks = append(blocks, last)
	}
	return blocks
}
