package index

import (
	"time"

	"github.com/open-memex/open-memex/memex"
)

// Query is a search. Only Text is required.
type Query struct {
	// Text is plain words and "quoted phrases". No text is a syntax error.
	Text string
	// Limit is the most hits to return; 0 means DefaultLimit.
	Limit int
	// AllWords requires every word, where otherwise any one will do.
	AllWords bool
	// Prefix takes the last word as still being typed, unless a space follows it.
	Prefix bool
	// BySalience ranks by relevance times salience. Otherwise salience only
	// nudges near ties.
	BySalience bool
	// Rejected also finds the memories that only a rejection keeps from being live.
	Rejected bool
	// Files favours the memories about these files or folders, given from the top of the work tree.
	Files []string
	// Closeness, if set, adds meaning to the ranking. It says how close a text is to
	// the query, from about 0 for an unrelated one to 1, or false if that is not known.
	Closeness func(TextKey) (float32, bool)
	// Filter, if set, keeps the live memories for which it is true.
	Filter func(Entry) bool
	// State, if set, says how a review state reads; the default is Entry.State.
	State func(Entry) memex.ReviewState
	// Salience, if set, weighs a memory from 0 to memex.MaxImportance; the
	// default is its importance.
	Salience func(Entry) float64
	// Synonyms are groups of words or phrases that stand for each other, on
	// top of the built-in ones.
	Synonyms [][]string
	// Now decides what has expired and what "last week" means; the default is the clock.
	Now time.Time
}

// DefaultLimit is the number of hits of a Query that sets none.
const DefaultLimit = 8

func (q Query) withDefaults() Query {
	if q.Limit <= 0 {
		q.Limit = DefaultLimit
	}
	if q.Now.IsZero() {
		q.Now = time.Now()
	}
	if q.Filter == nil {
		q.Filter = func(Entry) bool { return true }
	}
	if q.State == nil {
		q.State = func(e Entry) memex.ReviewState { return e.State }
	}
	if q.Salience == nil {
		q.Salience = func(e Entry) float64 { return float64(e.Importance) }
	}
	return q
}

// weight is the factor by which salience multiplies a score.
func (q Query) weight(salience float64) float64 {
	if q.BySalience {
		return salience
	}
	return 1 + salienceNudge*salience/memex.MaxImportance
}

// tier orders the hits that relevance has chosen.
type tier int

const (
	reviewedTier tier = iota
	unreviewedTier
	deprecatedTier
	neighbourTier
)

func (q Query) tier(e Entry, direct bool) tier {
	switch {
	case !direct:
		return neighbourTier
	case e.Status == memex.Deprecated:
		return deprecatedTier
	case q.State(e).Reviewed():
		return reviewedTier
	}
	return unreviewedTier
}
