package stale

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// Heading says where the code is, and what changed it.
func (c Comparison) Heading() string {
	what := strings.TrimSuffix(c.Path+":"+c.Lines, ":")
	if c.Name != "" {
		what = "`" + c.Name + "`, which " + c.Path + " had,"
	}
	verb := map[CodeState]string{Changed: "has changed", Gone: "is gone"}[c.State]
	switch {
	case verb == "":
		return what + " is unchanged"
	case c.Commit != "":
		return fmt.Sprintf("%s %s since %.12s (%s, %s): %s", what, verb, c.Commit, c.Author, c.At.UTC().Format(time.DateOnly), c.Subject)
	case c.Before == "" && c.Name == "":
		return what + " " + verb + ", and git does not have the code as it was"
	}
	return what + " " + verb + ", and that is not committed"
}

// Patch returns the lines of a diff, each after "-", "+" or " ". Long runs without a change are cut short.
func (c Comparison) Patch() (lines []string) {
	const context = 6
	if c.State == Fresh || c.State == Moved {
		return nil
	}
	marks := map[diffmatchpatch.Operation]string{diffmatchpatch.DiffDelete: "-", diffmatchpatch.DiffInsert: "+"}
	differ := diffmatchpatch.New()
	before, after, byRune := differ.DiffLinesToRunes(lineFeeds(c.Before), lineFeeds(c.After))
	for _, part := range differ.DiffCharsToLines(differ.DiffMainRunes(before, after, false), byRune) {
		run := strings.Split(strings.TrimSuffix(part.Text, "\n"), "\n")
		if part.Type == diffmatchpatch.DiffEqual && len(run) > 2*context+1 {
			run = slices.Replace(run, context, len(run)-context, "…")
		}
		for _, line := range run {
			lines = append(lines, cmp.Or(marks[part.Type], " ")+line)
		}
	}
	return lines
}

func lineFeeds(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
