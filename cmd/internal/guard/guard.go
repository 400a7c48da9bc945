// Package guard holds the rules by which a memory catches its own violation.
// It only matches text: it reads no file and runs nothing.
package guard

import (
	"regexp"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/internal/glob"
	"github.com/open-memex/open-memex/memex"
)

// Rule is one memory's guard in its scope. A part that cannot be used does
// nothing. A Rule is not safe for concurrent use.
type Rule struct {
	ID        memex.ID
	appliesTo []string
	with      []string
	forbid    pattern
	command   pattern
}

// New costs next to nothing: a pattern is compiled only for a text that may match it.
func New(id memex.ID, appliesTo []string, g memex.Guard) *Rule {
	return &Rule{
		ID: id, appliesTo: appliesTo, with: g.With,
		forbid: pattern{source: g.Forbid}, command: pattern{source: g.Command},
	}
}

// Line is a line of a file, counted from 1.
type Line struct {
	Path   string `json:"path"`
	Number int    `json:"line"`
	Text   string `json:"-"`
}

// Watches reports whether the rule forbids anything in the file at path.
func (r *Rule) Watches(path string) bool {
	return r.forbid.source != "" && glob.Covers(r.appliesTo, path)
}

// Forbidden returns the lines of text that break the rule. The text stands in
// the file at path, from the line first on.
func (r *Rule) Forbidden(path, text string, first int) []Line {
	if !r.forbid.mayMatch(text) || !r.Watches(path) {
		return nil
	}
	var broken []Line
	number := first
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		if r.forbid.matches(line) {
			broken = append(broken, Line{path, number, line})
		}
		number++
	}
	return broken
}

// Unaccompanied returns the first of the changed files that is in scope, unless
// a file that must change with it did.
func (r *Rule) Unaccompanied(changed []string) (path string, broken bool) {
	i := slices.IndexFunc(changed, func(path string) bool { return len(r.with) > 0 && glob.Covers(r.appliesTo, path) })
	if i < 0 || (memex.Guard{With: r.with}).Check() != nil {
		return "", false
	}
	if slices.ContainsFunc(changed, func(path string) bool { return glob.Covers(r.with, path) }) {
		return "", false
	}
	return changed[i], true
}

// Companions names the files that must change with those in scope.
func (r *Rule) Companions() string { return strings.Join(r.with, " or ") }

// Questions reports whether a shell command needs the user's consent. Each
// command of a list is also tried alone, so that ^ and $ mean its ends.
func (r *Rule) Questions(command string) bool {
	if !r.command.mayMatch(command) {
		return false
	}
	joined := strings.ReplaceAll(command, "\\\n", " ")
	return r.command.matches(joined) || slices.ContainsFunc(simpleCommands(joined), r.command.matches)
}

func simpleCommands(command string) []string {
	parts := strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(";&|\n()", r) })
	for i, part := range parts {
		parts[i] = strings.Join(strings.Fields(part), " ")
	}
	return parts
}

// Commits reports whether a shell command runs `git commit`.
func Commits(command string) bool {
	return strings.Contains(command, "commit") &&
		regexp.MustCompile(`\bgit(\.exe)?\s+(-[cC]\s+("[^"]*"|'[^']*'|\S)+\s+|--\S+\s+)*commit($|[^\w-])`).MatchString(command)
}

// Added keeps those of the lines of after that a change from before has added.
// A line that only moved, or was indented, is not among them.
func Added(lines []Line, before, after string) []Line {
	if len(lines) == 0 {
		return nil
	}
	trimmed := func(text string) []string {
		all := strings.Split("\n"+text+"\n", "\n") // so that each line has neighbours, and its number as index
		for i := range all {
			all[i] = strings.TrimSpace(all[i])
		}
		return all
	}
	then, now := trimmed(before), trimmed(after)
	surplus, pairs := map[string]int{}, map[[2]string]bool{}
	for i, line := range then[1:] {
		surplus[line]--
		pairs[[2]string{then[i], line}] = true
	}
	for _, line := range now[1:] {
		surplus[line]++
	}
	// Of equal lines, the new ones are those with new neighbours.
	var added []Line
	for known := range 3 {
		for _, line := range lines {
			n := line.Number
			if surplus[now[n]] > 0 && count(pairs[[2]string(now[n-1:])], pairs[[2]string(now[n:])]) == known {
				surplus[now[n]]--
				added = append(added, line)
			}
		}
	}
	slices.SortFunc(added, func(a, b Line) int { return a.Number - b.Number })
	return added
}

func count(conditions ...bool) int {
	return len(slices.DeleteFunc(conditions, func(holds bool) bool { return !holds }))
}
