package doubt

import (
	"slices"
	"strconv"
	"strings"

	"github.com/open-memex/open-memex/internal/lazy"
)

// Kind is what a term looks like, which decides how it is looked for.
type Kind int

// The kinds.
const (
	// Name is written as only code is: retry_job, RetryJob, pay/retry.go, or in backquotes.
	Name Kind = iota
	// Word may be a name or plain English.
	Word
	// Version, such as 1.22, also matches v1.22.3.
	Version
	// Number means something only beside anchored code.
	Number
	// Line is a whole line of code, and never comes from a text.
	Line
)

// Term is something that a memory's text names.
type Term struct {
	Kind Kind
	Text string
	// Subject is what a version is of, in lower case. Such a term stands only
	// on a line of a build file that has both.
	Subject string
}

func (t Term) String() string { return strings.TrimSpace(t.Subject + " " + t.Text) }

// MayBePath reports whether the term could name a file or a folder.
func (t Term) MayBePath() bool {
	return (t.Kind == Name || t.Kind == Word) && strings.ContainsAny(t.Text, "/.-") && !strings.Contains(t.Text, " ")
}

// Proven reports whether code that used the term so, in that many files, meant
// what the memory means. A plain word comes and goes with any comment.
func (t Term) Proven(use Use, files int) bool {
	const widespread = 5
	return use != Absent && (t.Kind != Word || use == Called || files >= widespread)
}

var (
	anyToken      = lazy.Regexp(`\w+(?:(?:[./-]|/[.@])\w+)*`)
	versionStart  = lazy.Regexp(`^v?(\d+(?:\.\d+)+)`)
	looksLikeCode = lazy.Regexp(`_|\.|[a-z][A-Z]|[A-Z]{2}|[A-Za-z]\d`)
)

// maxTerms bounds the work for a text that is a pasted log.
const maxTerms = 200

// Terms returns what text names, each once.
func Terms(text string) []Term {
	text = withoutBygones(text)
	var terms []Term
	add := func(t Term) {
		if len(terms) < maxTerms && !slices.Contains(terms, t) {
			terms = append(terms, t)
		}
	}
	previous := ""
	for _, at := range anyToken().FindAllStringIndex(text, -1) {
		token := text[at[0]:at[1]]
		if match := versionStart().FindStringSubmatch(token); match != nil {
			add(Term{Kind: Version, Text: match[1]})
			if isSubject(previous) {
				add(Term{Version, match[1], previous})
			}
			previous = ""
			continue
		}
		previous = strings.ToLower(token)
		marked := isMarkedAsCode(text[:at[0]], text[at[1]:])
		for _, part := range slices.Concat([]string{token}, partsOf(token)) {
			if t, ok := classify(part, marked && part == token); ok {
				add(t)
			}
		}
	}
	return terms
}

// partsOf returns the names in a.b_c or read/write.
func partsOf(token string) []string {
	return strings.FieldsFunc(token, func(r rune) bool { return r == '.' || r == '/' })
}

func isMarkedAsCode(before, after string) bool {
	return strings.HasSuffix(before, "`") && strings.HasPrefix(after, "`") ||
		strings.HasSuffix(before, "--") || strings.HasPrefix(after, "(")
}

func classify(token string, marked bool) (Term, bool) {
	const shortestName, shortestWord = 3, 4
	digits := token[:len(token)-len(strings.TrimLeft(token, "0123456789"))]
	numbers := []string{"two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}
	spelled := slices.Index(numbers, strings.ToLower(token))
	switch {
	case spelled >= 0:
		return Term{Kind: Number, Text: strconv.Itoa(spelled + 2)}, true
	case digits != "":
		return Term{Kind: Number, Text: digits}, !strings.Contains(token, ".") && digits != "0" && digits != "1"
	case len(token) < shortestName || token == "e.g" || token == "i.e":
		return Term{}, false
	case marked || looksLikeCode().MatchString(token):
		return Term{Kind: Name, Text: token}, true
	}
	return Term{Kind: Word, Text: token}, len(token) >= shortestWord
}

// isSubject reports whether the word before a version may say what it is of.
func isSubject(word string) bool {
	const fillers = " to on in of at is are was be and or for from with than under over above below least most" +
		" the version versions release only still now needs requires uses supports pins pinned "
	return len(word) > 1 && word[0] >= 'a' && !strings.Contains(fillers, " "+word+" ")
}
