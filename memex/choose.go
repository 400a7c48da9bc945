package memex

import (
	"strings"

	"github.com/agext/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// Choose returns the choice that s names, ignoring letter case, width,
// separators and a full stop. Otherwise the error names what was asked for, such as
// "type", and suggests the nearest choice.
func Choose[T ~string](what, s string, choices []T) (T, error) {
	for _, c := range choices {
		if string(c) == s {
			return c, nil
		}
	}
	typed := squash(s)
	names := make([]string, len(choices))
	for i, c := range choices {
		names[i] = string(c)
		if squash(names[i]) == typed {
			return c, nil
		}
	}
	hint := "use one of: " + strings.Join(names, ", ")
	if near, ok := Nearest(s, names); ok {
		hint = "did you mean " + near + "? Otherwise " + hint
	}
	return "", Errorf(CodeInvalid, "unknown %s %q", what, clip(s)).WithHint("%s", hint)
}

func squash(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(strings.Trim(norm.NFKC.String(s), " \t\n.")))
}

// Nearest returns the name closest to typed, if a slip could explain the difference.
func Nearest(typed string, names []string) (string, bool) {
	typed = squash(clip(typed))
	best, least := "", min(len(typed), max(2, len(typed)/3)+1)
	for _, name := range names {
		d := levenshtein.Distance(typed, squash(name), nil)
		if len(typed) >= 3 && strings.HasPrefix(name, typed) {
			d = 1
		}
		if d < least {
			best, least = name, d
		}
	}
	return best, best != ""
}
