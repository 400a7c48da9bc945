package redact

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// A password stands at most this many tokens after the word for its login.
const loginReach = 6

// loginNeeds is the least look of a value that follows a login with no word for
// a password: the second of a pair, or the argument of a short flag.
func (p passage) loginNeeds(c, i int) look {
	login, previous, value := path.Base(p[c].text), p[i-1].text, p[i]
	isPair := p.isSecondOfPair(i)
	switch {
	case slices.ContainsFunc(p[c+1:i+1], token.startsLine):
		return never
	case login == "redis-cli" && previous == "-a",
		login == "sshpass" && previous == "-p" && i == c+2,
		login == "curl" && isPair && isOneOf(p.at(i-2).text, "-u --user"),
		strings.EqualFold(login, "identified") && strings.EqualFold(previous, "by") && value.quoted:
		return plain
	case isOneOf(login, "sudo curl"):
		return never // their flags and pairs mean other things
	case !strings.ContainsFunc(value.text, unicode.IsLetter):
		return never // a port or a user id
	case isOneOf(previous, "-p -P -a -w") && p.at(i-2).text != "mkdir", login == "htpasswd" && p.endsLine(i):
		return numbered
	case i-c > loginReach:
		return never
	case isPair, i == c+1 && value.quoted && value.mark() == "(":
		return numbered
	case isOneOf(previous, "with using mit avec con com met"):
		if isLower(value.text) && !isOneOf(p.at(i-3).text, "as als como") {
			return chosen // as likely a tool, or the account
		}
		return suffixed
	}
	return never
}

// isSecondOfPair holds for the X of ann:X, ann / X and ("ann", "X").
func (p passage) isSecondOfPair(i int) bool {
	first := p.at(i - 1)
	isHost := strings.Contains(first.text, ".") && !strings.Contains(first.text, "@") && p.isNextArgument(i)
	if first.role == label || first.cue == accessCue || first.text == "user" || first.text == p[i].text || isHost {
		return false
	}
	return p[i].gap == ":" && !unicode.IsDigit(rune(p[i].text[0])) || p[i].mark() == "/" || p.isNextArgument(i)
}

// isUserName holds for the name after "user", which may have digits and signs too.
func (p passage) isUserName(i int) bool {
	u := i - 1
	if p.at(u).role == link {
		u--
	}
	name, value := p.at(u), p[i].text
	isAccount := isOneOf(strings.ToLower(name.text), "admin administrator root")
	isName := len(value) < 16 && !strings.ContainsFunc(value, isSign) && !strings.Contains(value, "/")
	isField := strings.EqualFold(name.text, "username") && p[i].quoted
	return name.cue == loginCue && !isAccount && (isName || isField) && !p.isSecondOfPair(i) && !p.ownsPassword(u)
}

// ownsPassword holds for the word at u in "the password of that user is X".
func (p passage) ownsPassword(u int) bool {
	for c := u - 1; c >= max(0, u-loginReach) && !strings.ContainsAny(p[c+1].gap, ",:=\n"); c-- {
		if p[c].cue == passwordCue {
			return p[u+1].role == link || p[u+1].mark() == ":"
		}
	}
	return false
}

// followsUser holds for the cue in "user: ann pass: …", and in an entry of .netrc.
func (p passage) followsUser(c int) bool {
	for u := max(0, c-loginReach); u < c-1; u++ {
		name := p[u+1]
		isGiven := name.mark() == ":" || p[c].mark() != "" || p.at(u-2).text == "machine"
		if p[u].cue == loginCue && (name.role == link || isGiven && lookOf(name.text) != standIn) {
			return true
		}
	}
	return false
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
