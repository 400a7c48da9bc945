package redact

import (
	"slices"
	"strings"

	"github.com/open-memex/open-memex/internal/lazy"
)

// isStatement reports whether a sentence says that the value is what the cue names.
func (p passage) isStatement(c, i int) bool {
	previous, mark := p[i-1], p[i].mark()
	switch {
	case !p.shareSentence(c, i):
		return false
	case strings.ContainsFunc(previous.text, isUnspaced):
		return i-c <= 3
	case p[c].cue >= pinCue && c+1 < i && !p.endsNoun(c):
		return false
	case isOneOf(previous.text, "to as auf"):
		return slices.ContainsFunc(p[max(0, c-loginReach):i], token.isChange)
	case mark == "", p[i].gap == ":":
		return c == i-1 || previous.role == link
	}
	return previous.role == link || isOneOf(mark, ": = → —")
}

func (p passage) shareSentence(c, i int) bool {
	return !slices.ContainsFunc(p[min(c, i)+1:max(c, i)+1], func(t token) bool { return strings.ContainsAny(t.gap, ".;。") })
}

// isBystander holds where a value near a password is likelier a person or a
// place: "the password for X", "ask X for the password", or in another sentence.
func (p passage) isBystander(c, i int) bool {
	previous := p.at(i - 1)
	isPerson := isOneOf(strings.ToLower(previous.text), "as ask asked tell told give gave send sent")
	isOwner := previous.role == owner && (previous.text != "on" || p[c].isEnglish()) // "on" is Finnish for "is"
	return isOwner || isPerson || !p.shareSentence(c, i) && previous.role != link
}

// endsNoun tells "the password for staging" from "the password service". Other
// languages join such words, or put them first.
func (p passage) endsNoun(c int) bool {
	next := p[c+1]
	return !p[c].isEnglish() || next.role != noRole || next.mark() != "" || !isWord(next.text)
}

// isVerb holds for a "pass" that hands something over, or that tests do.
func (p passage) isVerb(c, i int) bool {
	switch {
	case !p[c].mayBeVerb():
		return false
	case i == c+1 && (p.at(c-2).cue == loginCue || p.followsUser(c)):
		return false
	case i < c, isNumber(p[i].text) && p[i].mark() != "=":
		return true
	}
	isNamed := (i == c+1 || p[c+1].role == owner) && strings.ContainsAny(p[i].gap, ":=>")
	return !isNamed && p[i-1].text != "is"
}

// isPIN tells "my pin is 4821" from "we pin 20240101".
func (p passage) isPIN(c, i int) bool {
	return isNumber(p[i].text) && (p[c].text == "PIN" || p[i].gap != " " || p.at(i-1).role == link || p.at(c-1).role == article)
}

// isQuotedWord holds for a long word that a sentence about a password puts in quotes.
func (p passage) isQuotedWord(c, i int) bool {
	value := p[i]
	isQuoted := strings.ContainsAny(value.gap, `"'“„«「`) && strings.HasPrefix(value.gap, " ") && value.mark() == "" && (value.quoted || strings.Contains(value.gap, "«"))
	isSentence := isWord(p[c].text) && !p[c].quoted && !p[c].mayBeVerb() && p.shareSentence(c, i)
	return isQuoted && isSentence && len(value.text) >= 8 && !describes().MatchString(value.text)
}

// isSpelledOut reports whether a sentence gives ordinary words as a password:
// in quotes, or where they end a clause and do not describe it.
func (p passage) isSpelledOut(c, i int) bool {
	const shortestAlone = 8 // most shorter words there are adjectives
	value, next := p[i], p.at(i+1)
	if value.quoted {
		return p[i-1].role == link && lookOf(value.text) != code && value.mark() == "" && !p[c].mayBeVerb() && !describes().MatchString(next.text)
	}
	isSubject := !slices.ContainsFunc(p[max(0, c-2):c], func(t token) bool { return t.role == owner })
	isSaid := p[i-1].role == link && value.gap == " " || p[c+1].role == owner && value.gap == ": "
	endsClause := next.startsLine() || strings.ContainsAny(next.gap, ",.()") || isOneOf(next.text, "and but so if btw for on now")
	switch {
	case strings.ContainsFunc(value.text, isJoiner):
		return isSubject && isSaid && isLower(p[i-1].text) && joinedWords().MatchString(value.text)
	case !endsClause, value.startsLine(), describes().MatchString(value.text):
		return false
	case i-c <= 2 && p.followsUser(c):
		return lookOf(value.text) != code
	}
	return isSubject && isSaid && len(value.text) >= shortestAlone && prefixOf(value.text, isLatin) == value.text && !isUpper(value.text)
}

// joinedWords is a passphrase without spaces. Two words with a hyphen are mostly an adjective.
var joinedWords = lazy.Regexp(`^[a-z]{4,}(?:(?:-[a-z]{2,}){2,}|(?:\.[a-z]{4,}){3,}|(?:_[a-z]{4,})+)$`)

// describes knows adjectives, participles and abstract nouns by their affixes,
// in English, German, Dutch and the Romance languages.
var describes = lazy.Regexp(`^(?:un|in|im|non|mis|dis|over|under|out|any|some|every|ver|ge|on)[a-z]{4}` +
	`|(?:ed|ing|[^f]ly|ble|ions?|ive|ry|al|ous|ful|less|[ae]nte?s?|[ae]nce|ic|ity|ate|ete|ure|lar|ary|case|text|safe|proof|wise|where|ever|ward|ness|ard|ior|[ai]cit|ult|ies|bles` +
	`|[ai]d[ao]|ri[ao]|[cei]t[ao]|ur[ao]|iv[ao]|vel|ire|que|lich|ig|isch|cht|en|ert|tzt)$`)
