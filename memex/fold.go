package memex

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Fold returns the form in which two texts are the same statement: prose in
// lower case, code as it is, and each run of white space as one space.
func Fold(content string) string {
	words := strings.Fields(content)
	quoted := false
	for i, word := range words {
		if !quoted && !isCode(word) {
			words[i] = strings.ToLower(word)
		}
		if strings.Count(word, "`")%2 == 1 {
			quoted = !quoted
		}
	}
	return strings.Join(words, " ")
}

// isCode reports whether a word is a flag, a path, a variable or an identifier:
// -D, src/App, $HOME, %Y, MAX_AGE, Close(), userID.
func isCode(word string) bool {
	word = strings.Trim(word, `"'“”‘’([{*_`)
	first, _ := utf8.DecodeRuneInString(word)
	// Scripts without spaces run a flag into the word before it.
	isFlag := !unicode.IsUpper(first) && strings.Contains(word, "-")
	return isFlag || first == '.' || unicode.IsLower(first) || strings.ContainsAny(word, "`_/\\=$%(")
}
