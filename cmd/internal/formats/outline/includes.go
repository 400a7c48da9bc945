package outline

import (
	"strings"

	"github.com/open-memex/open-memex/internal/lazy"
)

// Includes returns the files that the passage names as @path, outside its code.
func (p Passage) Includes() (paths []string) {
	if !strings.Contains(p.Body, "@") {
		return nil
	}
	prose := anyCode().ReplaceAllString(p.Body, "`")
	for _, match := range include().FindAllStringSubmatch(prose, -1) {
		paths = append(paths, match[1])
	}
	return paths
}

// OnlyIncludes reports whether the passage says nothing but which files to read,
// and returns the trail for those files' passages.
func (p Passage) OnlyIncludes() (Trail, bool) {
	rest := besideIncludes(p.Body)
	if isLabel(rest) && len(rest) <= leadSize && !strings.Contains(rest, "\n") {
		return p.Trail.after(rest), true
	}
	return p.Trail, rest == ""
}

func besideIncludes(text string) string {
	return strings.Trim(include().ReplaceAllString(text, ""), "-*+ \t\n")
}

func onlyIncludes(text string) bool { return isInclude(text) && besideIncludes(text) == "" }

func isInclude(text string) bool { return include().MatchString(text) }

var (
	include = lazy.Regexp(`(?i)(?:^|[\s(])@([^\s@]+\.(?:mdc?|markdown|txt)|(?:\S*/)?README)\b`)
	anyCode = lazy.Regexp("(?s)```.*?```|~~~.*?~~~|`[^`\n]*`")
)
