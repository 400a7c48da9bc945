package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/open-memex/open-memex/internal/lazy"
)

// rule finds one kind of secret.
type rule struct {
	name string
	// keywords are in lower case, and every match holds one of them.
	keywords []string
	// expr marks the secret as its first group that took part in the match.
	expr func() *regexp.Regexp
	// accept, if set, has the last word on what expr marked.
	accept func(value string) bool
	// multiline says that a match can cross a line break.
	multiline bool
}

var builtin = sync.OnceValue(func() []rule { return slices.Concat(providerRules(), syntaxRules()) })

func newRule(name, keywords, expr string) rule {
	return rule{name: name, keywords: strings.Fields(keywords), expr: lazy.Regexp(expr)}
}

func (r rule) when(accept func(string) bool) rule {
	r.accept = accept
	return r
}

func (r rule) acrossLines() rule {
	r.multiline = true
	return r
}

func (r rule) find(text, lower string) []span {
	if !r.mentionedIn(lower) {
		return nil
	}
	if r.multiline {
		return r.match(text, 0)
	}
	// In a pasted log, few lines are worth an expression's time.
	var spans []span
	at := 0
	for line := range strings.Lines(lower) {
		if r.mentionedIn(line) {
			spans = append(spans, r.match(text[at:at+len(line)], at)...)
		}
		at += len(line)
	}
	return spans
}

func (r rule) mentionedIn(lower string) bool {
	return slices.ContainsFunc(r.keywords, func(keyword string) bool { return strings.Contains(lower, keyword) })
}

func (r rule) match(text string, offset int) []span {
	var spans []span
	for _, groups := range r.expr().FindAllStringSubmatchIndex(text, -1) {
		first := 2 + slices.IndexFunc(groups[2:], func(at int) bool { return at >= 0 })
		start, end := groups[first], groups[first+1]
		if value := text[start:end]; !strings.Contains(value, "xxxxxxxx") && (r.accept == nil || r.accept(value)) {
			spans = append(spans, span{offset + start, offset + end, r.name})
		}
	}
	return spans
}
