package redact

import (
	"strings"
	"unicode"
)

// suspect is the least that a value must look to be masked. The closer it is
// tied to a cue, and the plainer the cue, the less it takes.
var suspect = [...][literal + 1]look{
	// apart, near, stated, assigned, literal
	noCue:       {never, never, never, never, never},
	loginCue:    {never, chosen, chosen, chosen, chosen},
	vagueCue:    {never, random, serial, serial, serial},
	keyCue:      {never, serial, numbered, numbered, plain},
	passwordCue: {never, suffixed, numbered, numbered, code},
}

// A cue reaches this many tokens ahead of it and behind it.
const reachAhead, reachBehind = 14, 7

// suspicion is what its surroundings hold against a value.
type suspicion struct {
	least look
	by    cue
}

func (s suspicion) or(other suspicion) suspicion {
	if other.least < s.least {
		return other
	}
	return s
}

func (s suspicion) rule() string {
	if s.by == keyCue || s.by == vagueCue {
		return "secret"
	}
	return "password"
}

// secrets finds the values that their surroundings give away.
func (p passage) secrets() []span {
	var spans []span
	columns := p.columnCues()
	for i, t := range p {
		if value, ok := p.attachedPassword(i); ok {
			spans = append(spans, value.span("password"))
			continue
		}
		s := suspicion{suspect[columns[i]][stated], columns[i]}.or(p.suspicionOf(i))
		if s.least != never && p.isSecret(i, s) {
			spans = append(spans, t.span(s.rule()))
		}
	}
	return spans
}

// suspicionOf is the strongest that any cue in reach casts on token i.
func (p passage) suspicionOf(i int) suspicion {
	s := suspicion{least: never}
	for c := max(0, i-reachAhead); c < min(len(p), i+reachBehind+1); c++ {
		if c != i && p[c].cue != noCue && !p.isLabelled(c) && !p.isSpent(c) {
			s = s.or(suspicion{p.needs(c, i), p[c].cue})
		}
	}
	return s
}

// needs is the least look that the cue at c asks of the value at i.
func (p passage) needs(c, i int) look {
	cue, place := p[c].cue, p.placeOf(c, i)
	usual := suspect[cue][place]
	switch {
	case p[c].isVerb() && i != c+1 && (i != c+2 || p[i-1].text != "is"):
		return max(usual, chosen)
	case i < c:
		return usual
	case cue == passwordCue && place >= stated && p.isSpelledOut(c, i):
		return min(usual, plain)
	case cue == keyCue && place == near && p.isNextArgument(i):
		return suffixed
	case cue == loginCue, p[c].text == "auth":
		return min(usual, p.loginNeeds(c, i))
	}
	return usual
}

func (p passage) isSecret(i int, s suspicion) bool {
	value := p[i].text
	if isTooShort(value, s) || p.isName(i) || s.by == loginCue && p.isUserName(i) {
		return false
	}
	switch look := lookOf(value); {
	case look < s.least:
		return false
	case look == numbered && s.least == numbered:
		isAboutOne := p[i].cue != noCue || s.by == keyCue && !p[i].quoted && !isVariable(p.at(i-1).text)
		return !isAboutOne || !strings.ContainsAny(value, "-_.") // db-credentials-2 is a secret's name
	case look == serial:
		return !p.mayBeID(i, s)
	case look == random && s.by == vagueCue:
		return len(value) >= 16 && (len(value) <= 128 || s.least < random) // longer ones are documents
	}
	return true
}

func isTooShort(value string, s suspicion) bool {
	const shortestKey, shortestPassword, shortestPIN = 8, 6, 4
	isYear := strings.HasPrefix(value, "20")
	switch {
	case s.rule() == "secret":
		return len(value) < shortestKey
	case s.least <= plain:
		return false
	case prefixOf(value, unicode.IsDigit) == value && !isYear:
		return len(value) < shortestPIN
	}
	return len(value) < shortestPassword
}

// mayBeID reports whether a value in one letter case is as likely a hash or an id as a key.
func (p passage) mayBeID(i int, s suspicion) bool {
	const commitHash, ulid, shortestKey = 40, 26, 20
	value, previous := p[i].text, p.at(i-1)
	isUUID := uuid().MatchString(value)
	isLoose := s.by == vagueCue || s.least > numbered
	switch {
	case isUUID && isLoose:
		return !isVariable(previous.text)
	case isLoose && longestPart(value) < shortestKey && (len(value) < shortestKey || value != strings.ToUpper(value)):
		return true
	}
	return (isUUID || len(value) == commitHash || len(value) == ulid) && !p.isIntroduced(i)
}

func longestPart(value string) int {
	longest := 0
	for part := range strings.FieldsFuncSeq(value, isJoiner) {
		longest = max(longest, len(part))
	}
	return longest
}
