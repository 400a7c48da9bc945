// Package facts reads and changes fact slots. Package slot holds their rules;
// this one adds the lock, masking and the size of replies.
package facts

import (
	"cmp"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/slot"
)

// Reply wraps every result with the store's clock, by which a caller that has
// no clock dates its next proposal.
type Reply[T any] struct {
	Result       T     `json:"result"`
	ObservedAtMS int64 `json:"observed_at_ms"`
}

func reply[T any](ws *store.Workspace, result T) Reply[T] {
	return Reply[T]{Result: result, ObservedAtMS: ws.Now().UnixMilli()}
}

// Name is a slot as a request names it. The scope is personal unless given.
type Name struct {
	Entity    string `arg:"ENTITY" agent:"Whom or what it is about, such as user"`
	Attribute string `arg:"ATTRIBUTE" agent:"Such as editor"`
	Scope     string `choices:"personal project" default:"personal"`
}

func (n Name) key() slot.Key { return slot.Key{Entity: n.Entity, Attribute: n.Attribute} }

// Op only heads the commands of this package.
var Op = ops.Op[ops.None, ops.None]{
	Command:  "fact",
	Summary:  "Keep facts that have one value, and correct them",
	About:    "A fact slot holds one value for an attribute of an entity. It is private, and shows in searches.",
	Examples: []string{"open-memex fact set me editor Helix", "open-memex fact profile"},
}

// address is where a slot lies, whether it exists or not.
type address struct {
	slot.Key
	at memex.Location
}

// locate masks the key, since that is the form in which it was stored.
func (n Name) locate(ws *store.Workspace) (address, error) {
	scope, err := ws.Access.Select(n.Scope, memex.Personal)
	if err == nil && scope == memex.Both {
		err = memex.Errorf(memex.CodeInvalid, "a fact slot belongs to one scope").WithHint("choose personal or project")
	}
	if err := cmp.Or(err, n.key().Validate()); err != nil {
		return address{}, err
	}
	a := address{at: source.ForNew(scope)}
	redactor, err := ws.Redactor()
	if err != nil {
		return address{}, err
	}
	a.Entity, _ = redactor.Mask(strings.TrimSpace(n.Entity))
	a.Attribute, _ = redactor.Mask(strings.TrimSpace(n.Attribute))
	return a, nil
}

// read returns nil for a slot that does not exist. A file that is in its way is
// an error, so that it is never overwritten.
func (a address) read(ws *store.Workspace) (*memex.File, error) {
	switch f, err := ws.Source(a.at).Read(a.ID(a.at.Scope())); {
	case memex.HasCode(err, memex.CodeNotFound):
		return nil, nil
	case err != nil:
		return nil, err
	case f.Fact == nil:
		return nil, memex.Errorf(memex.CodeState, "%s has this slot's id, but no fact key", f.Path).
			WithHint("restore the file, or remove it with `open-memex forget %s`", f.ID)
	default:
		return &f, nil
	}
}
