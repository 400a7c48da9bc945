package outline

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/open-memex/open-memex/internal/lazy"
)

// keeps reports whether b says anything, after taking out of a list the items that do not.
func (p *Page) keeps(b *block) bool {
	switch b.kind {
	case paragraph:
		return p.says(b.text, b.line)
	case list:
		items := len(b.children)
		b.children = slices.DeleteFunc(b.children, func(item block) bool { return !p.says(itemText(item), item.line) })
		if len(b.children) < items {
			*b = listOf(b.children, b.ordered)
		}
		return len(b.children) > 0
	}
	return true
}

// says reports whether text is more than the page's furniture, and else notes what it is.
func (p *Page) says(text string, line int) bool {
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	if !strings.ContainsFunc(text, isWord) {
		return false
	}
	what := ""
	for _, kind := range furniture {
		if !strings.Contains(text, kind.sign) {
			continue
		}
		if rest := kind.pattern().ReplaceAllString(text, ""); rest != text {
			text, what = rest, kind.what
		}
	}
	if what == "" || strings.ContainsFunc(text, unicode.IsLetter) {
		return true
	}
	p.leaveOut(line, what)
	return false
}

var furniture = []struct {
	what, sign string
	pattern    func() *regexp.Regexp
}{
	{"a private span", "<", lazy.Regexp(`(?i)<private>.*?</private>`)},
	{"HTML", "<", anyTag},
	{"an image", "![", lazy.Regexp(`\[!\[[^\]]*\]\([^)]*\)\]\([^)]*\)|!\[[^\]]*\]\([^)]*\)`)},
	{"a table of contents", "](#", lazy.Regexp(`\[[^\]]*\]\(#[^)]*\)`)},
	{"a link's address", "]: ", lazy.Regexp(`(?m)^\[[^\]]+\]: \S+$`)},
	// Claude Code's /init starts every CLAUDE.md with it.
	{"the standard opening", "provides guidance", lazy.Regexp(`^This file provides guidance to .{1,80}\swhen working with .{0,30}repository\.`)},
}

func listOf(items []block, ordered bool) block {
	b := block{kind: list, ordered: ordered, children: items}
	var texts []string
	for _, item := range items {
		b.line = cmp.Or(b.line, item.line)
		texts = append(texts, item.text)
	}
	b.text = strings.Join(texts, "\n")
	return b
}
