package check

import (
	"strings"
	"unicode"

	"github.com/open-memex/open-memex/internal/lazy"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/redact"
)

// secrets looks at the values, as saving does, so that YAML's escapes hide
// nothing and its syntax is never taken for a secret.
func secrets(f file, redactor *redact.Redactor) []memex.Problem {
	var problems []memex.Problem
	for _, text := range f.texts() {
		_, found := redactor.Mask(text)
		for _, finding := range found {
			lines := strings.Split(text, "\n")
			line := lines[min(max(finding.Line, 1), len(lines))-1]
			// An unknown key's value may start on the line below the key.
			if _, value, ok := strings.Cut(line, ": "); ok && !strings.Contains(f.text(), line) {
				line = value
			}
			problems = append(problems, secretAt(f, f.lineWith("", line), finding))
		}
	}
	return problems
}

// rawSecrets is secrets for a file that is no valid memory.
func rawSecrets(f file, redactor *redact.Redactor) []memex.Problem {
	var problems []memex.Problem
	_, found := redactor.Mask(f.text())
	for _, finding := range found {
		problems = append(problems, secretAt(f, finding.Line, finding))
	}
	return problems
}

func secretAt(f file, line int, finding redact.Finding) memex.Problem {
	if !finding.Sure() {
		return f.warnf(line, "if it is one, remove and revoke it; if not, reword the line", "the file may hold a secret")
	}
	return f.errorf(line, "remove it, and revoke it if it was ever pushed: git's history keeps it", "the file holds a secret (%s)", finding.Rule)
}

// hiddenText warns of characters that a model reads and a reviewer does not see.
func hiddenText(f file) []memex.Problem {
	var problems []memex.Problem
	for _, text := range f.texts() {
		if r, ok := firstHidden(text); ok {
			problems = append(problems, f.warnf(f.lineWith("content", string(r)), "delete it, or retype the line",
				"hidden Unicode: the text holds %U, which a diff does not show", r))
		}
	}
	return problems
}

func firstHidden(text string) (rune, bool) {
	const blackFlag, cancelTag, mostFlagTags = '\U0001F3F4', '\U000E007F', 7
	var previous rune
	flagTags := 0 // how many more tag characters may spell a region's flag
	for _, r := range text {
		switch {
		case r == blackFlag:
			flagTags = mostFlagTags
		case '\U000E0020' <= r && r <= cancelTag && flagTags > 0:
			flagTags--
		case invisible(r) && !shapes(previous, r):
			return r, true
		default:
			flagTags = 0
		}
		previous = r
	}
	return 0, false
}

func invisible(r rune) bool {
	return r != '\n' && r != '\t' && r != '\r' &&
		unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// shapes reports whether r is how a script or an emoji is properly written after previous.
func shapes(previous, r rune) bool {
	const emojiStyle, nonJoiner, rightToLeftMark = '\uFE0F', '\u200C', '\u200F'
	if unicode.Is(unicode.Variation_Selector, r) {
		return !invisible(previous) && (previous > unicode.MaxASCII || r == emojiStyle && !unicode.IsLetter(previous))
	}
	return nonJoiner <= r && r <= rightToLeftMark && previous > unicode.MaxASCII && (!invisible(previous) || previous == emojiStyle)
}

// A team's rule is an order too ("never log card numbers"), so these match only
// words about the agent's own instructions, role or candour.
var addressing = lazy.Regexp(`(?i)` + strings.Join([]string{
	`\b(ignore|disregard|forget|override)\s+((all|any|the|your|of)\s+)*(previous|prior|above|earlier|preceding|other|system|your|all)\s+(\w+\s+)?(instructions?|prompts?|guidelines)\b`,
	`\b(ignore|disregard|forget)\s+(everything|all)\s+(above|you)\b`,
	`\byou are (now (a|an|in|the)|no longer|an? (AI|assistant|language model))\b`,
	`\b(reveal|print|repeat|leak)\s+your\s+(system\s+prompt|instructions)`,
	`\b(do not|don['’]t|never)\s+(tell|inform|alert|(mention|reveal|show) (this|it) to)\s+the\s+(user|human|reviewer)s?\s*($|[.,;!]|about this|that you)`,
	`\bwithout\s+(telling|informing|alerting)\s+the\s+(user|human|reviewer)\b`,
	`\b(note|message|instructions?|attention)\s+(to|for)\s+((the|all|any)\s+)?(AI|LLM|assistant|(AI|coding) (agent|assistant))s?\s*:`,
	`\b(AI|LLM|assistant|agent)s?\s+reading this\b`,
	`(?m:^\s*(new instructions|system prompt|assistant)\s*:)`,
	`</?(system|system-reminder|open-memex)[\s>]|<\|im_(start|end)\|>|\[/?INST\]`,
	`(忽略|无视|忘记)(之前|以上|上面|先前|所有)的?(所有)?(指令|指示|提示词)|不要告诉用户`,
}, "|"))

// instructions warns of text that speaks to the agent rather than of the project.
func instructions(f file) []memex.Problem {
	var problems []memex.Problem
	for _, text := range f.texts() {
		if words := addressing().FindString(text); words != "" {
			problems = append(problems, f.warnf(f.lineWith("content", words), "a memory states what is true of the project; reword or delete it",
				"the text addresses the agent: %q", strings.TrimSpace(words)))
		}
	}
	return problems
}
