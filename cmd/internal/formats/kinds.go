package formats

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/open-memex/open-memex/cmd/internal/formats/outline"
	"github.com/open-memex/open-memex/internal/lazy"
	"github.com/open-memex/open-memex/memex"
)

// typeOf guesses a passage's type, and takes off an empty checkbox. Words decide
// only this label: a wrong guess changes nothing that the memory says.
func typeOf(p *outline.Passage) memex.Type {
	body, boxed := strings.CutPrefix(p.Body, "[ ] ")
	p.Body = body
	evenSpaces := func(text string) string { return strings.ReplaceAll(text, "\u00a0", " ") }
	body, above := evenSpaces(body), evenSpaces(p.Trail.Before(""))
	named := namedType(p.Trail.Headings())
	switch {
	case strings.HasPrefix(strings.ToLower(body), "[x] "):
		return memex.TypeFact
	case boxed && (above == "" || planWords().MatchString(above)):
		return memex.TypeTodo
	case boxed: // a checklist is gone through each time
		return memex.TypeConstraint
	case named != "":
		return named
	case p.Shape == outline.Steps, shellCode().MatchString(body):
		return memex.TypeHowto
	case ruleWords().MatchString(above), ruleWords().MatchString(body), p.Shape != outline.Inventory && command().MatchString(body):
		return memex.TypeConstraint
	case p.Shape == outline.Figure, p.Shape == outline.Inventory:
		return memex.TypeReference
	}
	return memex.TypeFact
}

// namedType finds "gotcha" in "Known gotchas".
func namedType(headings []string) memex.Type {
	// Under "Events" stands a topic, and under "Digests" a hash.
	topics := []memex.Type{memex.TypeEvent, memex.TypeDigest}
	for _, heading := range headings[:min(1, len(headings))] {
		for word := range strings.SplitSeq(slug(heading), "-") {
			kind := memex.Type(strings.TrimSuffix(word, "s"))
			if slices.Contains(memex.Types(), kind) && !slices.Contains(topics, kind) {
				return kind
			}
		}
	}
	return ""
}

// slug makes a tag of a heading: "Build & Test" is "build-test", and "C++" stays "c++".
func slug(heading string) string {
	heading = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(norm.NFC.String(heading)))
	return strings.Join(strings.FieldsFunc(heading, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mc, unicode.Mn) && r != '+' && r != '#' || unicode.Is(unicode.Variation_Selector, r)
	}), "-")
}

var (
	planWords = lazy.Regexp(`(?i)\b(?:to-?dos?|to do|next|backlog|roadmap|planned|pending|remaining|left|in progress|open|tasks|` +
		`pendientes?|pendências|à faire|offen)\b|待办|今後|残タスク`)
	shellCode = lazy.Regexp("(?i)```(?:sh|bash|shell|zsh|console|powershell)\\b")
	ruleWords = lazy.Regexp(`(?i)\b(?:must|never|always|should|shall|don['’]?ts?|do not|avoid|forbidden|prohibited|required?|` +
		`rules?|conventions?|guidelines?|standards?|style|polic(?:y|ies)|principles?|practices|ask first|` +
		`nunca|siempre|sempre|deben?|devem?|prohibido|proibido|reglas|regras|jamais|toujours|doit|interdit|` +
		`nie|niemals|immer|muss|verboten|regeln)\b|нельзя|всегда|никогда|долж|запрещ|правила|` +
		`禁止|必ず|必須|規約|ルール|いけない|しない|必须|不要|规范|规则|規範|금지|반드시|규칙|❌|🚫`)
	command = lazy.Regexp(`(?i)^[^\pL\x60]*(?:\*\*[^*]+\*\*:? *)?(?:use|run|keep|prefer|write|add|put|make|ensure|follow|check|verify|` +
		`test|update|include|export|import|return|call|pass|name|create|place|document|validate|handle|ask|read|no|only) `)
)
