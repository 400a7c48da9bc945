package capture

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/redact"
)

// phrase is a way of asking that something be remembered.
type phrase struct {
	// opens matches the phrase. The statement follows it, or starts at its group.
	opens pattern
	scope memex.Scope
	// loose marks a phrase that is also said in passing, so that its statement
	// must stand on its own.
	loose bool
}

// rememberElsewhere is "remember" in the languages of otherLanguages, and in Dutch and Polish.
const rememberElsewhere = `merke? dir(?: bitte| das)*|denk daran|nicht vergessen|retiens(?: bien| ça| ceci)*|souviens[- ]toi|rappelle[- ]toi|n['’]oublie pas|` +
	`recuerda(?: esto)?|acu[eé]rdate(?: de)?|no olvides|lembre(?:-se)?(?: de)?|lembra(?:-te)?(?: de)? que|ricorda(?:ti)?|запомни|` +
	`(?:覚えて|記憶して|メモして)(?:おいて)?(?:ください|ね)?|기억해 ?(?:줘|둬|주세요)?|onthoud|zapamiętaj`

var phrases = sync.OnceValue(func() []phrase {
	const (
		stop = `\s*[:：,，、—–-]+\s*`
		gap  = `(?:` + stop + `|\s+)`
		// remember is spelt in many ways.
		remember = `r[emb]{4,7}r`
	)
	opens := func(expr string) pattern {
		return anyOf(`^(?i)(?:(?:please|pls|plz|also|and|oh|ok|okay|btw|fyi|hey|just|bitte),? |请你?|另外，?|还有，?)*(?:` + expr + `)`)
	}
	return []phrase{
		{opens(`(?:` + remember + ` (?:this )?for me|help me ` + remember + `)` + gap + `(?:that )?`), memex.Personal, false},
		{opens(`(?:记住[（(]个人[）)]|[替帮]我记(?:住|一下|下来?|着|录一下)?)` + gap + `?`), memex.Personal, false},
		{opens(`记住` + gap + `?(我[^们])`), memex.Personal, false},
		{opens(`(我喜欢|我觉得)`), memex.Personal, true},
		{opens(`(?:` + remember + `|note)(?: this| the following)?(?: for (?:later|next time|the future)| to self)?\s*[:：]\s*(?:that )?`), memex.Project, false},
		{opens(remember + `(?:,? that,? | this(?: for (?:later|next time))?` + stop + `)`), memex.Project, false},
		{opens(`(?:save|write|jot|note) (?:this|that)(?: down| somewhere| for later| (?:to|in) (?:your )?memory)*` + stop), memex.Project, false},
		{opens(`(?:(?:save|add) (?:this )?to (?:your )?memory|make a note)` + gap + `(?:that )?`), memex.Project, false},
		{opens(`(?:` + remember + `(?: to)?|note that|(?:don['’]?t|do not) forget(?: that|\s*[:,]))` + gap + `|til` + gap + `(?:that )?`), memex.Project, true},
		{opens(`(?:` + rememberElsewhere + `)(?:` + stop + `|\s+)(?:(?:dass|que|che|что|dat|że) )?`), memex.Project, false},
		{opens(`(?:帮我们记(?:住|一下|下来?)?|记住|记录?一下)` + gap + `?|别忘了\s*[:：]\s*`), memex.Project, false},
		{opens(`(我们认为|我们决定)`), memex.Project, true},
	}
})

var (
	// mayAsk spares most prompts the compiling of the phrases.
	mayAsk = anyOf(`(?i)r[emb]{4,7}r|note|forget|til|save|this|memory|记|忘|我|` + rememberElsewhere)
	// notAStatement follows a phrase that was meant otherwise: "remember when we…", "til tomorrow".
	notAStatement = anyOf(
		`^(?:what|how|why|who|where|whether|when (?:we|i|you) (?:\w+ed|were|was|had|did)|me|then|now|next|later|time)\b`,
		`^i(?:'m \w+ing|'ve| (?:already|just|\w+ed|did|didn't|haven't))\b`, `^我喜欢你`, `^我觉得(?:可以|行|不错|没问题|不对|不行|你|是|还是|应该是)`,
		`^(?:the |that )?(?:\w+ ){1,2}(?:we|i|you) (?:\w+ed|had|saw|did|wrote|made|found)\b`,
		`^(?:(?:this|that|it)(?: one)?(?: (?:for|please)\b.*)?|[这那][个点些]?|了|吧)[\s.!。！]*$`, `^(?:了|密码功能|日志)`)
)

// explicit returns the statements that follow a request to remember, at the
// start of a line or of a sentence.
func explicit(lines []string) []Capture {
	var found []Capture
	for i, line := range lines {
		if !mayAsk.in(line) {
			continue
		}
		line = bullet.strip(line)
		for _, opening := range cutAfter(line, sentenceEnd) {
			if c, ok := requested(line, lines[i+1:]); ok {
				found = append(found, c)
				break
			}
			line = line[len(opening):]
		}
	}
	return found
}

func requested(text string, following []string) (Capture, bool) {
	for _, p := range phrases() {
		at := p.opens().FindStringSubmatchIndex(text)
		if at == nil {
			continue
		}
		from := at[1]
		if len(at) > 2 {
			from = at[2]
		}
		content := text[from:]
		if content == "" { // "Remember:" above a list
			content = strings.Join(following[:slices.Index(append(slices.Clip(following), ""), "")], "\n")
		} else {
			content = untilWorkResumes(content)
		}
		return p.capture(strings.TrimSpace(content))
	}
	return Capture{}, false
}

// untilWorkResumes drops the task or question that follows a statement on its line.
func untilWorkResumes(text string) string {
	parts := cutAfter(text, sentenceEnd)
	end := slices.IndexFunc(parts[1:], func(part string) bool {
		s := parse(part)
		return s.asks() || s.orders() && (s.has(s.lang.pointing) || s.clauses[0].core != s.clauses[0].plain)
	})
	if end < 0 {
		return text
	}
	return strings.Join(parts[:end+1], "")
}

func (p phrase) capture(content string) (Capture, bool) {
	sentences := sentencesOf(strings.Split(content, "\n"))
	bare := strings.ReplaceAll(content, redact.Placeholder, "")
	if len(sentences) == 0 || utf8.RuneCountInString(bare) < 4 || !strings.ContainsFunc(bare, unicode.IsLetter) {
		return Capture{}, false
	}
	s := sentences[0]
	words := plain(s.text())
	if s.asks() || notAStatement.in(words) ||
		p.loose && (s.has(s.lang.passing) || s.has(s.lang.pointing) || s.has(s.lang.trouble) && !s.has(s.lang.lasting) && opinion.in(words)) {
		return Capture{}, false
	}
	c := Capture{Content: content, Type: memex.TypeFact, Scope: p.scope, Rule: Explicit}
	if s.has(s.lang.personal) {
		c.Scope = memex.Personal
	}
	if inferred := best(sentences, false); inferred != nil {
		c.Type = inferred[0].Type
	}
	return c, true
}

// opinion opens a remark that, with trouble in it, is a guess at a bug.
var opinion = anyOf(`^我(?:觉得|们认为)`)
