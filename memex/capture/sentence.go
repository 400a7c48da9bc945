package capture

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/redact"
)

// maxSentence is the most characters that a rule stores.
const maxSentence = 500

type sentence struct {
	lang    *language
	clauses []clause
}

type clause struct {
	// text is as typed, with the separator that follows it.
	text string
	// plain is what the rules see of it, and core is that without the lead-in.
	plain, core string
}

// introduces reports whether c ends in a colon.
func (c clause) introduces() bool {
	text := strings.TrimSpace(c.text)
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

var (
	// leansForward only says that the next sentence is a correction.
	leansForward = anyOf(`(?i)^(?:\w+,? )?(?:no+|nope|wrong|incorrect|not quite|that['’]?s (?:wrong|not (?:right|correct)))[.!]+\s*$`,
		`(?i)^you keep [^.]*\.\s*$`, `^(?:不对|错了)[。！]+$`)
	// leansBack means nothing without the sentence before it: "thats the house style".
	leansBack = anyOf(`(?i)^(?:that['’]?s (?:the|our|why|how|an?)|goes for|applies to|same (?:for|on))\b`, `(?i)^(?:\S+ ){1,2}them\b`, `(?i)\bstick to it\b`)
)

// sentencesOf keeps a sentence together with the one that it leans on.
func sentencesOf(lines []string) []sentence {
	var sentences []sentence
	for _, line := range lines {
		var texts []string
		for _, text := range cutAfter(bullet.strip(line), sentenceEnd) {
			if last := len(texts) - 1; last >= 0 && len(texts[last]) < maxSentence && (leansForward.in(texts[last]) || leansBack.in(text)) {
				texts[last] += text
			} else {
				texts = append(texts, text)
			}
		}
		for _, text := range texts {
			sentences = append(sentences, parse(text))
		}
	}
	return sentences
}

func parse(text string) sentence {
	s := sentence{lang: languageOf(quotation().ReplaceAllString(text, ""))}
	for _, part := range cutAfter(text, clauseEnd) {
		words := plain(part)
		s.clauses = append(s.clauses, clause{part, words, s.lang.leadIn.strip(words)})
	}
	return s
}

// joined makes one sentence of several.
func joined(parts []sentence) sentence {
	s := sentence{lang: parts[0].lang}
	for _, part := range parts {
		s.clauses = append(s.clauses, part.clauses...)
	}
	return s
}

func (s sentence) text() string {
	var text strings.Builder
	for _, c := range s.clauses {
		text.WriteString(c.text)
	}
	return strings.TrimRight(strings.TrimSpace(text.String()), ",;，；—–- ")
}

// words returns the clauses, each on a line. A lead-in, and a "so" or "but"
// between two clauses, gets a line of its own.
func (s sentence) words() string {
	var lines []string
	for _, c := range s.clauses {
		core, joiner := c.core, ""
		if at := strings.LastIndexByte(core, ' '); at >= 0 && slices.Contains([]string{" so", " but", " and"}, core[at:]) {
			core, joiner = core[:at], core[at+1:]
		}
		lines = append(lines, strings.TrimSpace(strings.TrimSuffix(c.plain, c.core)), core, joiner)
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func (s sentence) has(w wording) bool { return w.in(s.words()) }

func (s sentence) asks() bool {
	end := strings.TrimRight(s.text(), "!！)*")
	return strings.HasSuffix(end, "?") || strings.HasSuffix(end, "？") || s.has(s.lang.question)
}

// opening is the index of the first clause that says something.
func (s sentence) opening() int {
	return max(0, slices.IndexFunc(s.clauses, func(c clause) bool { return c.core != "" }))
}

func (s sentence) orders() bool {
	return len(s.clauses) > 0 && s.lang.order.in(s.clauses[s.opening()].core)
}

func (s sentence) aboutWorkAtHand() bool {
	return s.asks() || s.orders() || s.has(s.lang.task) || s.has(s.lang.trouble)
}

// statement returns the part of s that could be a lasting statement: without an
// order before it or a question after it.
func (s sentence) statement() (sentence, bool) {
	if at := slices.IndexFunc(s.clauses, func(c clause) bool { return s.lang.question.in(c.core) }); at >= 0 {
		s.clauses = s.clauses[:at]
	}
	if s.orders() {
		order := sentence{s.lang, s.clauses[:s.opening()+1]}
		if slices.ContainsFunc(s.clauses[s.opening():], clause.introduces) {
			return s, false // what follows is the order's material
		}
		// "Run the linter before every commit" only looks like an order.
		if !order.has(s.lang.lasting) {
			s.clauses = s.clauses[s.opening()+1:]
		}
	}
	text := s.text()
	length := utf8.RuneCountInString(text)
	saysSomething := length >= s.lang.shortest && s.clauses[s.opening()].core != ""
	return s, saysSomething && length <= maxSentence && !s.asks() &&
		!s.clauses[len(s.clauses)-1].introduces() && !strings.Contains(text, redact.Placeholder)
}

func (s sentence) capture(rule Rule) Capture {
	scope := memex.Project
	if rule != Discovery && rule != Decision && s.has(s.lang.personal) {
		scope, rule = memex.Personal, Preference
	}
	return Capture{Content: s.text(), Type: rule.memoryType(), Scope: scope, Rule: rule}
}
