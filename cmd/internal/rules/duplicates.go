package rules

import (
	"time"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Known returns the memory that makes a text old news, among the entries that
// have that text: the first live one for which counts is true, or any if that is nil.
func Known(equal []index.Entry, now time.Time, counts func(index.Entry) bool) (index.Entry, bool) {
	for _, e := range equal {
		if e.Live(now) && (counts == nil || counts(e)) {
			return e, true
		}
	}
	return index.Entry{}, false
}

// TurnedDown reports whether somebody chose to be rid of e, so that no capture may bring it back.
func TurnedDown(e index.Entry) bool {
	return e.Status == memex.Retracted || e.Status == memex.Superseded || e.State == memex.Rejected
}
