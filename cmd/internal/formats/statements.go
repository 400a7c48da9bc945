package formats

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"
)

// statement is a piece of Markdown that makes sense by itself.
type statement struct {
	text    string
	heading string
	line    int
	// task marks a bullet with an empty checkbox.
	task bool
}

const (
	// maxWhole is the size past which a list is split, and a paragraph takes no more code.
	maxWhole = 2000
	// maxRepeated bounds a heading or lead-in, which goes into many statements.
	maxRepeated = 500
)

// statements cuts Markdown into paragraphs and bullets, each in its own words.
// What would mislead alone stays together: a bullet with its sub-bullets and
// the line that introduces it, code with the paragraph above, a list of steps.
func statements(body string) []statement {
	// Text pasted from a web page has no-break spaces, after which a heading or bullet would be none.
	body = lineMarkup().ReplaceAllStringFunc(body, func(markup string) string { return strings.ReplaceAll(markup, "\u00a0", " ") })
	var c cutter
	for _, b := range blocksOf(body) {
		c.take(b)
	}
	c.flush()
	return c.out
}

type cutter struct {
	out []statement
	// headings holds the current heading of each level, and heading the innermost.
	headings [6]string
	heading  string
	// open is the paragraph that the next block may belong to.
	open statement
}

func (c *cutter) take(b block) {
	content := b.text()
	switch n := b.node.(type) {
	case *ast.Heading:
		c.flush()
		c.heading = ""
		if len(content) > maxRepeated { // prose above a line of dashes
			c.open = statement{text: content, line: b.line}
		} else if lines := n.Source(); len(lines) > 0 {
			c.heading = strings.Trim(b.page[lines[0].Start:lines[len(lines)-1].Stop], " \n*_`")
		}
		clear(c.headings[n.Level-1:])
		c.headings[n.Level-1] = c.heading
	case *ast.List:
		c.list(b, n.IsOrdered())
	case *ast.ThematicBreak:
		c.flush()
	case *ast.CodeBlock:
		c.attach(content, b.line)
	default:
		switch content = strings.TrimSpace(htmlComment().ReplaceAllString(content, "")); {
		case strings.HasPrefix(content, "|"), endsInColon(c.open.text) && !endsInColon(content):
			c.attach(content, b.line)
		case !isFurniture(content):
			c.flush()
			c.open = statement{text: content, line: b.line}
		}
	}
}

// attach puts code or a table under the open paragraph, or else under its heading.
func (c *cutter) attach(content string, line int) {
	if len(c.open.text) > maxWhole {
		c.flush()
	}
	switch {
	case isFurniture(content):
	case c.open.text != "":
		c.open.text += "\n\n" + content
	case c.heading != "":
		c.open = statement{text: withColon(c.heading) + "\n\n" + content, line: line}
	default:
		c.open = statement{text: content, line: line}
	}
}

func (c *cutter) flush() {
	if c.open.text != "" {
		c.emit(c.open)
	}
	c.open = statement{}
}

// emit puts a forbidding heading in front, since "Use globals" under "Never" means the opposite.
func (c *cutter) emit(st statement) {
	for _, heading := range slices.Backward(c.headings[:]) {
		// "Do's and don'ts" forbids nothing by itself.
		forbids := forbidding().MatchString(heading) && !bothSides().MatchString(heading)
		if forbids && !strings.HasPrefix(st.text, withColon(heading)) {
			st.text = withColon(heading) + " " + st.text
		}
	}
	st.heading = c.heading
	c.out = append(c.out, st)
}

func (c *cutter) list(b block, ordered bool) {
	lead := c.open
	if !introduces(lead.text) {
		lead = statement{}
		c.flush()
	} else if len(lead.text) > maxRepeated {
		c.flush()
		lead.text = strings.TrimSpace(lastSentence().FindString(lead.text))
	}
	c.open = statement{}
	var items []statement
	for _, item := range b.children() {
		if content := strings.TrimSpace(htmlComment().ReplaceAllString(bulletText(item.text()), "")); !isFurniture(content) {
			content, task := strings.CutPrefix(content, "[ ] ")
			items = append(items, statement{text: content, line: item.line, task: task})
		}
	}
	steps := ordered && !aboutRules().MatchString(c.heading+" "+lead.text)
	if len(items) > 1 && len(b.text()) <= maxWhole && (steps || areNames(items)) {
		c.open = lead
		c.attach(b.text(), b.line)
		c.flush()
		return
	}
	for _, item := range items {
		item.text = strings.TrimSpace(withColon(lead.text) + " " + item.text)
		c.emit(item)
	}
}

// bulletText removes an item's marker, and as much indentation from its other lines.
func bulletText(item string) string {
	width := len(listMarker().FindString(item))
	lines := strings.Split(item[width:], "\n")
	for i, line := range lines[1:] {
		lines[i+1] = line[min(width, len(line)-len(strings.TrimLeft(line, " "))):]
	}
	return strings.Join(lines, "\n")
}

// areNames reports whether a list only names things, such as a stack's parts.
func areNames(items []statement) bool {
	most := func(n int) func(statement) bool {
		return func(item statement) bool {
			// Scripts without spaces put a sentence in one "word".
			return !item.task && len(strings.Fields(item.text)) <= n &&
				!strings.ContainsFunc(item.text, func(r rune) bool { return r > unicode.MaxLatin1 && unicode.IsLetter(r) })
		}
	}
	return slices.ContainsFunc(items, most(1)) && !slices.ContainsFunc(items, func(item statement) bool { return !most(2)(item) })
}

// introduces reports whether a paragraph is the start of its list's sentences, or a label in bold.
func introduces(paragraph string) bool {
	label := strings.HasPrefix(paragraph, "**") && strings.HasSuffix(paragraph, "**") && !strings.ContainsAny(paragraph, ".!\n")
	return label || endsInColon(paragraph)
}

func endsInColon(s string) bool {
	s = strings.TrimRight(s, "*_ ")
	return strings.HasSuffix(s, ":") || strings.HasSuffix(s, "：")
}

func withColon(s string) string {
	if s == "" || endsInColon(s) {
		return s
	}
	return s + ":"
}

// isFurniture reports whether text only serves the page: a table of contents, a badge, an @include.
func isFurniture(content string) bool {
	return !strings.ContainsFunc(furniture().ReplaceAllString(content, ""), unicode.IsLetter)
}

func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var (
	listMarker   = pattern(`^[ \t]*(?:[-+*]|\d+[.)])[ \t]*`)
	lineMarkup   = pattern(`(?m)^[ \t\x{a0}]*(?:#+|[-+*>]|\d+[.)])[ \t\x{a0}]+`)
	htmlComment  = pattern(`(?ms)^[ \t]*<!--.*?-->`)
	furniture    = pattern(`(?mi)<private>.*?</private>|\[!\[[^\]]*\]\([^)]*\)\]\([^)]*\)|!\[[^\]]*\]\([^)]*\)|\[[^\]]*\]\(#[^)]*\)|^@\S+$|^\[[^\]]+\]: \S+$|</?\w[^>:]*>`)
	forbidding   = pattern(`(?i)\b(?:never|don['’]?ts?|not|avoid|forbidden|prohibited|banned|anti-?patterns?|bad|wrong|incorrect|mistakes|deprecated|non-goals)\b|禁止|不要|避免|❌|🚫`)
	bothSides    = pattern(`(?i)\b(?:do['’]?s?|good) *(?:and|&|/|vs\.?) `)
	lastSentence = pattern(`[^.!?。\n]{1,200}$`)
	aboutRules   = pattern(`(?i)\b(?:rules?|conventions?|guidelines?|principles?|standards?|constraints?|preferences?|practices|gotchas|decisions|lessons|notes|style)\b`)
)
