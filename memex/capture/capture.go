// Package capture decides, by rules and without a model, which words of a
// conversation are worth keeping. It knows English and Chinese, and the plainest
// wordings of some other languages.
//
// It evens out the typing, sets orders and questions aside, and weighs the signs
// that the rest will last against the signs that it is for this task only. A
// wrong capture costs more than a missed one. Mask secrets before calling it.
package capture

import (
	"slices"
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// Rule names the reason for a capture.
type Rule string

// The rules, in the order in which they are tried.
const (
	Explicit   Rule = "explicit"
	Correction Rule = "correction"
	Constraint Rule = "constraint"
	Preference Rule = "preference"
	Decision   Rule = "decision"
	Statement  Rule = "statement"
	Discovery  Rule = "discovery"
)

func (r Rule) precedes(other Rule) bool {
	order := []Rule{Explicit, Correction, Constraint, Preference, Decision, Statement, Discovery}
	return slices.Index(order, r) < slices.Index(order, other)
}

// Capture is a statement to save, in the speaker's own words.
type Capture struct {
	Content string      `json:"content"`
	Type    memex.Type  `json:"type"`
	Scope   memex.Scope `json:"scope"`
	Rule    Rule        `json:"rule"`
}

// Source is keyword for what the user asked to save, and otherwise capture.
func (r Rule) Source() memex.Source {
	if r == Explicit {
		return memex.SourceKeyword
	}
	return memex.SourceCapture
}

// Origin says whose claim a capture by r is.
func (r Rule) Origin() memex.Origin {
	if r == Discovery {
		return memex.AgentObservation
	}
	return memex.OwnerStatement
}

// Importance is that of a capture by r, or 0 where the default holds.
func (r Rule) Importance() int {
	if r == Correction || r == Constraint {
		return memex.DefaultImportance + 1
	}
	return 0
}

func (r Rule) memoryType() memex.Type {
	switch r {
	case Correction, Discovery:
		return memex.TypeGotcha
	case Constraint:
		return memex.TypeConstraint
	case Preference:
		return memex.TypePreference
	case Decision:
		return memex.TypeDecision
	default:
		return memex.TypeFact
	}
}

const (
	// A prompt with more prose than this is a pasted document, whose rules are
	// not the user's.
	maxPromptProse = 6 << 10
	// Only this much of any text is read, so that a hook stays prompt.
	maxRead = 64 << 10
)

// FromPrompt returns what to keep of a user's message: each statement that they
// ask to have remembered, or else at most one that will last.
func FromPrompt(prompt string) []Capture {
	words := OwnWords(prompt)
	if Declines(words) {
		return nil
	}
	lines := proseLines(words)
	if asked := explicit(lines); len(asked) > 0 {
		return asked
	}
	lines = beforePasted(lines)
	if len(strings.Join(lines, "\n")) > maxPromptProse {
		return nil
	}
	return lasting(lines)
}

// FromAnswer returns at most one discovery from an agent's answer.
func FromAnswer(answer string) []Capture {
	for _, s := range sentencesOf(proseLines(OwnWords(answer))) {
		if s, ok := s.statement(); ok && s.has(s.lang.discovery) && !s.has(s.lang.passing) {
			return []Capture{s.capture(Discovery)}
		}
	}
	return nil
}

// lasting returns the first sentence of the first rule that keeps any. If none
// is enough alone, the sentences of one line may be together.
func lasting(lines []string) []Capture {
	sentences := sentencesOf(lines)
	atWork := slices.ContainsFunc(sentences, sentence.aboutWorkAtHand)
	if found := best(sentences, atWork); found != nil || atWork {
		return found
	}
	var passages []sentence
	for _, line := range lines {
		if parts := sentencesOf([]string{line}); len(parts) > 1 {
			passages = append(passages, joined(parts))
		}
	}
	return best(passages, atWork)
}

func best(sentences []sentence, atWork bool) (found []Capture) {
	var first Rule
	for _, whole := range sentences {
		s, ok := whole.statement()
		if !ok {
			continue
		}
		if rule, kept := s.weigh(atWork); kept && (found == nil || rule.precedes(first)) {
			found, first = []Capture{s.capture(rule)}, rule
		}
	}
	return found
}
