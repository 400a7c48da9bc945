package capture

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/open-memex/open-memex/internal/lazy"
)

// wording is all the ways of saying one thing. It is looked for in text as
// plain returns it, with one clause on each line.
type wording struct {
	// phrases are whole words, between commas. ^ and $ tie one to the start and the end of a clause.
	phrases string
	// shape is for what no list can hold. It costs more, since it must be compiled.
	shape pattern
	// except only looks like it, and is passed over.
	except pattern
}

func (w wording) in(text string) bool {
	found := w.resembles(text)
	if found && w.except.in(text) {
		return w.resembles(w.except().ReplaceAllString(text, " … "))
	}
	return found
}

func (w wording) resembles(text string) bool {
	marked := " ^" + strings.ReplaceAll(text, "\n", "$ ^") + "$ "
	for phrase := range strings.SplitSeq(w.phrases, ",") {
		if hasPhrase(marked, strings.TrimSpace(phrase)) {
			return true
		}
	}
	return w.shape.in(text)
}

func hasPhrase(text, phrase string) bool {
	for phrase != "" {
		before, after, found := strings.Cut(text, phrase)
		if !found {
			return false
		}
		if first, _ := utf8.DecodeRuneInString(phrase); unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) {
			return true // these scripts do not set their words apart
		}
		if strings.TrimRight(before, " ^") != before && strings.TrimLeft(after, " $") != after {
			return true
		}
		text = after
	}
	return false
}

// pattern is a regular expression that is compiled when first needed. The nil
// pattern matches nothing.
type pattern func() *regexp.Regexp

// anyOf matches wherever one of the expressions does.
func anyOf(exprs ...string) pattern {
	return lazy.Regexp(strings.Join(exprs, "|"))
}

func (p pattern) in(text string) bool { return p != nil && p().MatchString(text) }

// strip removes a match at the start of text.
func (p pattern) strip(text string) string {
	if at := p().FindStringIndex(text); at != nil && at[0] == 0 {
		return text[at[1]:]
	}
	return text
}

// like is anyOf for a wording: ^ and $ are the ends of a clause.
func like(exprs ...string) pattern { return anyOf("(?m)" + strings.Join(exprs, "|")) }
