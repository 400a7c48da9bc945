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
			kept = now[t] != Absent
		}
		if !kept && t.Proven(then[t], 1) {
			signs = append(signs, Sign{t, c.Path})
		}
	}
	return signs
}

// FileSigns returns the terms that name an anchored file that is gone, though others may have its name.
func FileSigns(gone string, terms []Term) (signs []Sign) {
	for _, t := range NewLexicon(terms).Naming(gone) {
		if strings.HasSuffix(gone, t.Text) {
			signs = append(signs, Sign{Term: t})
		}
	}
	return signs
}
