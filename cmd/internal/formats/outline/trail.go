package outline

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/open-memex/open-memex/internal/lazy"
)

// Trail is what a reader has passed on the way to a passage: headings and lead-ins, the outermost first.
type Trail []Step

// Step is a heading or a lead-in.
type Step struct {
	Text    string
	Heading bool
}

func (t Trail) under(heading string) Trail { return t.with(Step{Text: heading, Heading: true}) }

func (t Trail) after(leadIn string) Trail { return t.with(Step{Text: leadIn}) }

func (t Trail) with(s Step) Trail {
	if s.Text == "" || len(t) > 0 && t[len(t)-1] == s {
		return t
	}
	return append(slices.Clip(t), s)
}

// Headings returns the headings, the innermost first.
func (t Trail) Headings() (headings []string) {
	for _, s := range slices.Backward(t) {
		if s.Heading {
			headings = append(headings, s.Text)
		}
	}
	return headings
}

// Before returns text with the trail in front: "Local > Database: Drop it at will".
func (t Trail) Before(text string) string {
	var out strings.Builder
	for i, s := range t {
		next := Step{Text: text}
		if i+1 < len(t) {
			next = t[i+1]
		}
		out.WriteString(s.Text + s.joint(next))
	}
	return strings.TrimSpace(out.String() + text)
}

// joint returns what stands between s and the next step.
func (s Step) joint(next Step) string {
	colon := ""
	switch {
	case next.Text == "":
		return ""
	case s.Heading && next.Heading:
		return " > "
	case endsInColon(s.Text):
	case s.Heading, isLabel(s.Text):
		colon = ":"
	default:
		return "\n"
	}
	if needsOwnLine().MatchString(next.Text) {
		return colon + "\n"
	}
	return colon + " "
}

func endsInColon(text string) bool {
	text = strings.TrimRight(text, "*_ ")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, "*_ "))
	return unicode.Is(unicode.Sentence_Terminal, last)
}

// isLabel reports whether a paragraph only announces what follows: it ends in a colon, or is a few words in bold.
func isLabel(text string) bool {
	return endsInColon(text) || boldLine().MatchString(text) && !endsSentence(text)
}

// unstressed removes the emphasis around a whole title.
func unstressed(title string) string {
	if inner, ok := strings.CutPrefix(title, "**"); ok && strings.Index(inner, "**") == len(inner)-2 {
		return strings.TrimSuffix(inner, "**")
	}
	return title
}

// wordCount takes a piece of code or a link for one word, and two characters of a script without spaces.
func wordCount(text string) int {
	halves := 0
	for word := range strings.FieldsSeq(oneWord().ReplaceAllString(text, "x")) {
		unspaced := 0
		for _, r := range word {
			if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
				unspaced++
			}
		}
		if strings.ContainsFunc(word, unicode.IsLetter) {
			halves += max(2, unspaced)
		}
	}
	return halves / 2
}

var (
	needsOwnLine = lazy.Regexp("^(?:[ \\t|>]|```|~~~|(?:[-+*]|\\d+[.)])\\s)")
	boldLine     = lazy.Regexp(`^[^\pL\d*]{0,4}\*\*[^*\n]{1,120}\*\*(?: ?\([^)\n]*\))?$`)
	oneWord      = lazy.Regexp("`[^`\n]*`|\\[[^\\]]*\\]\\([^)]*\\)")
)
