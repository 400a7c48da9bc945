package redact

import (
	"slices"
	"strings"
	"unicode"
)

// passage is a text as tokens. In its methods c is the index of a cue, and i that of a value.
type passage []token

// at returns a token, or beyond the ends an empty one on a line of its own.
func (p passage) at(i int) token {
	if i < 0 || i >= len(p) {
		return token{gap: "\n"}
	}
	return p[i]
}

func (p passage) endsLine(i int) bool { return p.at(i + 1).startsLine() }

// place is how closely a value is tied to a cue.
type place uint8

const (
	apart    place = iota
	near           // if it asks for a password, try X
	stated         // the password for staging is X
	assigned       // password = X, where X may be a variable
	literal        // password = "X"
)

func (p passage) placeOf(c, i int) place {
	switch {
	case c < i && p.isAssignment(c, i):
		if p.isLiteral(c, i) {
			return literal
		}
		return assigned
	case !p.areTogether(c, i), p.isSomethingElse(i):
		return apart
	case c < i && p.isStatement(c, i):
		return stated
	}
	return near
}

// isAssignment reports whether only syntax stands between a name and a value.
func (p passage) isAssignment(c, i int) bool {
	name, value := p[i-1], p[i]
	if i-c > 3 || value.startsLine() || slices.ContainsFunc(p[c+1:i], func(t token) bool { return t.role != link }) {
		return false
	}
	switch strings.TrimLeft(value.mark(), "])") {
	case "=", ":", ":=", "=>", "：", ":-", "|":
		return true
	case ">", "><![CDATA[":
		return !strings.HasSuffix(name.text, "-")
	case ",":
		return p.isNextArgument(i)
	case "(":
		return value.quoted
	case "":
		return p[c].isAuthorization() && name.role == link || c == i-1 && (name.isFlag() || value.quoted || isVariable(name.text))
	}
	return false
}

// isLiteral reports whether an assigned value can be neither a variable nor the
// start of a sentence, so that even a word there is a secret.
func (p passage) isLiteral(c, i int) bool {
	name, value := p[c], p[i]
	isProse := value.mark() == "" && (p[i-1].role == link || name.mayBeVerb() || strings.HasSuffix(value.gap, "`"))
	switch {
	case name.qualified, isProse:
		return false
	case value.quoted && isVariable(name.text):
		return true
	case name.cue != passwordCue && value.quoted:
		return len(value.text) >= 12 && value.cue == noCue && !isOneOf(value.mark(), ", (") && value.mark() != "" // shorter ones are a lexer's, and others name a secret
	case name.cue != passwordCue:
		return value.gap == "=" && isUpper(name.text)
	case value.quoted:
		return value.mark() != ","
	}
	return p.isSetting(c, i)
}

// isSetting holds for a bare password in a shell, an INI or YAML file, or an element.
func (p passage) isSetting(c, i int) bool {
	name, value := p[c], p[i]
	isArgument := strings.ContainsAny(name.gap, "(,")
	isShell := value.gap == "=" && !isArgument
	if lookOf(value.text) == code {
		isSnakeCase := prefixOf(value.text, func(r rune) bool { return r == '_' || unicode.IsLower(r) }) == value.text
		return isShell && isSnakeCase && !strings.HasSuffix(name.text, "_pass") && p.at(i+1).mark() == ""
	}
	isYAML := value.gap == ": " && (name.startsLine() || p[i-1].startsLine()) && p.endsLine(i)
	return isShell || isYAML || value.gap == ">"
}

// areTogether holds on one line, and for a value below the line that announces it.
func (p passage) areTogether(c, i int) bool {
	between := p[min(c, i)+1 : max(c, i)+1]
	first := slices.IndexFunc(between, token.startsLine)
	if first < 0 || i < c {
		return first < 0
	}
	below := c + 1 + first
	isHeading := !p[c].startsLine() && (len(p[c].gap) > 1 || p[c].gap == ",") // its value is in its column
	isAnnounced := below == c+1 && p[c].cue >= keyCue && !isHeading || strings.ContainsAny(p[below].gap, ":：") || isOneOf(p[below-1].text, "is ist lautet es est")
	return isAnnounced && i-below <= 2
}

// isLabelled reports whether a neighbour takes a cue back, as in "key id" and PubKey{Key: X}.
func (p passage) isLabelled(c int) bool {
	next := p.at(c + 1)
	if p[c].cue == vagueCue && slices.ContainsFunc(p[max(0, c-3):c], token.isPublic) || p.at(c-2).text == "public" && p[c].text == "key" {
		return true
	}
	isVerb := next.mayBeVerb() || next.isChange() && p.at(c+2).text == "to"
	isSlot := isOneOf(next.text, "header field") && p.at(c-1).text == "the" // a value goes into it
	return p[c].cue > loginCue && next.gap == " " && next.role == label && !isVerb && !isSlot && !strings.ContainsFunc(next.text, unicode.IsDigit)
}

// isSpent holds for a cue whose value is already masked, so that a saved text stays as it is.
func (p passage) isSpent(c int) bool { return p.at(c+1).text == Placeholder }

// isSomethingElse reports whether a value has a name of its own, as in "commit X" or nonce=X.
func (p passage) isSomethingElse(i int) bool {
	name, gap := p.at(i-1), p[i].gap
	switch {
	case name.cue != noCue, name.role == link, name.mayBeVerb(), gap == " / ":
		return false
	case name.role == label:
		endsPhrase := strings.HasPrefix(gap, ": ") && name.gap == " " // the password for that host: X
		return !endsPhrase
	}
	return gap == "=" || gap == `="`
}

// isName holds for a token that is called, or has a value of its own, as -pX has.
func (p passage) isName(i int) bool {
	after := p.at(i + 1).gap
	return after == "=" || strings.HasPrefix(after, "(") || strings.HasPrefix(after, `":`) || p[i].gap == " " && strings.HasPrefix(p[i].text, "-p")
}

// isIntroduced reports whether more than a space ties a value to what stands before it.
func (p passage) isIntroduced(i int) bool {
	previous := p.at(i - 1)
	if previous.cue != noCue && (p[i].gap != " " || previous.isFlag() || strings.EqualFold(previous.text, "bearer")) {
		return true
	}
	isUsed := previous.cue == keyCue && slices.ContainsFunc(p[max(0, i-4):i], func(t token) bool { return t.text == "with" })
	return isUsed || isOneOf(previous.text, "key login") || previous.role == link || p[i].mark() == ":" || strings.ContainsFunc(previous.text, isUnspaced)
}

// isNextArgument holds for the second of two strings with a comma between them.
func (p passage) isNextArgument(i int) bool {
	return p.at(i-1).quoted && p[i].quoted && p[i].mark() == ","
}

func isVariable(name string) bool {
	return strings.Contains(name, "_") && isUpper(name)
}
