package rules

import (
	"time"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/typed"
)

// ParseExpiry reads a date or a length of time from now. It returns the zero
// time for "" and "never".
func ParseExpiry(text string, now time.Time) (time.Time, error) {
	if text == "" || text == "never" {
		return time.Time{}, nil
	}
	if d, err := typed.Duration(text); err == nil {
		return memex.Timestamp(now.Add(d)), nil
	}
	at, err := typed.Time(text)
	if err != nil {
		return time.Time{}, memex.Errorf(memex.CodeInvalid, "%.40q is not an expiry", text).
			WithHint("give a date such as 2027-03-01, or a length of time such as 30d")
	}
	return at, nil
}
