package slot

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/typed"
)

const proposalShape = `write {"entity": …, "attribute": …, "value": …, "kind": "fact", "operation": "assert", "source": {"id": …, "text": …, "occurred_at_ms": …}}`

// ParseProposal reads a proposal from JSON. An error has
// memex.CodeInvalidProposal and names the field. It checks only the shape:
// Apply judges the values, once it knows that the proposal is no retry.
func ParseProposal(data []byte) (Proposal, error) {
	data, err := typed.Text(data)
	if err != nil {
		return Proposal{}, invalid("the proposal is unreadable: %w", err).WithHint("save it as UTF-8")
	}
	var p Proposal
	read := object(
		member{"entity", text(&p.Entity)},
		member{"attribute", text(&p.Attribute)},
		member{"value", text(&p.Value)},
		member{"kind", choice(&p.Kind, Kinds())},
		member{"operation", choice(&p.Operation, Operations())},
		member{"source", object(
			member{"id", text(&p.Source.ID)},
			member{"text", text(&p.Source.Text)},
			member{"occurred_at_ms", millis(&p.Source.OccurredAtMS)},
			member{"role", userRole},
		)},
		member{"valid_until_ms", millis(&p.ValidUntilMS)},
		member{"expected_revision", text(&p.ExpectedRevision)},
	)
	if err := read("", data); err != nil {
		return Proposal{}, err
	}
	return p, nil
}

// reader stores the JSON value of the field at path, such as "source.id".
type reader func(path string, raw json.RawMessage) error

type member struct {
	name string
	read reader
}

func object(members ...member) reader {
	return func(path string, raw json.RawMessage) error {
		var fields map[string]json.RawMessage
		err := json.Unmarshal([]byte(unquoted(raw)), &fields)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && path == "" {
			return invalid("the proposal is not valid JSON: %v, at byte %d", syntax, syntax.Offset).WithHint(proposalShape)
		} else if err != nil || fields == nil {
			return invalid("%s must be one JSON object", cmp.Or(path, "the proposal")).WithHint(proposalShape)
		}
		names := make([]string, len(members))
		for i, m := range members {
			names[i] = m.name
		}
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			field, i := strings.TrimPrefix(path+"."+name, "."), slices.Index(names, name)
			if i < 0 {
				return invalid("%.60q is not a field of a proposal", field).WithHint("use only: %s", strings.Join(names, ", "))
			}
			if string(fields[name]) == "null" {
				continue
			}
			if err := members[i].read(field, fields[name]); err != nil {
				return err
			}
		}
		return nil
	}
}

// unquoted returns what is inside a JSON string, since some clients send
// numbers and objects in one. Other values come back as they are.
func unquoted(raw json.RawMessage) string {
	s := string(raw)
	_ = json.Unmarshal(raw, &s) // leaves s alone unless raw is a string
	return strings.TrimSpace(s)
}

func text[T ~string](at *T) reader {
	return func(path string, raw json.RawMessage) error {
		if json.Unmarshal(raw, at) != nil {
			return invalid("%s must be text", path).WithHint("put it in double quotes")
		}
		return nil
	}
}

// choice respells a known choice, and leaves any other for Apply to refuse.
func choice[T ~string](at *T, choices []T) reader {
	return func(path string, raw json.RawMessage) error {
		err := text(at)(path, raw)
		if known, unknown := memex.Choose(path, string(*at), choices); unknown == nil {
			*at = known
		}
		return err
	}
}

func millis(at *int64) reader {
	return func(path string, raw json.RawMessage) error {
		n, err := strconv.ParseFloat(cmp.Or(unquoted(raw), "0"), 64)
		if err != nil || n != math.Trunc(n) || math.Abs(n) > 1<<53 {
			return invalid("%s must be a whole number of milliseconds since 1970", path).
				WithHint("every fact reply gives the present time as observed_at_ms")
		}
		*at = int64(n)
		return nil
	}
}

func userRole(path string, raw json.RawMessage) error {
	if !strings.EqualFold(unquoted(raw), "user") {
		return invalid("%s must be \"user\"", path).WithHint("a fact slot holds only what the user said; save anything else as an ordinary memory")
	}
	return nil
}
