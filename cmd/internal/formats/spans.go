package formats

import (
	"strings"

	"github.com/open-memex/open-memex/internal/lazy"
	"github.com/open-memex/open-memex/memex"
)

var (
	ourBlock    = lazy.Regexp(`(?ms)^[ \t]*` + blockBegin + `.*?(?:` + blockEnd + `|\z)`)
	privateSpan = lazy.Regexp("(?is)`<private>`|<private>.*?(?:</private>|$)")
	privateKey  = lazy.Regexp(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?-----END `)
	blankLine   = lazy.Regexp(`(?m)^[ \t]*$`)
)

// settleSpans deals with what reaches over several paragraphs, before those are
// cut apart. Every line keeps its number; body starts at the given position.
func (s *Source) settleSpans(at Position, body string) string {
	// What distill-agents wrote must not come back as copies.
	if span := ourBlock().FindStringIndex(body); span != nil {
		if !strings.HasSuffix(body[:span[1]], blockEnd) {
			s.warn(Position{at.Path, at.Line + strings.Count(body[:span[0]], "\n")},
				memex.Errorf(memex.CodeInvalid, "the block of distill-agents never ends, so the rest of the file is left out").
					WithHint("put %s below it", blockEnd))
		}
		body = ourBlock().ReplaceAllStringFunc(body, lineEnds)
	}
	// A key is masked whole only if it stays one paragraph.
	body = privateKey().ReplaceAllStringFunc(body, func(key string) string { return blankLine().ReplaceAllString(key, "x") })

	var kept strings.Builder
	done := 0
	for _, span := range privateSpan().FindAllStringIndex(body, -1) {
		if ends := lineEnds(body[span[0]:span[1]]); ends != "" {
			at.Line += strings.Count(body[done:span[0]], "\n")
			s.warn(at, memex.Errorf(memex.CodeInvalid, "the <private> span from here to line %d is left out", at.Line+len(ends)).
				WithHint("it ends at </private>, or else with the file"))
			kept.WriteString(body[done:span[0]] + ends)
			at.Line, done = at.Line+len(ends), span[1]
		}
	}
	return kept.String() + body[done:]
}

func lineEnds(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }
