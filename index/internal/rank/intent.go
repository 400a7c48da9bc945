package rank

import (
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/open-memex/open-memex/index/internal/corpus"
	"github.com/open-memex/open-memex/index/internal/segment"
	"github.com/open-memex/open-memex/index/internal/text"
)

// intent is what kind of answer a question asks for, as far as its English wording shows.
type intent struct{ when, steps, figure, fresh bool }

func (p *plan) intent() intent {
	terms := " " + strings.Join(p.terms, " ") + " "
	has := func(stems ...string) bool {
		return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(terms, stem) })
	}
	opens := func(stems ...string) bool {
		return slices.ContainsFunc(stems, func(stem string) bool { return strings.HasPrefix(terms, stem) })
	}
	return intent{
		when:  opens(" how long ", " what time ") || opens(" when ") && len(p.terms) > 1 && text.IsStop(p.terms[1]),
		steps: opens(" how do ", " how can ", " how to ", " how should "),
		figure: has(" how many ", " how much ", " how long ", " how often ", " how big ", " how larg ", " how fast ", " how quick ", " how soon ",
			" limit ", " max ", " maximum ", " minimum ", " size ", " threshold ", " version ", " port "),
		fresh: has(" now ", " current ", " these day ", " nowaday ", " latest ", " still "),
	}
}

func (p *plan) is(doc corpus.Doc, flag segment.Flags) bool { return p.reader.Flags(doc)&flag != 0 }

// fitness is what a memory gains for being the kind of answer asked for, as a share of its points.
func (s *Scores) fitness(doc corpus.Doc) (share float32) {
	const halfLife = 180 * 24 * time.Hour
	if s.asks.steps && s.is(doc, segment.Instructing) {
		share += stepsWeight
	}
	if s.asks.figure && s.is(doc, segment.Numeric) {
		share += figureWeight
	}
	if s.asks.fresh {
		// In whole days, so that two calls in a row agree.
		age := max(0, s.Now.Truncate(24*time.Hour).Sub(time.UnixMicro(s.reader.Created(doc))))
		share += freshWeight * float32(math.Exp2(-float64(age)/float64(halfLife)))
	}
	return share
}

// timeWords are stems.
var timeWords = sync.OnceValue(func() (codes []text.Code) {
	for term := range strings.FieldsSeq(`yesterday today tomorrow tonight morn night minut hour day week weekend month year
		ago last next recent sinc utc monday tuesday wednesday thursday friday saturday sunday`) {
		codes = append(codes, text.CodeOf(term))
	}
	return codes
})

func tellsTime(words text.Sequence) bool {
	for i := range words.Len() {
		if slices.Contains(timeWords(), words.At(i)) {
			return true
		}
	}
	return false
}
