package text

import (
	_ "embed"
	"strings"
	"sync"
)

// Usage says how much a word tells of what a question is about. A small store
// cannot learn that from its own statistics: there "several" is as rare as "Kafka".
type Usage uint8

const (
	// Specific is any word that is not listed.
	Specific Usage = iota
	// Common words mean something, but the answer may well have others: finish, show, level.
	Common
	// Light words mostly frame a question, as in "what is the right way to get…".
	Light
)

var (
	//go:embed common.txt
	commonWords string
	//go:embed light.txt
	lightWords string
)

var usages = sync.OnceValue(func() map[string]Usage {
	all := make(map[string]Usage, 1200)
	for usage, words := range [...]string{Common: commonWords, Light: lightWords} {
		for word := range strings.FieldsSeq(words) {
			all[word] = Usage(usage)
		}
	}
	return all
})

// Usage goes by inflections and not by the stem, which would take "container" for "contain".
func (t Token) Usage() Usage {
	usage := max(usages()[t.Form], usages()[irregular()[t.Form]])
	for _, ending := range [...]struct{ inflected, base string }{
		{"s", ""}, {"es", ""}, {"ies", "y"}, {"ed", ""}, {"ed", "e"}, {"ied", "y"}, {"ing", ""}, {"ing", "e"},
	} {
		if root, ok := strings.CutSuffix(t.Form, ending.inflected); ok && usage == Specific && t.Term != t.Form {
			usage = usages()[root+ending.base]
		}
	}
	if doubled := t.Term + t.Term[len(t.Term)-1:]; usage == Specific && (t.Form == doubled+"ed" || t.Form == doubled+"ing") {
		return usages()[t.Term] // stopped, getting
	}
	return usage
}

// IsNumber reports whether t is a number, in digits or as a small one in English.
func (t Token) IsNumber() bool {
	switch t.Form {
	case "zero", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "twelve", "twice", "hourly", "daily", "weekly", "monthly":
		return true
	}
	return t.Kind != Char && isDigit(rune(t.Form[0]))
}
