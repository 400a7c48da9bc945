package redact

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// token is a word, a name or a value. Prose, code and configuration are all
// read as tokens with punctuation between them.
type token struct {
	text  string
	start int
	// gap is what stands between the previous token and this one.
	gap string
	// quoted says that it is all that a pair of quotes holds.
	quoted bool
	meaning
}

func (t token) span(rule string) span { return span{t.start, t.start + len(t.text), rule} }

func (t token) startsLine() bool { return t.start == len(t.gap) || strings.Contains(t.gap, "\n") }

func (t token) isFlag() bool { return strings.HasPrefix(t.text, "-") }

// mayBeVerb holds for the cue and the label that sentences mostly use as verbs.
func (t token) mayBeVerb() bool { return isOneOf(t.text, "pass Pass type") }

func (t token) isAuthorization() bool {
	return strings.HasSuffix(strings.ToLower(t.text), "authorization")
}

func (t token) isEnglish() bool {
	return isOneOf(strings.ToLower(t.text), "password passwords pass pin")
}

func (t token) isPublic() bool {
	return t.role == label && strings.HasPrefix(strings.ToLower(t.text), "pub")
}

func (t token) isChange() bool {
	return isOneOf(strings.ToLower(t.text), "set sets reset change changed update updated rotate rotated defaults setze ändere habe")
}

// mark is the gap without spaces, quotes and Markdown's emphasis.
func (t token) mark() string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || isQuote(r) || r == '*' || r == '\\' {
			return -1
		}
		return r
	}, t.gap)
}

// scanner cuts text into tokens in one pass.
type scanner struct {
	text   string
	tokens passage
	// end is where the last token ended, and runEnd where the run that holds it does.
	end, runEnd int
}

func tokensOf(text string) passage {
	s := scanner{text: text, tokens: make([]token, 0, len(text)/5)}
	for at := 0; at < len(text); {
		at = s.step(at)
	}
	return s.tokens
}

// step reads what begins at a position, and returns the next one.
func (s *scanner) step(at int) int {
	r, size := utf8.DecodeRuneInString(s.text[at:])
	switch {
	case isQuote(r):
		return s.quotation(at+size, r)
	case isUnspaced(r):
		return s.emit(at, prefixOf(s.text[at:], isUnspaced))
	case !inRun(r):
		return at + size
	case strings.HasPrefix(s.text[at:], Placeholder):
		return s.emit(at, Placeholder)
	}
	if at >= s.runEnd {
		s.runEnd = at + len(prefixOf(s.text[at:], inRun))
	}
	run := s.text[at:s.runEnd]
	if skip := s.syntax(at, run); skip > 0 {
		return at + skip
	}
	if address := addressIn(run); address != "" {
		return s.emit(at, address)
	}
	if name := leadingName(run); name != "" && !s.takesWhole(at, run[len(name):]) {
		return s.emit(at, name)
	}
	value := valueOf(run)
	if !strings.ContainsFunc(value, isAlphanumeric) {
		return at + max(len(value), size)
	}
	return s.emit(at, value)
}

func (s *scanner) emit(at int, text string) int {
	t := token{text: text, start: at, gap: s.text[s.end:at], meaning: meaningOf(text)}
	if t.cue == vagueCue && t.gap == " " {
		t.meaning = meaningOf(s.last().text + " " + text) // "API key", "cache key"
	}
	if isOneOf(text, "Bearer bearer Token token Bot ApiKey") && s.last().isAuthorization() {
		t.meaning = meaning{role: link}
	}
	if s.last().cue == accessCue && isOneOf(text, "in into") {
		s.tokens[len(s.tokens)-1].cue = loginCue // "log in"
	}
	s.end = at + len(text)
	before, _ := utf8.DecodeLastRuneInString(t.gap)
	t.quoted = isQuote(before) && strings.HasPrefix(strings.TrimPrefix(s.text[s.end:], `\`), closingQuote(before))
	s.tokens = append(s.tokens, t)
	return s.end
}

// quotation takes what a pair of quotes holds as one token if it may be one
// value. Anything else in quotes, such as a command or a message, is read as text.
func (s *scanner) quotation(at int, opening rune) int {
	const longest = 200
	ahead := s.text[at:min(len(s.text), at+longest)]
	inside, _, closed := strings.Cut(ahead, closingQuote(opening))
	if at >= 2 && s.text[at-2] == '\\' {
		inside = strings.TrimSuffix(inside, `\`)
	}
	closes := at-utf8.RuneLen(opening) == s.end && len(s.tokens) > 0 && !s.last().isFlag()
	switch {
	case !closed, closes, strings.Contains(inside, "\n"), !strings.ContainsFunc(inside, isAlphanumeric):
		return at
	case strings.Contains(inside, " "):
		if s.last().cue < keyCue && s.last().role != link || !isPassphrase(inside) {
			return at
		}
	case !s.followsCue(at) && (leadingName(inside) != "" || strings.ContainsFunc(inside, isQuote)):
		return at
	}
	return s.emit(at, inside)
}

func (s *scanner) last() token { return s.tokens.at(len(s.tokens) - 1) }

func (s *scanner) followsCue(at int) bool {
	return s.last().cue >= keyCue && at-s.end < 8 && !strings.ContainsAny(s.text[s.end:at], "\n,")
}

// takesWhole reports whether a name and what follows it are one value:
// punctuation belongs to a password, and a call is judged with its brackets.
func (s *scanner) takesWhole(at int, afterName string) bool {
	return s.followsCue(at) && strings.ContainsAny(s.text[s.end:at], "=:") && afterName[0] != ','
}

// syntax is the length of the punctuation that run starts with. A value may
// start with nearly any sign, so what counts depends on what went before.
func (s *scanner) syntax(at int, run string) int {
	if isAlphanumeric(rune(run[0])) {
		return 0
	}
	if tag, closing := strings.CutPrefix(run, "</"); closing {
		return len("</") + len(prefixOf(tag, func(r rune) bool { return r != '>' }))
	}
	signs := `** ( | , ; \n \t ><![CDATA[ >< ${`
	if s.touchesLast(at) {
		signs += " :: := => :- = : > & ? ) ] [ ."
	}
	if !s.followsCue(at) {
		signs += " < { [ = :"
	}
	for sign := range strings.FieldsSeq(signs) {
		if strings.HasPrefix(run, sign) {
			return len(sign)
		}
	}
	return 0
}

// touchesLast reports whether at most the last token's closing marks lie before a position.
func (s *scanner) touchesLast(at int) bool {
	gap := s.text[s.end:at]
	return gap == "" || len(gap) <= 2 && (isOneOf(gap, "** ]") || s.last().quoted && isOneOf(gap, `" ' \" "] ']`))
}

// addressIn returns the URL or ARN that run starts with, less its parameters.
func addressIn(run string) string {
	scheme := prefixOf(run, func(r rune) bool { return unicode.IsLower(r) || unicode.IsDigit(r) || r == '+' })
	if !strings.HasPrefix(run[len(scheme):], "://") && !strings.HasPrefix(run, "arn:") {
		return ""
	}
	return prefixOf(run, func(r rune) bool { return !strings.ContainsRune("?#;,&|", r) })
}

// leadingName returns the name that run starts with, if syntax follows it: the
// "user" of user=ann, user:ann or user(ann).
func leadingName(run string) string {
	name := prefixOf(run, func(r rune) bool { return isAlphanumeric(r) || strings.ContainsRune("_-./", r) })
	rest := run[len(name):]
	if rest == "" || strings.HasSuffix(name, ".") || !strings.ContainsRune("=:([,;>|?", rune(rest[0])) {
		return ""
	}
	isScrap := len(name) < 4 && meaningOf(name) == (meaning{}) && !isWord(name)
	isNoise := (isScrambled(name) || rest[0] == '=' && strings.ContainsAny(name, "0134") && swapsIn(name) > 0) && rest[0] != ':' && !isUpper(name)
	if isScrap || isNoise {
		return ""
	}
	return name
}

// valueOf cuts run where the next parameter or a closing tag begins, and takes
// the sentence's own punctuation off its end.
func valueOf(run string) string {
	for i := 1; i < len(run); i++ {
		rest := run[i:]
		if strings.HasPrefix(rest, "</") || strings.HasPrefix(rest, `\n`) || strings.HasPrefix(rest, Placeholder) || startsParameter(rest) {
			run = run[:i]
			break
		}
	}
	if strings.ContainsAny(run, "([{<") {
		return strings.TrimRight(run, `.,;:\`)
	}
	return strings.TrimSuffix(strings.TrimRight(run, `.,;:\)]}>|?`), "**")
}

func startsParameter(text string) bool {
	if !strings.ContainsRune("&;,", rune(text[0])) {
		return false
	}
	name := prefixOf(text[1:], func(r rune) bool { return unicode.IsLetter(r) || r == '_' || r == '-' })
	return name != "" && strings.HasPrefix(text[1+len(name):], "=")
}

func prefixOf(text string, belongs func(rune) bool) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, belongs))]
}

// inRun holds for what is written without a break: letters, digits and ASCII's signs.
func inRun(r rune) bool {
	if r < utf8.RuneSelf {
		return r > ' ' && !isQuote(r)
	}
	return r == '€' || r == '£' || r == '§' || isAlphanumeric(r) && !isUnspaced(r)
}

func isAlphanumeric(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
}

// isUnspaced holds for the scripts that put no space before and after a value.
func isUnspaced(r rune) bool {
	return r >= '฀' && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

func isQuote(r rune) bool {
	return r == '"' || r == '\'' || r == '`' || r >= utf8.RuneSelf && strings.ContainsRune("“”„‘’«»「」", r)
}

func closingQuote(opening rune) string {
	return string(cmp.Or(map[rune]rune{'“': '”', '„': '“', '‘': '’', '«': '»', '「': '」'}[opening], opening))
}
