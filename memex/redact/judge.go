package redact

import (
	"strings"
	"unicode"
)

// suspect is the least that a value must look to be masked. The closer it is
// tied to a cue, and the plainer the cue, the less it takes.
var suspect = [...][literal + 1]look{
	// apart, near, stated, assigned, literal
	noCue:       {blatant, blatant, blatant, blatant, blatant},
	accessCue:   {chosen, styled, styled, styled, styled},
	loginCue:    {chosen, styled, styled, styled, styled},
	vagueCue:    {chosen, random, serial, serial, serial},
	keyCue:      {chosen, serial, numbered, numbered, plain},
	pinCue:      {blatant, chosen, numbered, numbered, numbered},
	passwordCue: {styled, suffixed, numbered, numbered, code},
}

// A cue reaches this many tokens ahead of it and behind it.
const reachAhead, reachBehind = 14, 7

// commitHash is the length of a SHA-1 in hexadecimal.
const commitHash = 40

// suspicion is what its surroundings hold against a value.
type suspicion struct {
	least look
	by    cue
	// sure says that the value stands directly under a credential's name.
	sure bool
}

func (s suspicion) isOfKey() bool { return s.by == keyCue || s.by == vagueCue }

func (s suspicion) rule() string {
	switch {
	case !s.sure:
		return possible
	case s.isOfKey():
		return "secret"
	}
	return "password"
}

// secrets finds the values that their surroundings give away.
func (p passage) secrets() []span {
	var spans []span
	for i, t := range p {
		if s := p.suspicionOf(i); p.isSecret(i, s) {
			spans = append(spans, t.span(s.rule()))
		}
	}
	return spans
}

// suspicionOf is the strongest that any cue in reach casts on token i.
func (p passage) suspicionOf(i int) suspicion {
	s := suspicion{least: blatant}
	for c := max(0, i-reachAhead); c < min(len(p), i+reachBehind+1); c++ {
		if c == i || p[c].cue == noCue || p.isLabelled(c) || p.isSpent(c) {
			continue
		}
		place := p.placeOf(c, i)
		least := p.needs(c, i, place)
		if least < s.least {
			s.least, s.by = least, p[c].cue
		}
		isUnderName := place >= assigned && (p[c].cue == keyCue || p[c].cue == passwordCue) && !p[c].qualified
		isUnderFlag := least == plain && p[c].cue == accessCue // curl -u ann:X
		s.sure = s.sure || isUnderName || isUnderFlag
	}
	return s
}

// needs is the least look that the cue at c asks of the value at i.
func (p passage) needs(c, i int, place place) look {
	cue := p[c].cue
	usual := suspect[cue][place]
	switch {
	case c < i && (cue <= loginCue || strings.HasSuffix(strings.ToLower(p[c].text), "auth")):
		return min(usual, p.loginNeeds(c, i))
	case p.isVerb(c, i), cue == pinCue && !p.isPIN(c, i):
		return max(usual, chosen)
	case cue == passwordCue && place == near && p.isQuotedWord(c, i):
		return plain
	case cue == passwordCue && place == near && p.isBystander(c, i):
		return random
	case cue == passwordCue && place >= stated && p.isSpelledOut(c, i):
		return code
	}
	return usual
}

func (p passage) isSecret(i int, s suspicion) bool {
	value := p[i].text
	isLetters := prefixOf(value, unicode.IsLetter) == value // as most tokens are, which so need no pattern
	if s.least > random && isLetters || isTooShort(value, s) || p.isName(i) || p.isUserName(i) {
		return false
	}
	switch look := lookOf(value); {
	case look < s.least, s.by == vagueCue && p.isDigest(i):
		return false
	case s.isOfKey() && !p[i].quoted && constant().MatchString(value):
		return false
	case look == numbered && s.least == numbered:
		isAboutOne := p[i].cue != noCue || s.by == keyCue && !p[i].quoted && !isVariable(p.at(i-1).text)
		return !isAboutOne || !strings.ContainsAny(value, "-_.") // db-credentials-2 is a secret's name
	case look == serial:
		return !p.mayBeID(i, s)
	case look == random && s.by == vagueCue:
		return len(value) >= 16
	case look == styled && s.by == vagueCue:
		return s.least < serial
	case s.least >= styled:
		return !composite().MatchString(value) && !p.isSomethingElse(i)
	}
	return true
}

func isTooShort(value string, s suspicion) bool {
	const shortestKey, shortestPassword, shortestPIN = 8, 6, 4
	isYear := strings.HasPrefix(value, "20")
	switch {
	case s.isOfKey():
		return len(value) < shortestKey
	case s.least <= plain:
		return false
	case isNumber(value) && !isYear:
		return len(value) < shortestPIN
	}
	return len(value) < shortestPassword
}

// mayBeID reports whether a value in one letter case is as likely a hash or an id as a key.
func (p passage) mayBeID(i int, s suspicion) bool {
	const ulid, shortestKey = 26, 20
	value, previous := p[i].text, p.at(i-1)
	isUUID := uuid().MatchString(value)
	isLoose := s.by == vagueCue || s.least > numbered
	switch {
	case isUUID && isLoose:
		return !isVariable(previous.text)
	case isLoose && !longRun().MatchString(value) && (len(value) < shortestKey || !isUpper(value)):
		return true
	}
	return (isUUID || len(value) == commitHash || len(value) == ulid) && (!p.isIntroduced(i) || isLoose && previous.text == "to")
}

// isDigest holds for a hash that is part of a cache's key, or is a key's fingerprint.
func (p passage) isDigest(i int) bool {
	value := p[i].text
	hash := value[strings.LastIndex(value, "-")+1:]
	isHash := (len(hash) == commitHash || len(hash) == 64) && hexadecimal().MatchString(hash)
	return isHash && (hash != value || p.at(i-1).text == "Key" || isUpper(hash) && p[i].gap == " ")
}
