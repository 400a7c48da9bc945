package capture

import (
	"cmp"
	"strings"
	"sync"
	"unicode"
)

// plain is the form in which the rules see a clause: bare words in lower case,
// each spelt one way, and "qq" for a quotation, whose words are mentioned and not meant.
func plain(clause string) string {
	var words []string
	for word := range strings.FieldsSeq(straighten(quotation().ReplaceAllString(clause, "qq"))) {
		if word = strings.TrimFunc(word, isMark); word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func isMark(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// straighten undoes hasty typing: "Dont u prefr" is "don't you prefer".
func straighten(text string) string {
	text = strings.ToLower(strings.ReplaceAll(text, "’", "'"))
	var out strings.Builder
	for piece := range strings.SplitAfterSeq(text, " ") {
		word := strings.TrimFunc(piece, isMark)
		out.WriteString(strings.Replace(piece, word, cmp.Or(spellings()[word], word), 1))
	}
	return strings.ReplaceAll(out.String(), "do not ", "don't ")
}

const (
	// contractions are also typed without their apostrophe.
	contractions = `don't doesn't didn't isn't aren't wasn't shouldn't mustn't can't won't haven't hasn't couldn't wouldn't
		i'm i've i'll we've it's that's there's here's what's where's let's you're you've they're`
	shorthand = `u=you ur=your r=are pls=please plz=please thru=through b4=before w=with cuz=because coz=because bc=because
		cannot=can't gotta=must tho=though ppl=people alway=always`
	// keyWords carry so much that they are also known with a slip of the finger.
	keyWords = `remember always never prefer forward future convention decided agreed should instead because every please`
)

var spellings = sync.OnceValue(func() map[string]string {
	meant := map[string]string{}
	for word := range strings.FieldsSeq(keyWords) {
		for i := 1; i < len(word)-1; i++ {
			meant[word[:i]+word[i+1:]] = word                           // left out
			meant[word[:i+1]+word[i:]] = word                           // doubled
			meant[word[:i]+word[i+1:i+2]+word[i:i+1]+word[i+2:]] = word // swapped
		}
	}
	for word := range strings.FieldsSeq(contractions) {
		meant[strings.ReplaceAll(word, "'", "")] = word
	}
	for pair := range strings.FieldsSeq(shorthand) {
		short, word, _ := strings.Cut(pair, "=")
		meant[short] = word
	}
	return meant
})
