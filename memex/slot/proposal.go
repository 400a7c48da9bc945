package slot

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/open-memex/open-memex/memex"
)

// The limits of a proposal's fields.
const (
	// MaxNameBytes bounds the entity and the attribute.
	MaxNameBytes     = 128
	MaxValueBytes    = 1 << 10
	MaxQuoteBytes    = 512
	MaxSourceIDBytes = 256
	// MaxClockSkew is how far in the future a statement may be dated.
	MaxClockSkew = 5 * time.Minute
)

// lastStorableMS is the end of the year 9999, the last that a file can hold.
const lastStorableMS = 253_402_300_799_999

// Operation says how a proposal treats the value that a slot already has.
type Operation string

// The operations.
const (
	// Assert states a value, and never replaces another that still holds.
	Assert Operation = "assert"
	// Correct replaces the value, and needs the slot's current revision.
	Correct Operation = "correct"
)

// Operations lists the operations.
func Operations() []Operation { return []Operation{Assert, Correct} }

// Kinds lists the types that a slot can have.
func Kinds() []memex.Type {
	return []memex.Type{memex.TypeFact, memex.TypePreference, memex.TypeDecision, memex.TypeEvent}
}

// Proposal asks for a change to one slot, on the strength of the user's words.
type Proposal struct {
	Key
	Value     string     `json:"value"`
	Kind      memex.Type `json:"kind"`
	Operation Operation  `json:"operation"`
	// Source's ID makes the proposal safe to retry.
	Source           memex.Quote    `json:"source"`
	ValidUntilMS     int64          `json:"valid_until_ms,omitempty"`
	ExpectedRevision memex.Revision `json:"expected_revision,omitempty"`
}

func (p Proposal) trimmed() Proposal {
	for _, s := range []*string{&p.Entity, &p.Attribute, &p.Value, &p.Source.ID, &p.Source.Text, (*string)(&p.ExpectedRevision)} {
		*s = strings.TrimSpace(*s)
	}
	return p
}

// payload leaves the expected revision out: a caller that lost the reply may
// well look the slot up before it tries again.
func (p Proposal) payload() string {
	return digest(p.Value, string(p.Kind), string(p.Operation), p.Source.ID, p.Source.Text,
		strconv.FormatInt(p.Source.OccurredAtMS, 10), strconv.FormatInt(p.ValidUntilMS, 10))
}

func (p Proposal) claim() memex.Claim {
	return memex.Claim{Value: p.Value, Kind: p.Kind, Source: p.Source, ValidUntilMS: p.ValidUntilMS, Digest: p.payload()}
}

func (p Proposal) validate(now time.Time) error {
	return cmp.Or(
		p.Validate(),
		checkText("value", p.Value, MaxValueBytes),
		checkChoice("kind", p.Kind, Kinds()),
		checkChoice("operation", p.Operation, Operations()),
		checkText("source.id", p.Source.ID, MaxSourceIDBytes),
		checkText("source.text", p.Source.Text, MaxQuoteBytes),
		p.checkTimes(now),
	)
}

func (p Proposal) checkTimes(now time.Time) error {
	const hint = "give epoch milliseconds; it is now %d"
	switch at := p.Source.OccurredAtMS; {
	case at <= 0:
		return invalid("source.occurred_at_ms is missing or not positive").WithHint(hint, now.UnixMilli())
	case at > now.Add(MaxClockSkew).UnixMilli():
		return invalid("source.occurred_at_ms is more than %.0f minutes in the future", MaxClockSkew.Minutes()).WithHint(hint, now.UnixMilli())
	case p.ValidUntilMS != 0 && p.ValidUntilMS <= at:
		return invalid("valid_until_ms is not after source.occurred_at_ms").WithHint(hint, now.UnixMilli())
	case p.ValidUntilMS > lastStorableMS:
		return invalid("valid_until_ms is after the year 9999").WithHint("leave it out for a fact that does not expire")
	}
	return nil
}

func checkText(field, text string, most int) error {
	text = strings.TrimSpace(text)
	switch {
	case text == "":
		return invalid("%s is missing or blank", field).WithHint("give %s as text", field)
	case len(text) > most:
		return invalid("%s has %d bytes; the limit is %d", field, len(text), most).WithHint("shorten it; longer text belongs in an ordinary memory")
	case !utf8.ValidString(text):
		return invalid("%s is not valid UTF-8", field).WithHint("convert it to UTF-8 first")
	}
	return nil
}

func checkChoice[T ~string](field string, given T, choices []T) error {
	if slices.Contains(choices, given) {
		return nil
	}
	hint := "spell it in lower case"
	if _, err := memex.Choose(field, string(given), choices); err != nil {
		hint = memex.Explain(err).Hint
	}
	if given == "" {
		return invalid("%s is missing", field).WithHint("%s", hint)
	}
	return invalid("%s cannot be %.40q", field, given).WithHint("%s", hint)
}

func invalid(format string, args ...any) *memex.Error {
	return memex.Errorf(memex.CodeInvalidProposal, format, args...)
}
