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
type intent struct {
	when, steps, fresh bool
	// A question for a quantity needs a number; one that names a measure may.
	quantity, measure bool
}

func (p *plan) intent() intent {
	terms := " " + strings.Join(p.terms, " ") + " "
	has := func(stems ...string) bool {
		return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(terms, stem) })
	}
	opens := func(stems ...string) bool {
		return slices.ContainsFunc(stems, func(stem string) bool { return strings.HasPrefix(terms, stem) })
	}
	return intent{
		when:     opens(" how long ", " what time ") || opens(" when ") && len(p.terms) > 1 && text.IsStop(p.terms[1]),
		steps:    opens(" how do ", " how can ", " how to ", " how should "),
		quantity: has(" how many ", " how much ", " how long ", " how often ", " how big ", " how larg ", " how fast ", " how quick ", " how soon "),
		measure:  has(" limit ", " max ", " maximum ", " minimum ", " size ", " threshold ", " version ", " port "),
		fresh:    has(" now ", " current ", " these day ", " nowaday ", " latest ", " still "),
	}
}

func (p *plan) is(doc corpus.Doc, flag segment.Flags) bool { return p.reader.Flags(doc)&flag != 0 }

// creditIntent raises every direct match by its fitness. A closer look would
// come too late for the one new memory among many old ones with the same words.
func (s *Scores) creditIntent() {
	if a := s.asks; !a.steps && !a.quantity && !a.measure && !a.fresh {
		return
	}
	for first, end := range s.reader.Ranges() {
		for doc := first; doc < end; doc++ {
			if at := &s.cells[doc]; at.reasons&direct != 0 {
				at.earlier += s.fitness(doc) * at.total()
			}
		}
	}
}

// fitness is what a memory gains for being the kind of answer asked for, as a share of its points.
func (s *Scores) fitness(doc corpus.Doc) (share float32) {
	const halfLife = 180 * 24 * time.Hour
	if s.asks.steps && s.is(doc, segment.Instructing) {
		share += stepsWeight
	}
	if (s.asks.quantity || s.asks.measure) && s.is(doc, segment.Numeric) {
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
