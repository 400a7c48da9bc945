package redact

import (
	"slices"
	"strings"
	"unicode"
)

// A password stands at most this many tokens after the word for its login.
const loginReach = 6

// loginNeeds is the least look of a value that follows a login with no word for
// a password: the second of a pair, or the argument of a short flag.
func (p passage) loginNeeds(c, i int) look {
	login, previous, value := p[c].text, p[i-1].text, p[i]
	isPair := p.isSecondOfPair(i)
	switch {
	case slices.ContainsFunc(p[c+1:i+1], token.startsLine):
		return never
	case login == "redis-cli" && previous == "-a",
		login == "sshpass" && previous == "-p" && i == c+2,
		login == "curl" && isPair && isOneOf(p.at(i-2).text, "-u --user"),
		strings.EqualFold(login, "identified") && strings.EqualFold(previous, "by") && value.quoted:
		return plain
	case !strings.ContainsFunc(value.text, unicode.IsLetter):
		return never // a port or a user id
	case isOneOf(previous, "-p -P -a -w"), login == "htpasswd" && p.endsLine(i):
		return numbered
	case i-c > loginReach:
		return never
	case isPair, i == c+1 && value.quoted && value.mark() == "(":
		return numbered
	case isOneOf(previous, "with using mit avec con com met"):
		return suffixed
	}
	return never
}

// isSecondOfPair holds for the X of ann:X, ann / X and ("ann", "X").
func (p passage) isSecondOfPair(i int) bool {
	return p.at(i-1).role != label && (p[i].gap == ":" && !unicode.IsDigit(rune(p[i].text[0])) || p[i].mark() == "/" || p.isNextArgument(i))
}

// isUserName holds for the name after "user" or "login", which may have digits too.
func (p passage) isUserName(i int) bool {
	previous, value := p.at(i-1), p[i].text
	isAccount := isOneOf(strings.ToLower(previous.text), "admin administrator root")
	isName := len(value) < 16 && !strings.ContainsFunc(value, isSign) && !strings.Contains(value, "/")
	return isName && previous.cue == loginCue && !isAccount && !p.isSecondOfPair(i)
}

// isSpelledOut reports whether a sentence gives an ordinary word as a password:
// in quotes, or at the end of a clause that follows the name of its user.
func (p passage) isSpelledOut(c, i int) bool {
	value := p[i]
	if value.quoted {
		return p[i-1].role == link && value.mark() == "" && !p[c].isVerb() && !isInflected(p.at(i+1).text)
	}
	endsClause := p.endsLine(i) || strings.ContainsAny(p[i+1].gap, ",.)")
	return i-c <= 2 && endsClause && !value.startsLine() && !isInflected(value.text) && p.followsUser(c)
}

// followsUser holds for the cue in "user: ann pass: …", and in an entry of .netrc.
func (p passage) followsUser(c int) bool {
	for u := max(0, c-loginReach); u < c-1; u++ {
		if p[u].cue != loginCue || slices.ContainsFunc(p[u+1:c], func(t token) bool { return t.role == label || t.role == state }) {
			continue
		}
		if name := p[u+1]; name.role == link || name.mark() == ":" || p[c].mark() != "" || p.at(u-2).text == "machine" {
			return name.role == link || lookOf(name.text) != standIn
		}
	}
	return false
}

// isInflected holds for most English words that describe a password.
func isInflected(word string) bool {
	endings := []string{"ed", "ing", "ly", "ble", "ion", "ive", "ry", "al"}
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// attachedPassword returns the X of -pX, if that is a password.
func (p passage) attachedPassword(i int) (token, bool) {
	const flag = "-p"
	value, attached := strings.CutPrefix(p[i].text, flag)
	if !attached || p[i].text == "-password" {
		return token{}, false
	}
	least := chosen
	takesIt := func(t token) bool { return strings.HasPrefix(t.text, "mysql") || t.text == "sshpass" }
	if slices.ContainsFunc(p[max(0, i-reachAhead):i], takesIt) {
		least = plain
	}
	return token{text: value, start: p[i].start + len(flag)}, lookOf(value) >= least
}

func isOneOf(word, list string) bool {
	for listed := range strings.FieldsSeq(list) {
		if word == listed {
			return true
		}
	}
	return false
}
