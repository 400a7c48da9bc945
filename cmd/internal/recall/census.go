package recall

import (
	"math"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/internal/glob"
)

// broadFiles is the size from which a scope says little about the work.
const broadFiles = 200

// census counts the files in scopes. It lists the tree only once it is asked.
type census struct {
	list   func() []string
	files  []string
	counts map[Key]int
}

// narrowness goes from 1 for a scope of one file to 0 for a broad one.
func (c *census) narrowness(globs []string) float64 {
	if c.counts == nil {
		c.files = slices.Sorted(slices.Values(c.list()))
		c.counts = map[Key]int{}
	}
	key := scopeKey(globs)
	if _, counted := c.counts[key]; !counted {
		for _, pattern := range glob.Including(globs) {
			c.counts[key] += c.estimate(pattern)
		}
	}
	files := min(max(c.counts[key], 1), broadFiles)
	return 1 - math.Log(float64(files))/math.Log(broadFiles)
}

// estimate tries a sample of the files below the pattern's root.
func (c *census) estimate(pattern string) (matches int) {
	const sample = 4000
	root := glob.Root(pattern)
	first, _ := slices.BinarySearch(c.files, root)
	below := c.files[first:]
	if end := slices.IndexFunc(below, func(file string) bool { return !strings.HasPrefix(file, root) }); end >= 0 {
		below = below[:end]
	}
	stride := 1 + len(below)/sample
	for i := 0; i < len(below) && matches < broadFiles; i += stride {
		if glob.Match(pattern, below[i]) {
			matches += stride
		}
	}
	return matches
}

// IsBroad reports whether a scope holds so many files that most work touches it.
func (t *Table) IsBroad(globs []string) bool {
	for _, narrowness := range t.postings(scopeKey(globs)) {
		return narrowness == 0
	}
	return len(glob.Including(globs)) == 0
}
