package contradict

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/open-memex/open-memex/cmd/internal/textutil"
)

// link says whether a word directly follows a verb that gives a value.
type link int

const (
	unlinked link = iota
	afterCopula
	afterChoice
)

type word struct {
	entry
	text string
	link link
	// name is set for a proper name or an identifier.
	name bool
	// conditional is set on the word after "for", "if" and the like.
	conditional bool
}

// firstClause returns the words of text, without fillers, up to the end of its
// first sentence or to the reason given for it.
func (l lexicon) firstClause(text string) []word {
	var words []word
	var comma, conditional bool
	tokens := tokenize(text)
	for i, token := range tokens {
		w := l.word(token, i == 0)
		last := len(words) - 1
		switch {
		case w.role == end || w.role == reason && last >= minWords-1:
			return words
		case comma && last >= minWords && slices.Contains([]string{"and", "with", "after", "then"}, token):
			return words // an afterthought
		case w.role == unit && last >= 0 && words[last].measure == number:
			words[last].scale(w)
		case w.role == condition:
			conditional = true
		case w.role == colon && last == 0 && words[0].role == label:
			words = nil
		case w.role != filler:
			if comma && strings.EqualFold(token, "not") {
				w.role = contrast
			}
			w.conditional, conditional = conditional, false
			words = append(words, w)
		}
		comma = token == ","
	}
	return words
}

func (l lexicon) word(token string, first bool) word {
	lower := strings.ToLower(strings.ReplaceAll(token, "’", "'"))
	w := word{text: token}
	if e, ok := l[lower]; ok {
		w.entry = e
		return w
	}
	if strings.HasSuffix(lower, "n't") {
		w.role = negation
		return w
	}
	if digits := strings.TrimPrefix(lower, "v"); digits != "" && '0' <= digits[0] && digits[0] <= '9' {
		w.entry = entry{role: quantity, stem: strings.ReplaceAll(digits, ",", ""), measure: number}
		amount := strings.TrimRightFunc(w.stem, unicode.IsLetter)
		if e := l[w.stem[len(amount):]]; e.role == unit {
			w.stem = amount
			w.scale(word{entry: e})
		}
		return w
	}
	w.stem = stem(lower)
	w.name = !first && lower != token || strings.ContainsAny(token, "./_@0123456789")
	return w
}

// scale folds a unit into the number before it, so that "60 seconds" and "1 minute" agree.
func (w *word) scale(u word) {
	if n, err := strconv.ParseFloat(w.stem, 64); err == nil {
		w.stem = strconv.FormatFloat(n*u.size, 'g', 12, 64)
	}
	w.measure, w.text = u.measure, strings.TrimSpace(w.text+" "+u.text)
}

// stem makes "retries" meet "retry" and "runs" meet "run", which is all that a
// negation changes in a sentence.
func stem(s string) string {
	s = strings.TrimSuffix(s, "'s")
	if len(s) <= 3 {
		return s
	}
	if base, ok := strings.CutSuffix(s, "ies"); ok {
		return base + "y"
	}
	return strings.TrimSuffix(strings.TrimRight(s, "s"), "e")
}

// tokenize splits the start of text into words, single Han characters and the
// marks that shape a sentence. Paths, versions and identifiers stay whole.
func tokenize(text string) []string {
	var tokens []string
	runes := []rune(text[:min(len(text), 32*maxWords)])
	inWord := func(i int) bool {
		return i < len(runes) && textutil.InWord(runes[i])
	}
	joins := func(i int) bool {
		return i < len(runes) && (strings.ContainsRune("+#", runes[i]) ||
			strings.ContainsRune("./:_-@'’", runes[i]) && (inWord(i+1) || i+1 < len(runes) && runes[i+1] == '/') ||
			runes[i] == ',' && unicode.IsDigit(runes[i-1]) && i+1 < len(runes) && unicode.IsDigit(runes[i+1]))
	}
	for i := 0; i < len(runes); i++ {
		start := i
		switch r := runes[i]; {
		case inWord(i) || r == '.' && inWord(i+1):
			for inWord(i+1) || joins(i+1) {
				i++
			}
		case !textutil.Unspaced(r) && !strings.ContainsRune(marks, r):
			continue
		}
		tokens = append(tokens, string(runes[start:i+1]))
	}
	return tokens
}
