// Package glob matches the patterns of applies_to against paths from the top of a work tree.
//
// The patterns are those of a .gitignore file, and braces: *.{ts,tsx}. One
// without a slash matches at any depth, and a folder stands for all below it.
package glob

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
)

// A matcher tries every alternative of every pair of braces, and every place for each **.
const (
	maxBytes     = 1024
	maxBraces    = 3
	maxWildcards = 16
	maxChoices   = 256
)

const special = `*?[{\`

// Check says why a pattern could match no file of any work tree.
func Check(pattern string) error {
	pattern = strings.TrimPrefix(pattern, "!")
	switch {
	case strings.Trim(pattern, "/ ") == "":
		return errors.New("it names no file")
	case len(pattern) > maxBytes:
		return fmt.Errorf("it is over the limit of %d bytes", maxBytes)
	case strings.Count(pattern, "{") > maxBraces || strings.Count(pattern, "*") > maxWildcards:
		return fmt.Errorf("it has too many wildcards; the limit is %d stars and %d pairs of braces", maxWildcards, maxBraces)
	case choices(pattern) > maxChoices:
		return fmt.Errorf("its braces allow too many combinations; the limit is %d", maxChoices)
	case strings.ContainsFunc(pattern, unicode.IsControl):
		return errors.New("it holds a control character")
	case slices.Contains(strings.Split(pattern, "/"), ".."), strings.HasPrefix(pattern, "~/"), strings.Index(pattern, ":/") == 1:
		return errors.New("it leads out of the work tree")
	case partsWithBackslash(pattern):
		return errors.New("it parts folders with a backslash")
	case !doublestar.ValidatePattern(pattern):
		return errors.New("a bracket or a brace is not closed")
	}
	return nil
}

// choices returns how many patterns the braces stand for, or somewhat more.
func choices(pattern string) int {
	product := 1
	for _, part := range strings.Split(pattern, "{")[1:] {
		product *= 1 + strings.Count(part, ",")
	}
	return product
}

// partsWithBackslash reports a backslash that escapes nothing special, as in a Windows path.
func partsWithBackslash(pattern string) bool {
	return slices.ContainsFunc(strings.Split(pattern, `\`)[1:], func(rest string) bool {
		return rest == "" || !strings.ContainsAny(rest[:1], "?[]{}!#, ")
	})
}

// Match reports whether a pattern matches path, or a folder above it. A bad pattern matches nothing.
func Match(pattern, path string) bool {
	full := expand(pattern)
	if !strings.HasPrefix(path, Root(pattern)) || Check(pattern) != nil {
		return false
	}
	return doublestar.MatchUnvalidated(full, path) || doublestar.MatchUnvalidated(full+"/**", path)
}

// Covers reports whether path is in the scope that patterns give. The last one
// that matches decides, and one that starts with ! takes files out. No
// patterns, or only such ones, start from every file.
func Covers(patterns []string, path string) bool {
	for _, pattern := range slices.Backward(patterns) {
		if pattern, excludes := strings.CutPrefix(pattern, "!"); Match(pattern, path) {
			return !excludes
		}
	}
	return len(Including(patterns)) == 0
}

// Including returns the patterns that add files to a scope.
func Including(patterns []string) []string {
	return slices.DeleteFunc(slices.Clone(patterns), func(pattern string) bool { return strings.HasPrefix(pattern, "!") })
}

// Root returns the file or folder that holds all of a pattern's matches: pay
// for pay/**/*.go. It is empty if that is the whole work tree.
func Root(pattern string) string {
	full := expand(pattern)
	wild := strings.IndexAny(full, special)
	if wild < 0 {
		return full
	}
	return full[:max(0, strings.LastIndexByte(full[:wild], '/'))]
}

// Rebase returns pattern with another Root.
func Rebase(pattern, root string) string {
	return "/" + root + strings.TrimPrefix(expand(pattern), Root(pattern))
}

// expand spells a pattern from the top of the work tree.
func expand(pattern string) string {
	pattern = strings.TrimRight(pattern, "/")
	switch {
	case pattern == ".":
		return "**"
	case strings.Contains(pattern, "/"):
		return strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
	}
	return "**/" + pattern
}

// Split reads patterns that were typed on one line, with commas between them.
func Split(line string) (patterns []string) {
	depth := 0
	between := func(r rune) bool {
		switch r {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		return r == '\n' || r == ',' && depth <= 0
	}
	for pattern := range strings.FieldsFuncSeq(line, between) {
		if pattern = strings.TrimSpace(pattern); pattern != "" {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}
