// Package doubt holds the signs that code has left a memory behind. That its
// code changed says little. That something it names has gone says much.
package doubt

import (
	"fmt"
	"slices"
	"strings"
)

// Level is how likely a stale memory is to be false.
type Level string

// The levels. A memory that is not stale has none.
const (
	// High is for a person's flag and for the signs of this package.
	High Level = "high"
	// Low is for any other change to anchored code.
	Low Level = "low"
)

// Sign is a term of a memory's text that the code once had, and has no more.
type Sign struct {
	Term Term
	// Left is the anchored file that lost the term. It is empty if the whole repository did.
	Left string
	// Line is set if the anchored code is gone, which it also is when it has moved
	// to another file. The sign then counts only if this line of it is nowhere.
	Line Term
}

// String is the reason in plain words.
func (s Sign) String() string {
	switch t := s.Term; {
	case s.Left != "":
		return fmt.Sprintf("`%s` is no longer in %s", t.Text, s.Left)
	case t.Subject != "":
		return fmt.Sprintf("no build file names `%s` any more", t)
	default:
		return fmt.Sprintf("`%s` no longer exists", t)
	}
}

// Change is what became of anchored code.
type Change struct {
	Path string
	// Then and Now are the anchored lines, and File is all of the file today.
	Then, Now, File string
}

// Signs returns the terms that the text shared with its code, and that are gone
// from there. A name may have moved within the file. A number may not: most
// files hold most small numbers somewhere.
func (c Change) Signs(terms []Term) []Sign {
	terms = slices.DeleteFunc(slices.Clone(terms), func(t Term) bool { return t.Subject != "" })
	lexicon := NewLexicon(terms)
	then, now, file := lexicon.In("", []byte(c.Then)), lexicon.In("", []byte(c.Now)), lexicon.In("", []byte(c.File))
	var signs []Sign
	for _, t := range terms {
		kept := file[t] != Absent
		if t.Kind == Number && c.Now != "" {
			kept = now[t] != Absent || !hasNewNumber(c.Then, c.Now)
		}
		if kept || !t.Proven(then[t], 1) {
			continue
		}
		sign := Sign{Term: t, Left: c.Path}
		if c.Now == "" {
			sign.Line = Term{Kind: Line, Text: strings.TrimSpace(lexicon.LinesWith(t, "", c.Then)[0])}
		}
		signs = append(signs, sign)
	}
	return signs
}

// hasNewNumber tells a number that was changed from one that was given a name.
func hasNewNumber(then, now string) bool {
	numbers := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	}
	old := numbers(then)
	return slices.ContainsFunc(numbers(now), func(n string) bool { return !slices.Contains(old, n) })
}

// Distinct returns the first few signs, and none for a part of an earlier one's term.
func Distinct(signs []Sign) (few []Sign) {
	const most = 3
	for _, s := range signs {
		repeats := slices.ContainsFunc(few, func(told Sign) bool { return strings.Contains(told.Term.Text, s.Term.Text) })
		if !repeats && len(few) < most {
			few = append(few, s)
		}
	}
	return few
}

// Reasons words the Distinct signs.
func Reasons(signs []Sign) (reasons []string) {
	for _, s := range Distinct(signs) {
		reasons = append(reasons, s.String())
	}
	return reasons
}

// FileSigns returns the terms that name an anchored file that is gone, though others may have its name.
func FileSigns(gone string, terms []Term) (signs []Sign) {
	for _, t := range NewLexicon(terms).NamingFile(gone) {
		signs = append(signs, Sign{Term: t})
	}
	return signs
}
