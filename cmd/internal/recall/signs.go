// Package recall decides which memories a conversation calls for.
//
// Whatever the user says and the agent does may give signs of a memory: it applies
// to the edited file, it has the words of an error. Evidence keeps the strongest
// sign of each kind so far, and a memory is due once their weighted sum reaches
// zero. A Table finds the signs without opening any memory.
package recall

import (
	"cmp"
	"math"
	"slices"
)

// Sign is a kind of evidence.
type Sign int

// The signs. One that comes from a place is weaker the more memories share that place.
const (
	EditInScope Sign = iota
	InScope
	EditInNarrowScope
	EditedLines
	ReadLines
	AnchoredFile
	AnchoredFolder
	NamedFile
	NamedFolder
	Identifier
	Answers
	PromptWords
	RunWords
	EditWords
	PathWords
	Phrase
	Tag
	// The rest are what the memory is like. A scope or an anchor counts against it until its place comes up.
	Scoped
	Anchored
	Fact

	SignCount
)

// String says what was seen, for people.
func (s Sign) String() string {
	return [SignCount]string{
		EditInScope: "a file it applies to was edited", InScope: "a file it applies to came up",
		EditInNarrowScope: "one of the few files it applies to was edited",
		EditedLines:       "its lines were edited", ReadLines: "its lines were read",
		AnchoredFile: "its file came up", AnchoredFolder: "its folder came up",
		NamedFile: "it names a file that came up", NamedFolder: "it names a folder that came up",
		Identifier: "it names an identifier that came up", Answers: "it answers the prompt",
		PromptWords: "words of the prompt", RunWords: "words of a command or its output",
		EditWords: "words of an edit", PathWords: "words of an edited file's path",
		Phrase: "one of its aliases or quotes came up", Tag: "one of its tags came up",
		Scoped: "it has globs", Anchored: "it has an anchor",
		Fact: "it is a fact",
	}[s]
}

// Signs is how strong each sign of one memory is, from 0 to full.
type Signs [SignCount]uint8

const full = math.MaxUint8

func strength(share float64) uint8 { return uint8(min(1, share)*full + 0.5) }

// Share returns the strength of a sign, from 0 to 1.
func (s *Signs) Share(sign Sign) float64 { return float64(s[sign]) / full }

// fittedSize is the size of the stores on which the weights were fitted.
const fittedSize = 200

// Score is zero or more if the memory is due, in a store of that many memories.
func (s *Signs) Score(memories int) float64 {
	score := bias
	for sign := range SignCount {
		score += weights[sign] * s.Share(sign)
	}
	score += s.Offset(memories)
	// Whoever gives a rule a scope of a few files expects it at every edit there.
	if s[EditInNarrowScope] > full/2 {
		return max(score, s.Share(EditInNarrowScope))
	}
	// And whoever asks what a memory plainly answers expects that memory.
	if s[Answers] == full {
		return max(score, 0)
	}
	return score
}

// Offset is the part of the score that is not fitted. The more memories there are, the
// more of them share words with anything by chance, and so a small store can speak up sooner.
func (s *Signs) Offset(memories int) float64 {
	const most = 1.5
	offset := min(most, math.Log(fittedSize/float64(memories)))
	if s[InScope] > 0 || s[AnchoredFile] > 0 || s[NamedFile] > 0 {
		return max(0, offset)
	}
	return offset
}

// Why returns the signs that did most for the score.
func (s *Signs) Why() (why []string) {
	const most, least = 2, 0.8
	part := func(sign Sign) float64 { return weights[sign] * s.Share(sign) }
	var signs []Sign
	for sign := range Scoped {
		if s[EditInScope] == 0 || sign != InScope && sign != EditInNarrowScope {
			signs = append(signs, sign)
		}
	}
	slices.SortStableFunc(signs, func(a, b Sign) int { return cmp.Compare(part(b), part(a)) })
	for i, sign := range signs[:most] {
		if i == 0 || part(sign) >= least {
			why = append(why, sign.String())
		}
	}
	return why
}
