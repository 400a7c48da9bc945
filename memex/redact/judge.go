package redact

import "strings"

// suspect is the least that a value must look to be masked. The closer it is
// tied to a cue, and the plainer the cue, the less it takes.
var suspect = [...][literal + 1]look{
	// apart, near, stated, assigned, literal
	noCue:       {never, never, never, never, never},
	accessCue:   {never, never, never, never, never},
	loginCue:    {never, chosen, chosen, chosen, chosen},
	vagueCue:    {never, random, serial, serial, serial},
	keyCue:      {never, serial, numbered, numbered, plain},
	pinCue:      {never, chosen, numbered, numbered, numbered},
	passwordCue: {never, suffixed, numbered, numbered, code},
}

// A cue reaches this many tokens ahead of it and behind it.
const reachAhead, reachBehind = 14, 7

// commitHash is the length of a SHA-1 in hexadecimal.
const commitHash = 40

// suspicion is what its surroundings hold against a value.
type suspicion struct {
	least look
	by    cue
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
	for i, t := range p {
		if value, ok := p.attachedPassword(i); ok {
			spans = append(spans, value.span("password"))
			continue
		}
		if s := p.suspicionOf(i); s.least != never && p.isSecret(i, s) {
			spans = append(spans, t.span(s.rule()))
		}
	}
	return spans
}

// suspicionOf is the strongest that any cue in reach casts on token i.
func (p passage) suspicionOf(i int) suspicion {
	s := suspicion{least: never}
	for c := max(0, i-reachAhead); c < min(len(p), i+reachBehind+1); c++ {
		if c == i || p[c].cue == noCue || p.isLabelled(c) || p.isSpent(c) {
			continue
		}
		if least := p.needs(c, i); least < s.least {
			s = suspicion{least, p[c].cue}
		}
	}
	return s
}

// needs is the least look that the cue at c asks of the value at i.
func (p passage) needs(c, i int) look {
	cue, place := p[c].cue, p.placeOf(c, i)
	usual := suspect[cue][place]
	switch {
	case c < i && (cue <= loginCue || p[c].text == "auth"):
		return min(usual, p.loginNeeds(c, i))
	case p.isVerb(c, i), cue == pinCue && !isNumber(p[i].text):
		return max(usual, chosen)
	case cue == passwordCue && place == near && p.isBystander(c, i):
		return random
	case i < c:
		return usual
	case cue == passwordCue && place >= stated && p.isSpelledOut(c, i):
		return min(usual, plain)
	case cue == keyCue && place == near && p.isSecondOfPair(i):
		return suffixed
	}
	return usual
}

func (p passage) isSecret(i int, s suspicion) bool {
	value := p[i].text
	if isTooShort(value, s) || p.isName(i) || p.isUserName(i) {
		return false
	}
	switch look := lookOf(value); {
	case look < s.least, s.by == vagueCue && p.isDigest(i):
		return false
	case look == numbered && s.least == numbered:
		isAboutOne := p[i].cue != noCue || s.by == keyCue && !p[i].quoted && !isVariable(p.at(i-1).text)
		return !isAboutOne || !strings.ContainsAny(value, "-_.") // db-credentials-2 is a secret's name
	case look == serial:
		return !p.mayBeID(i, s)
	case look == random && s.by == vagueCue:
		return len(value) >= 16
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
	case isLoose && longestPart(value) < shortestKey && (len(value) < shortestKey || !isUpper(value)):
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

func longestPart(value string) int {
	longest := 0
	for part := range strings.FieldsFuncSeq(value, isJoiner) {
		longest = max(longest, len(part))
	}
	return longest
}
