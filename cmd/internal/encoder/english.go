package encoder

import (
	"strings"
	"unicode"
)

// The commonest small words of English, and of other languages in its alphabet. Those in both, or common in code, are left out.
const (
	englishWords = ` the is are was be to of and or not it its that this for with on at by from we you how what why when which
		does can must should never always use has have `
	foreignWords = ` der die das und ist nicht wie wir ein eine einen mit von zu den dem auf im ich werden wird nie bei oder sind immer
		le la les des du de une est pas que qui pour dans nous avec sur il sont ne au aux ce je ou
		el los las del es en una por para con se su como lo al hay donde siempre nunca
		um uma com em ao dos nos na da di che della sono gli si nel alla dei
		het een van niet op voor zijn wordt hoe naar och att inte som av og ikke er det
		jest jak czy sie ze od po yang dan tidak untuk dengan ini ve bir bu ile ja ei ole `
)

// English reports whether a text seems to be in the only language that the models know.
// A few keywords with no sign of any language count as English.
func English(text string) bool {
	var words, english, foreign int
	for word := range strings.FieldsSeq(text[:min(len(text), 2048)]) {
		word = strings.TrimRightFunc(word, unicode.IsPunct)
		words++
		switch letters := foreignLetters(word); {
		case letters > 0:
			foreign += (letters + 3) / 4 // some scripts part no words
		case listed(englishWords, word):
			english++
		case listed(foreignWords, word):
			foreign++
		}
	}
	return foreign <= english || foreign*8 < words
}

func foreignLetters(word string) (count int) {
	for _, r := range word {
		if r > unicode.MaxASCII && unicode.IsLetter(r) {
			count++
		}
	}
	return count
}

// listed passes over a word in capitals, which is more likely an acronym.
func listed(list, word string) bool {
	for known := range strings.FieldsSeq(list) {
		if strings.EqualFold(known, word) && known[1:] == word[1:] {
			return true
		}
	}
	return false
}
