package outline

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/open-memex/open-memex/internal/lazy"
)

// line is a line for the parser, with its number in the file.
type line struct {
	text   string
	number int
	// tag marks a heading that stands for an HTML tag.
	tag tagSide
}

type tagSide int

const (
	opening tagSide = iota + 1
	closing
)

// maxTags bounds how deep tags nest, since each title is repeated below it.
const maxTags = 8

// plainLines rewrites what people write, and Markdown would misread, as plain Markdown.
func (p *Page) plainLines(text string, number int) []line {
	r := rewriter{page: p, rest: text, number: number, closed: map[string]bool{}, missing: map[string]bool{}}
	for _, match := range endOfTag().FindAllStringSubmatch(text, -1) {
		r.closed[match[1]] = true
	}
	for ; r.rest != ""; r.number++ {
		text, r.rest, _ = strings.Cut(r.rest, "\n")
		r.take(text)
	}
	return r.lines
}

type rewriter struct {
	page   *Page
	rest   string
	number int
	lines  []line
	// fence is what ends the code that is open.
	fence string
	// tags are the open ones, and closed all that have an end somewhere.
	tags   []string
	closed map[string]bool
	// opened is the index of the line that opened the latest tag.
	opened int
	// missing has the ends that were looked for in rest, in vain.
	missing map[string]bool
	// inItem is set from an item of a list to the next blank line.
	inItem bool
}

func (r *rewriter) add(text string, tag tagSide) {
	r.lines = append(r.lines, line{text, r.number, tag})
	r.inItem = listMarker().MatchString(text) || r.inItem && strings.TrimSpace(text) != "" && text[0] != '#'
}

func (r *rewriter) take(text string) {
	if r.isCode(text) {
		r.add(text, 0)
		r.inItem = false
		return
	}
	// Text pasted from a web page has no-break spaces and printed bullets.
	text = lineMarkup().ReplaceAllStringFunc(text, strings.NewReplacer("\u00a0", " ", "•", "-").Replace)
	if strings.HasPrefix(strings.TrimSpace(text), "<") {
		text = r.takeHTML(text)
		if text == "" {
			return
		}
	}
	if r.inItem && startsAfresh(text, r.lines[len(r.lines)-1].text) {
		r.add("", 0)
	}
	r.add(text, 0)
}

func (r *rewriter) isCode(text string) bool {
	if r.fence == "" {
		if match := openingFence().FindStringSubmatch(text); match != nil {
			r.fence = match[1] + match[2]
		}
		return r.fence != ""
	}
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, r.fence) && strings.Trim(text, r.fence[:1]) == "" {
		r.fence = ""
	}
	return true
}

// takeHTML drops comments, and makes sections of <details> and of tags such as
// <forbidden>. It returns what is left of the line.
func (r *rewriter) takeHTML(text string) string {
	for {
		rest, ok := r.takeTag(strings.TrimSpace(text), text != strings.TrimLeft(text, " \t"))
		if !ok {
			return text
		}
		text = strings.TrimSpace(rest)
	}
}

func (r *rewriter) takeTag(text string, indented bool) (rest string, ok bool) {
	if strings.HasPrefix(text, "<!--") {
		r.page.leaveOut(r.number, "a comment")
		_, rest = r.upTo("-->", text)
		return rest, true
	}
	match := leadingTag().FindStringSubmatch(text)
	if match == nil {
		return "", false
	}
	ends, name, rest := match[1] != "", match[2], text[len(match[0]):]
	switch {
	case ends && slices.Contains(r.tags, name):
		for _, open := range slices.Backward(r.tags) {
			r.add("#", closing)
			r.tags = r.tags[:len(r.tags)-1]
			if open == name {
				break
			}
		}
	case ends, !r.closed[name], indented && r.inItem, len(r.tags) == maxTags:
		return "", false
	case htmlHeading().MatchString(name):
		r.add(strings.Repeat("#", int(name[1]-'0'))+" "+anyTag().ReplaceAllString(rest, ""), 0)
		return "", true
	case name == "summary" && len(r.tags) > 0 && r.tags[len(r.tags)-1] == "details":
		return r.takeSummary(rest), true
	case name == "details", rest == "":
		r.tags = append(r.tags, name)
		if layoutTag().MatchString(name) {
			name = ""
		}
		r.opened = len(r.lines)
		r.add("# "+strings.ReplaceAll(name, "_", " "), opening)
	default:
		return "", false
	}
	return rest, true
}

// takeSummary gives the section of a <details> its title.
func (r *rewriter) takeSummary(text string) (rest string) {
	title, rest := r.upTo("</summary>", text)
	r.lines[r.opened].text = "# " + strings.Join(strings.Fields(anyTag().ReplaceAllString(title, "")), " ")
	return rest
}

// upTo returns the text before end, which may lie on a later line, and the rest
// of that line. Without an end it takes this line alone.
func (r *rewriter) upTo(end, text string) (before, rest string) {
	if before, rest, ok := strings.Cut(text, end); ok {
		return before, rest
	}
	if r.missing[end] {
		return text, ""
	}
	more, after, ok := strings.Cut(r.rest, end)
	if !ok {
		r.missing[end] = true
		return text, ""
	}
	r.number += 1 + strings.Count(more, "\n")
	rest, r.rest, _ = strings.Cut(after, "\n")
	return text + "\n" + more, rest
}

// startsAfresh reports whether a line right below a bullet is no part of it, such
// as the "Don't:" above the next bullets. To Markdown it would be.
func startsAfresh(text, above string) bool {
	const wrapsAt = 60
	first, _ := utf8.DecodeRuneInString(text)
	if text == "" || unicode.IsSpace(first) || listMarker().MatchString(text) {
		return false
	}
	wrapped := utf8.RuneCountInString(above) >= wrapsAt && !endsSentence(above)
	return isLabel(text) || !wrapped && !unicode.IsLower(first)
}

// itemLines returns the lines of a list's item without its marker, and as much indentation.
func itemLines(item block) []line {
	width := len(listMarker().FindString(item.text))
	var lines []line
	for i, text := range strings.Split(item.text, "\n") {
		indent := len(text) - len(strings.TrimLeft(text, " "))
		if i == 0 {
			indent = width
		}
		lines = append(lines, line{text: text[min(width, indent, len(text)):], number: item.line + i})
	}
	return lines
}

func itemText(item block) string {
	var text strings.Builder
	for _, l := range itemLines(item) {
		text.WriteString(l.text + "\n")
	}
	return strings.TrimSpace(text.String())
}

var (
	listMarker   = lazy.Regexp(`^[ \t]*(?:[-+*]|\d+[.)])(?:[ \t]+|$)`)
	lineMarkup   = lazy.Regexp(`^[ \t\x{a0}]*(?:#+|[-+*>•]|\d+[.)])[ \t\x{a0}]+`)
	openingFence = lazy.Regexp("^[ \\t]*(?:(?:[-+*]|\\d+[.)])[ \\t]+)?(?:(```+)[^`]*$|(~~~+))")
	leadingTag   = lazy.Regexp(`^<(/?)([\pL][\pL\d_-]*)(?:\s[^<>]*)?>`)
	endOfTag     = lazy.Regexp(`</([\pL][\pL\d_-]*)>`)
	anyTag       = lazy.Regexp(`</?[a-zA-Z][a-zA-Z\d]*(?:\s[^<>]*)?/?>`)
	htmlHeading  = lazy.Regexp(`^h[1-6]$`)
	layoutTag    = lazy.Regexp(`^(?:details|div|p|span|center|section|picture|a)$`)
)
