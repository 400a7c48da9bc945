package recall

import (
	"slices"

	"github.com/open-memex/open-memex/index"
)

// Task stands for the words of a task's prompts. Each is cut to 16 bits, which
// is enough to compare prompts and too little to read them.
type Task []uint16

// Hear adds a prompt, and reports whether it began another task: it says enough
// to stand alone, and has next to none of the words so far.
func (t *Task) Hear(prompt string) (isNew bool) {
	const leastWords, mostShared, mostKept = 5, 0.2, 400
	var words Task
	var analyzer index.Analyzer
	for term := range analyzer.Terms(prompt[:min(len(prompt), maxWordBytes)]) {
		if key := uint16(word.key(term.Text) >> 24); term.Rarity() >= 0.5 && !slices.Contains(words, key) {
			words = append(words, key)
		}
	}
	fresh := slices.DeleteFunc(slices.Clone(words), func(key uint16) bool { return slices.Contains(*t, key) })
	shared := len(words) - len(fresh)
	isNew = len(*t) > 0 && len(words) >= leastWords && float64(shared) < mostShared*float64(len(words))
	if isNew {
		*t = words
		return true
	}
	*t = append(*t, fresh...)
	*t = (*t)[max(0, len(*t)-mostKept):]
	return false
}
