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
	isPair, isMeans := p.isSecondOfPair(i), isOneOf(previous, "with using mit avec con com met")
	switch {
	case slices.ContainsFunc(p[c+1:i+1], token.startsLine):
		return never
	case login == "redis-cli" && previous == "-a",
		login == "sshpass" && previous == "-p" && i == c+2,
		login == "curl" && isPair && isOneOf(p.at(i-2).text, "-u --user"),
		strings.EqualFold(login, "identified") && strings.EqualFold(previous, "by") && value.quoted:
		return plain
	case isOneOf(previous, "type enter") && login != "curl":
		return suffixed
	case isOneOf(login, "sudo curl"), !strings.ContainsFunc(value.text, unicode.IsLetter):
		return never // their flags and pairs mean other things, and a number is a port or a user id
	case isOneOf(previous, "-p -P -a -w -N") && p.at(i-2).text != "mkdir", login == "htpasswd" && p.endsLine(i):
		return numbered
	case i == c+1 && login == "login" && len(value.text) >= 32:
		return serial
	case i-c > loginReach:
		return never
	case isPair, i == c+1 && value.quoted && value.mark() == "(", isMeans && isOneOf(login, openers):
		return numbered
	case isMeans && (isOneOf(p.at(i-3).text, "as als como") || isOneOf(login, "log logged sign signed login")):
		return suffixed // elsewhere a word with a number is as likely a tool
	}
	return never
}

// isSecondOfPair holds for the X of ann:X, ann / X and ("ann", "X").
func (p passage) isSecondOfPair(i int) bool {
	first := p.at(i - 1)
	isHost := strings.Contains(first.text, ".") && !strings.Contains(first.text, "@") && p.isNextArgument(i)
	isAccount := first.role != label && first.cue != accessCue && first.text != "user" && first.text != p[i].text && !isHost
	return isAccount && (p[i].gap == ":" && !unicode.IsDigit(rune(p[i].text[0])) || p[i].mark() == "/" || p.isNextArgument(i))
}

// isUserName holds for the name after "user", which may have digits and signs too.
func (p passage) isUserName(i int) bool {
	u := i - 1
	if p.at(u).role == link {
		u--
	}
	name, value := p.at(u), p[i].text
	isAccount := isOneOf(strings.ToLower(name.text), "admin administrator root login wifi wlan")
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

// followsUser holds for the cue in "user: ann pass: …", "user ann and password …" and an entry of .netrc.
func (p passage) followsUser(c int) bool {
	for u := max(0, c-loginReach); u < c-1; u++ {
		name := p[u+1]
		isGiven := name.mark() == ":" || p[c].mark() != "" || p.at(u-2).text == "machine" || c-u > 2 && c-u < 5 && p[c-1].role == article
		if p[u].cue == loginCue && (name.role == link || isGiven && lookOf(name.text) != standIn) {
			return true
		}
	}
	return false
}

func isOneOf(word, list string) bool {
	for listed := range strings.FieldsSeq(list) {
		if word == listed {
			return true
		}
	}
	return false
}
