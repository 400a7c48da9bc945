// Package textutil counts, cuts and splits text, for any reader.
package textutil

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Plural returns "1 memory" or "2 memories".
func Plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// Clip returns at most limit bytes of text, cut between characters, and whether it cut.
func Clip(text string, limit int) (string, bool) {
	if len(text) <= limit {
		return text, false
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:max(limit, 0)], true
}

// InWord reports whether r joins its neighbours in a word. In a script without
// spaces none does: each character stands alone.
func InWord(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !Unspaced(r)
}

// Unspaced reports whether r is of a script that is written without spaces.
func Unspaced(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) }

// Tokens cuts all of text into words and single other characters.
func Tokens(text string) []string {
	var tokens []string
	start, joins := 0, false
	for i, r := range text {
		if i > 0 && (!joins || !InWord(r)) {
			tokens = append(tokens, text[start:i])
			start = i
		}
		joins = InWord(r)
	}
	if start < len(text) {
		tokens = append(tokens, text[start:])
	}
	return tokens
}

// Words returns the Tokens of text in lower case, without spaces and punctuation.
func Words(text string) []string {
	return slices.DeleteFunc(Tokens(strings.ToLower(text)), func(token string) bool {
		r, _ := utf8.DecodeRuneInString(token)
		return !InWord(r) && !Unspaced(r)
	})
}

// SomeOf lists names, or the first of many.
func SomeOf(names []string) string {
	const most = 12
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}

// Shorten is Clip that marks a cut with an ellipsis.
func Shorten(text string, limit int) string {
	text, cut := Clip(text, limit)
	if cut {
		text += "…"
	}
	return text
}

// Strings converts values of a named string type.
func Strings[T ~string](values []T) []string {
	all := make([]string, len(values))
	for i, value := range values {
		all[i] = string(value)
	}
	return all
}

// Join is strings.Join for named string types.
func Join[T ~string](values []T, separator string) string {
	return strings.Join(Strings(values), separator)
}
