// Package links joins memories with typed links, and walks and draws the graph
// that they make.
package links

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// RelateRequest reads as a sentence: From supports To.
type RelateRequest struct {
	From   string `arg:"FROM"`
	Type   string `arg:"TYPE" choices:"$links"`
	To     string `arg:"TO"`
	Remove bool   `help:"remove the link" agent:"Remove the link"`
}

var RelateOp = ops.Op[RelateRequest, Related]{
	Run: Relate, Effect: ops.Writes, Command: "relate", Tool: "memory_relate", Set: ops.Brain,
	Summary:  "Link one memory to another",
	About:    "TYPE is one of $links. A supersedes link retires TO; removing it brings TO back.",
	Examples: []string{"open-memex relate 6YF1KS depends_on 8HQ2ZC", "open-memex relate 6YF1KS contradicts 8HQ2ZC --remove"},
	ForAgent: "Link two memories by id; it reads as: from TYPE to. supersedes retires to. Use contradicts when you cannot tell which is right.",
}

// Related is the outcome of Relate.
type Related struct {
	// Edge is the link as it is stored, in From's file.
	Edge
	// Changed is false if the link was already there, or already gone.
	Changed bool `json:"changed"`
	// Pending is set while a superseded repo memory stays live, until From is submitted.
	Pending bool `json:"pending"`
	// Uncommitted are the repo memories whose files changed in the work tree.
	Uncommitted []memex.ID `json:"uncommitted"`
	// Result is From with its neighbours, afterwards.
	Result
}

func (r *Related) wrote(f memex.File) {
	if source.Of(f.Location).Tracked {
		r.Uncommitted = append(r.Uncommitted, f.ID)
	}
}

// Relate adds or removes a link. Doing either twice is no error.
func Relate(ctx context.Context, ws *store.Workspace, req RelateRequest) (related Related, err error) {
	typ, err := memex.Choose("link type", req.Type, memex.LinkTypes())
	if err != nil {
		return Related{}, err
	}
	err = ws.Update(ctx, ws.Access.Scope, func(tx *store.Tx) error {
		from, err := tx.Find(req.From)
		if err != nil {
			return err
		}
		if req.Remove {
			related, err = unlink(tx, from, typ, strings.TrimSpace(req.To))
		} else {
			related, err = link(tx, from, typ, req.To)
		}
		return err
	})
	if err != nil {
		return Related{}, err
	}
	related.Uncommitted = view.List(related.Uncommitted)
	related.Result, err = Graph(ctx, ws, GraphRequest{ID: string(related.From), Depth: new(1)})
	return related, err
}

func link(tx *store.Tx, from memex.File, typ memex.LinkType, ref string) (Related, error) {
	to, err := tx.Find(ref)
	if err != nil {
		return Related{}, err
	}
	if symmetric(typ) && (holds(to, typ, from.ID) || mayHold(from, to) != nil && mayHold(to, from) == nil) {
		from, to = to, from
	}
	if err := mayHold(from, to); err != nil {
		return Related{}, err
	}
	related := Related{Edge: Edge{from.ID, typ, to.ID}}
	if !holds(from, typ, to.ID) {
		if typ == memex.LinkSupersedes {
			if err := cmp.Or(maySucceed(tx, from, to), tx.CheckReplaceable(to)); err != nil {
				return Related{}, err
			}
		}
		from.Links = append(from.Links, memex.Link{Type: typ, To: to.ID})
		related.Changed = true
		if from, err = tx.Put(from.Location, from.Memory); err != nil {
			return Related{}, err
		}
		related.wrote(from)
	}
	if typ == memex.LinkSupersedes && to.Status == memex.Active && from.Live(tx.Now()) {
		related.Pending, err = tx.Retire(to, from)
		if !related.Pending {
			related.wrote(to)
		}
	}
	return related, err
}

// symmetric types mean the same from either end, so either file can hold them.
func symmetric(typ memex.LinkType) bool {
	return typ == memex.LinkContradicts || typ == memex.LinkRelatedTo
}

func holds(f memex.File, typ memex.LinkType, to memex.ID) bool {
	return slices.Contains(edgesOf(index.EntryOf(f)), Edge{f.ID, typ, to})
}

// mayHold reports why from's file cannot name to. A draft counts as shared,
// since submit may carry it into the repo.
func mayHold(from, to memex.File) error {
	switch {
	case from.ID == to.ID:
		return memex.Errorf(memex.CodeInvalid, "%s cannot be linked to itself", from.ID).WithHint("name two memories")
	case from.Fact != nil:
		return memex.Errorf(memex.CodeState, "%s is a fact slot, which holds no links", from.ID).
			WithHint("link an ordinary memory to the slot instead")
	case !source.Of(from.Location).Personal && (source.Of(to.Location).Personal || to.Fact != nil):
		return memex.Errorf(memex.CodeState, "%s is private, so the project's memory %s cannot name it", to.ID, from.ID).
			WithHint("link a personal memory to the project's instead, or make a project copy with `open-memex propose %s`", to.ID)
	}
	return nil
}

func maySucceed(tx *store.Tx, from, to memex.File) error {
	switch {
	case from.Location.Scope() != to.Location.Scope():
		return memex.Errorf(memex.CodeState, "a personal memory cannot supersede the project's %s", to.ID).
			WithHint("make a project copy with `open-memex propose %s`, and link that", from.ID)
	case !from.Live(tx.Now()):
		return memex.Errorf(memex.CodeState, "%s is not live, so it cannot replace another memory", from.ID).
			WithHint("`open-memex get %s` shows why", from.ID)
	case holds(to, memex.LinkSupersedes, from.ID):
		return memex.Errorf(memex.CodeState, "%s already supersedes %s", to.ID, from.ID).
			WithHint("first run `open-memex relate %s supersedes %s --remove`", to.ID, from.ID)
	}
	return nil
}

func unlink(tx *store.Tx, from memex.File, typ memex.LinkType, ref string) (Related, error) {
	to, err := tx.Find(ref)
	if memex.HasCode(err, memex.CodeNotFound) && holds(from, typ, memex.ID(ref)) {
		to.ID, err = memex.ID(ref), nil // forgotten, or on another branch
	}
	if err != nil {
		return Related{}, err
	}
	if symmetric(typ) && !holds(from, typ, to.ID) && holds(to, typ, from.ID) {
		from, to = to, from
	}
	related := Related{Edge: Edge{from.ID, typ, to.ID}, Changed: holds(from, typ, to.ID)}
	if !related.Changed {
		return related, nil
	}
	if typ == memex.LinkSupersedes {
		if rules.Reinstate(&to.Memory, from.ID) {
			if _, err := tx.Put(to.Location, to.Memory); err != nil {
				return Related{}, err
			}
			related.wrote(to)
		}
		if from.Supersedes == to.ID {
			from.Supersedes = ""
		}
	}
	related.wrote(from)
	from.Links = slices.DeleteFunc(from.Links, func(l memex.Link) bool { return l == memex.Link{Type: typ, To: to.ID} })
	_, err = tx.Put(from.Location, from.Memory)
	return related, err
}
