package index

import (
	"math"

	"github.com/open-memex/open-memex/index/internal/rank"
)

// Confidence grades a memory as evidence.
type Confidence string

// The grades. None means that the memory is probably no answer.
const (
	High   Confidence = "high"
	Medium Confidence = "medium"
	Low    Confidence = "low"
	None   Confidence = "none"
)

// AtLeast reports whether c is as good a grade as other, or better.
func (c Confidence) AtLeast(other Confidence) bool {
	return c == other || c == High || other == None || c == Medium && other == Low
}

// grade judges a memory by its evidence, and by its lead: its score over that
// of the best other memory. What counts most is how much of the question it
// has, since the words that a question adds to its topic are what it asks for.
// The figures were calibrated on the benchmark's data.
func grade(e rank.Evidence, lead float64) Confidence {
	support := float64(e.Covered+0.3*min(e.Strength, 3)-0.15*e.Unknown) + 0.25*math.Log(min(lead, 2.5))
	if e.HasCloseness {
		support += 0.6 * float64(e.Closeness-0.4)
	}
	if e.LacksFigure {
		support -= 0.3
	}
	switch {
	case support >= 1.3 && lead >= 1.2:
		return High
	case support >= 1.02 && lead >= 0.6:
		return Medium
	case support >= 0.87 && lead >= 0.4:
		return Low
	}
	return None
}

// gradeAll grades hits that are in the order of their scores.
func gradeAll(ranked []rankedHit) {
	for i := range ranked {
		rival := ranked[0].Score
		if i == 0 {
			rival = 0 // an endless lead, unless there is a second
			if len(ranked) > 1 {
				rival = ranked[1].Score
			}
		}
		ranked[i].Confidence = grade(ranked[i].evidence, ranked[i].Score/rival)
		ranked[i].Covered = float64(ranked[i].evidence.Covered)
	}
}
