package facts

import (
	"cmp"
	"context"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/redact"
	"github.com/open-memex/open-memex/memex/slot"
)

// Receipt is the answer to a change.
type Receipt struct {
	ID     memex.ID    `json:"id"`
	Status slot.Status `json:"status"`
	// Revision and State are the slot's present ones, also in a replay.
	Revision memex.Revision `json:"revision"`
	Replayed bool           `json:"replayed"`
	State    State          `json:"state"`
	Redacted bool           `json:"redacted,omitempty"`
	// InHistory is set if the history of the user's sync remote may keep a forgotten value.
	InHistory bool `json:"in_history,omitempty"`
	// Remains name the places that still hold a forgotten value.
	Remains []string `json:"remains,omitempty"`
}

// ApplyRequest is a proposal for a slot, which is personal unless Scope says otherwise.
type ApplyRequest struct {
	Proposal ops.JSON[proposal] `arg:"FILE"`
	Scope    string             `choices:"personal project" default:"personal"`
}

// proposal describes a slot.Proposal to an agent.
type proposal struct {
	Entity    string `required:"" agent:"Whom or what it is about, such as user"`
	Attribute string `required:"" agent:"Such as editor"`
	Value     string `required:""`
	Kind      string `required:"" choices:"$kinds"`
	Operation string `required:"" choices:"$operations"`
	Source    struct {
		ID           string `required:"" agent:"Names this statement: new for each one, the same in a retry"`
		Text         string `required:"" agent:"The user's real words, up to 512 bytes"`
		OccurredAtMS int    `required:"" agent:"When they were said; take it from observed_at_ms of a fact reply"`
		Role         string `choices:"user"`
	} `required:"" agent:"What the user said"`
	ValidUntilMS     int    `agent:"When it stops holding"`
	ExpectedRevision string `agent:"Needed to correct"`
}

var ApplyOp = ops.Op[ApplyRequest, Reply[Receipt]]{
	Run: Apply, Effect: ops.Writes, Command: "fact apply", Tool: "fact_apply", Set: ops.Facts,
	Failed: inConflict, FailedAs: memex.CodeConflict,
	Summary: "Apply a proposal, given as JSON",
	About: "A proposal has entity, attribute, value, kind, operation (assert or correct) and source {id, text, occurred_at_ms}; " +
		"it may have valid_until_ms and expected_revision. Repeating one is safe. A conflict exits with 3.",
	Examples: []string{"open-memex fact apply proposal.json", "open-memex fact apply - --json < proposal.json"},
	ForAgent: "Record a single-valued fact that the user stated. assert never overwrites: another value gives status conflict and hides the fact slot. " +
		"When the user changes or corrects a value, call fact_inspect, then correct with its revision. " +
		"If unsure that a call went through, repeat the same proposal.",
}

func inConflict(r Reply[Receipt]) bool { return r.Result.Status == slot.Conflict }

// Apply decides a proposal and stores the outcome. A conflict is a receipt, not an error.
func Apply(ctx context.Context, ws *store.Workspace, req ApplyRequest) (Reply[Receipt], error) {
	p, err := slot.ParseProposal(req.Proposal)
	if err != nil {
		return Reply[Receipt]{}, err
	}
	return change(ctx, ws, Name{p.Entity, p.Attribute, req.Scope}, func(tx *store.Tx, a address, current *memex.File) (Receipt, error) {
		return apply(tx, a, current, p)
	})
}

// SetRequest is a person giving a slot its value.
type SetRequest struct {
	Name
	Value string `arg:"VALUE..."`
	// Kind is the slot's present one unless given.
	Kind     string         `choices:"$kinds"`
	Expires  string         `help:"it holds until <WHEN>: a date, or a time such as 30d"`
	Revision memex.Revision `help:"refuse unless the slot is at <REVISION>"`
}

var SetOp = ops.Op[SetRequest, Reply[Receipt]]{
	Run: Set, Effect: ops.Writes, Command: "fact set", Route: "POST /api/facts/set",
	Failed: inConflict, FailedAs: memex.CodeConflict,
	Summary: "Give a fact slot its value, replacing any other",
	About:   "The old value goes to the slot's history.",
	Examples: []string{
		"open-memex fact set me drink 'green tea' --kind preference",
		"open-memex fact set staging freeze on --scope project --expires 3d",
	},
}

// Set is the short form of Apply. A person's word settles the slot, so it
// corrects whatever the slot holds while the store is locked.
func Set(ctx context.Context, ws *store.Workspace, req SetRequest) (Reply[Receipt], error) {
	kind, kindErr := rules.Optional("kind", req.Kind, slot.Kinds())
	expires, expiryErr := rules.ParseExpiry(req.Expires, ws.Now())
	if err := cmp.Or(kindErr, expiryErr); err != nil {
		return Reply[Receipt]{}, err
	}
	if !expires.IsZero() && !expires.After(ws.Now()) {
		return Reply[Receipt]{}, memex.Errorf(memex.CodeInvalid, "the expiry %.40q has already passed", req.Expires).WithHint("give a later one, such as 30d")
	}
	return change(ctx, ws, req.Name, func(tx *store.Tx, a address, current *memex.File) (Receipt, error) {
		p := slot.Proposal{
			Key: req.key(), Value: strings.TrimSpace(req.Value), Kind: cmp.Or(kind, memex.TypeFact), Operation: slot.Assert,
			Source: memex.Quote{ID: string(memex.NewID()), Text: "(set with open-memex fact set)", OccurredAtMS: tx.Now().UnixMilli()},
		}
		if !expires.IsZero() {
			p.ValidUntilMS = expires.UnixMilli()
		}
		if current != nil {
			p.Kind = cmp.Or(kind, current.Type)
			p.Source.OccurredAtMS = max(p.Source.OccurredAtMS, slot.LastObserved(current.Memory))
			state := stateOf(current.Memory, tx.Now())
			same := current.Fact.Value == p.Value && current.Type == p.Kind && current.ExpiresAt.Equal(expires)
			if state == Conflict || state == Active && !same {
				p.Operation, p.ExpectedRevision = slot.Correct, current.Revision()
			}
		}
		if req.Revision != "" {
			p.Operation, p.ExpectedRevision = slot.Correct, req.Revision
		}
		return apply(tx, a, current, p)
	})
}

// ForgetRequest names a slot and the revision that the caller saw.
type ForgetRequest struct {
	Name
	Revision memex.Revision `help:"the slot's current <REVISION>, from fact inspect (required)" json:"expected_revision" required:"" agent:"From fact_inspect"`
}

var ForgetOp = ops.Op[ForgetRequest, Reply[Receipt]]{
	Run: Forget, Effect: ops.Destroys, Command: "fact forget", Tool: "fact_forget", Set: ops.Facts, Route: "POST /api/facts/forget",
	Summary:  "Erase a fact slot's values, quotes and history",
	Examples: []string{"open-memex fact forget me drink --revision 9f2c41d07be3a655"},
	ForAgent: "Erase a fact slot's values, quotes and history. First read it back to the user and get a yes.",
}

// Forget erases a slot's words from its file and from every copy that we keep.
func Forget(ctx context.Context, ws *store.Workspace, req ForgetRequest) (Reply[Receipt], error) {
	var erased memex.File
	forgotten, err := change(ctx, ws, req.Name, func(tx *store.Tx, a address, current *memex.File) (Receipt, error) {
		if current == nil {
			return Receipt{}, memex.Errorf(memex.CodeNotFound, "there is no %s fact slot %q %q", a.at.Scope(), a.Entity, a.Attribute).
				WithHint("`open-memex fact profile --scope both` lists the slots")
		}
		out, err := slot.Forget(current.Memory, memex.Revision(strings.TrimSpace(string(req.Revision))), tx.Now())
		if err != nil {
			return Receipt{}, err
		}
		receipt, err := save(tx, a, out)
		receipt.InHistory = tx.InHistory(a.at)
		erased = *current
		tx.EraseOldWords(erased)
		return receipt, err
	})
	if err == nil {
		forgotten.Result.Remains = ws.Remains(ctx, erased)[0]
	}
	return forgotten, err
}

// change runs decide on the slot as it is while the store is locked.
func change(ctx context.Context, ws *store.Workspace, name Name, decide func(*store.Tx, address, *memex.File) (Receipt, error)) (Reply[Receipt], error) {
	a, err := name.locate(ws)
	if err != nil {
		return Reply[Receipt]{}, err
	}
	var receipt Receipt
	err = ws.Update(ctx, a.at.Scope(), func(tx *store.Tx) error {
		current, err := a.read(ws)
		if err == nil {
			receipt, err = decide(tx, a, current)
		}
		return err
	})
	return reply(ws, receipt), err
}

func apply(tx *store.Tx, a address, current *memex.File, given slot.Proposal) (Receipt, error) {
	redactor, err := tx.Redactor()
	if err != nil {
		return Receipt{}, err
	}
	p := masked(redactor, a.Key, given)
	if err := tx.VetAgentText(a.at, p.Entity+" "+p.Attribute+" "+p.Value, p.Source.Text); err != nil {
		return Receipt{}, err
	}
	var before *memex.Memory
	if current != nil {
		before = &current.Memory
	}
	out, err := slot.Apply(before, a.at.Scope(), p, tx.Now())
	if err != nil {
		return Receipt{}, err
	}
	if out.Status == slot.Created && !out.Replayed {
		out.Memory.Source, out.Memory.Importance = tx.DefaultSource(), tx.Settings.ImportanceDefault
	}
	receipt, err := save(tx, a, out)
	receipt.Redacted = receipt.Redacted || p.Value != given.Value || p.Source.Text != given.Source.Text
	return receipt, err
}

// masked hides secrets before the rules see p, so that they compare it with
// what is stored. A value is also judged beside its attribute, which may be all
// that shows it to be a password.
func masked(redactor *redact.Redactor, key slot.Key, p slot.Proposal) slot.Proposal {
	prefix, value := key.Attribute+": ", strings.TrimSpace(p.Value)
	together, _ := redactor.Mask(prefix + value)
	if hidden, ok := strings.CutPrefix(together, prefix); ok && hidden != value {
		p.Value, p.Source.Text = hidden, strings.ReplaceAll(p.Source.Text, value, hidden)
	}
	p.Key = key
	p.Value, _ = redactor.Mask(p.Value)
	p.Source.Text, _ = redactor.Mask(p.Source.Text)
	return p
}

func save(tx *store.Tx, a address, out slot.Outcome) (Receipt, error) {
	m := out.Memory
	if !out.Replayed {
		f, err := tx.PutAny(a.at, m)
		if err == nil && out.Status == slot.Duplicate {
			err = tx.Confirm(f)
		}
		if err != nil {
			return Receipt{}, err
		}
		m = f.Memory
	}
	return Receipt{
		ID: m.ID, Status: out.Status, Revision: m.Revision(), Replayed: out.Replayed,
		State: stateOf(m, tx.Now()), Redacted: tx.Redacted(),
	}, nil
}
