// Package redact masks secrets and <private> spans in text.
//
// A key of a known shape is masked wherever it stands (providers.go). Any other
// value is weighed (judge.go): how much it looks like a secret (values.go),
// against how closely it is tied (places.go, sentences.go, logins.go,
// tables.go) to a word for a credential (vocabulary.go).
//
// Patterns compile on first use, so a process that meets no secret pays for none.
// A maintained rule set would slow every hook: secret-detector 1.1.0 added
// 1.3 ms to each start and 3 MB, and knows no model provider's keys.
package redact

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// Placeholder stands where something was masked.
const Placeholder = "[REDACTED]"

// Finding says that something was masked, without repeating it.
type Finding struct {
	// Rule names the kind of secret, such as "github-token".
	Rule string `json:"rule"`
	// Line is where it began, counted from 1.
	Line int `json:"line"`
}

// possible is the rule of a finding that rests on weak evidence.
const possible = "possible-secret"

// Sure reports whether a secret's own shape or the syntax around it gave it
// away. Other findings rest on how a value looks, or on words near it.
func (f Finding) Sure() bool { return f.Rule != possible }

// Redactor applies the built-in rules and a user's own. A nil *Redactor has
// the built-in ones. It is safe for concurrent use.
type Redactor struct{ custom []*regexp.Regexp }

// New returns a Redactor that also masks whatever matches one of patterns.
func New(patterns []string) (*Redactor, error) {
	var r Redactor
	for _, pattern := range patterns {
		re, err := regexp.Compile(pattern)
		if err != nil {
			return nil, memex.Errorf(memex.CodeInvalid, "the masking pattern %q is not valid: %w", pattern, err).
				WithHint("correct redact_patterns in the settings; the syntax is RE2, without look-around or back-references")
		}
		r.custom = append(r.custom, re)
	}
	return &r, nil
}

// Mask replaces each secret in text with Placeholder. Masking its result again
// changes nothing and finds nothing.
func (r *Redactor) Mask(text string) (masked string, found []Finding) {
	// Masking can bring a secret's neighbour to the edge of a word, so repeat.
	// Each round consumes some of the original text, so this ends.
	for {
		spans := merge(text, r.find(text))
		if len(spans) == 0 {
			return text, found
		}
		var out strings.Builder
		at, line := 0, 1
		for _, s := range spans {
			line += strings.Count(text[at:s.start], "\n")
			found = append(found, Finding{Rule: s.rule, Line: line})
			line += strings.Count(text[s.start:s.end], "\n")
			out.WriteString(text[at:s.start])
			out.WriteString(Placeholder)
			at = s.end
		}
		text = out.String() + text[at:]
	}
}

// span is a range of bytes to mask.
type span struct {
	start, end int
	rule       string
}

func (r *Redactor) find(text string) []span {
	lower := lowerASCII(text)
	spans := privateSpans(text, lower)
	for _, rule := range builtin() {
		spans = append(spans, rule.find(text, lower)...)
	}
	spans = append(spans, tokensOf(text).secrets()...)
	spans = append(spans, tableSecrets(text)...)
	if r == nil {
		return spans
	}
	for _, re := range r.custom {
		for _, at := range re.FindAllStringIndex(text, -1) {
			if at[0] < at[1] {
				spans = append(spans, span{at[0], at[1], "custom"})
			}
		}
	}
	return spans
}

// merge joins the spans that overlap. It never cuts a placeholder that is
// already there, and drops the spans that cover nothing but placeholders.
func merge(text string, spans []span) []span {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var merged []span
	for _, s := range spans {
		s.start, _ = aroundPlaceholder(text, s.start)
		_, s.end = aroundPlaceholder(text, s.end)
		switch last := len(merged) - 1; {
		case strings.ReplaceAll(text[s.start:s.end], Placeholder, "") == "":
		case last >= 0 && s.start < merged[last].end:
			merged[last].end = max(merged[last].end, s.end)
			if merged[last].rule == possible {
				merged[last].rule = s.rule
			}
		default:
			merged = append(merged, s)
		}
	}
	return merged
}

// aroundPlaceholder returns the ends of the placeholder that a cut at i would
// split, or i twice.
func aroundPlaceholder(text string, i int) (start, end int) {
	from := max(0, i-len(Placeholder)+1)
	if at := strings.Index(text[from:min(len(text), i+len(Placeholder)-1)], Placeholder); at >= 0 {
		return from + at, from + at + len(Placeholder)
	}
	return i, i
}

// lowerASCII keeps every byte's offset, which strings.ToLower does not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}
