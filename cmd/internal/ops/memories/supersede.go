package memories

import (
	"cmp"
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// SupersedeRequest replaces a memory. What is not given is inherited.
type SupersedeRequest struct {
	ID      string   `arg:"ID"`
	Content string   `arg:"TEXT..." agent:"The new statement"`
	Type    string   `help:"<TYPE>: $types" complete:"$types"`
	Tags    []string `help:"label it with <TAGS> (a,b)" flag:"tag tags"`
	Aliases []string `help:"other <WORDINGS> to find it by (\"a;b\")" split:";"`
	Place
}

var SupersedeOp = ops.Op[SupersedeRequest, Superseded]{
	Run: Supersede, Effect: ops.Writes, Command: "supersede", Tool: "memory_supersede", Set: ops.Core, Route: "POST /api/supersede",
	Summary:  "Replace a memory that no longer holds",
	About:    "The successor inherits type, tags, aliases, globs, guard and anchors. A repository memory stays live until its successor is submitted.",
	Examples: []string{`open-memex supersede 6YF1KS "Amounts are decimal strings"`},
	ForAgent: "Replace a memory that no longer holds, instead of adding a second one. What is not given is inherited.",
}

// Superseded is the outcome of Supersede.
type Superseded struct {
	ID         memex.ID `json:"id"`
	Supersedes memex.ID `json:"supersedes"`
	// Pending is set while the old memory stays live, until ID is submitted.
	Pending  bool `json:"pending"`
	Redacted bool `json:"redacted"`
	// Matches is set for a memory with a guard.
	Matches *view.Reach `json:"matches,omitempty"`
}

// Supersede saves a successor and retires the old memory.
func Supersede(ctx context.Context, ws *store.Workspace, req SupersedeRequest) (result Superseded, err error) {
	seen, err := ws.Find(req.ID)
	if err != nil {
		return Superseded{}, err
	}
	place, err := req.resolve(ws, seen.Location)
	if err != nil {
		return Superseded{}, err
	}
	if req.Anchors == nil {
		place.anchors = inheritAnchors(ws, seen)
	}
	if req.AppliesTo == nil && source.Of(seen.Location).OfThisCode() {
		place.appliesTo = ws.FollowGlobs(seen.AppliesTo)
	}
	var successor memex.File
	err = ws.Change(ctx, store.Ref{ID: req.ID}, func(tx *store.Tx, old memex.File) error {
		m, err := req.successor(tx, old, place)
		if err != nil {
			return err
		}
		if successor, err = saveSuccessor(tx, old, m); err != nil {
			return err
		}
		result = Superseded{ID: successor.ID, Supersedes: old.ID, Redacted: tx.Redacted()}
		result.Pending, err = tx.Retire(old, successor)
		return err
	})
	if err == nil {
		result.Matches = reach(ctx, ws, successor.Memory)
	}
	return result, err
}

func (req SupersedeRequest) successor(tx *store.Tx, old memex.File, place placement) (memex.Memory, error) {
	m := memex.New(req.Content, tx.Now())
	typ, typeErr := rules.Optional("type", req.Type, memex.Types())
	how, origin, sourceErr := provenance(tx.Workspace, "", "")
	if err := cmp.Or(typeErr, sourceErr); err != nil {
		return memex.Memory{}, err
	}
	m.Type, m.Importance, m.Supersedes = cmp.Or(typ, old.Type), old.Importance, old.ID
	m.Source, m.Origin = how, origin
	m.Tags, m.Aliases = old.Tags, old.Aliases
	m.AppliesTo, m.Guard = old.AppliesTo, old.Guard
	place.applyTo(&m)
	if req.Tags != nil {
		m.Tags = rules.Tags(req.Tags)
	}
	if req.Aliases != nil {
		m.Aliases = req.Aliases
	}
	// A draft that was to replace a repo memory will never be submitted now, so its duty passes on.
	for _, id := range rules.ReplacedBy(old.Memory) {
		first, err := tx.Source(memex.InRepo).Read(id)
		switch {
		case !source.Of(old.Location).Drafts || err != nil || first.Status != memex.Active:
		case m.Supersedes == old.ID:
			m.Supersedes = id
		default:
			m.Links = append(m.Links, memex.Link{Type: memex.LinkSupersedes, To: id})
		}
	}
	return cleanStatement(tx, m)
}

// saveSuccessor writes m, unless an earlier try of the same request did.
func saveSuccessor(tx *store.Tx, old memex.File, m memex.Memory) (memex.File, error) {
	snapshot, err := tx.Snapshot(old.Location.Scope())
	if err != nil {
		return memex.File{}, err
	}
	pending, ok := rules.PendingSuccessor(index.EntryOf(old), snapshot.Referrers(old.ID), tx.Now())
	if ok && pending.ContentHash == memex.ContentHash(m.Content) {
		return tx.Read(pending)
	}
	if err := tx.CheckReplaceable(old); err != nil {
		return memex.File{}, err
	}
	if err := tx.VetAgentChange(old, append([]string{m.Content}, m.Aliases...)...); err != nil {
		return memex.File{}, err
	}
	return tx.Put(source.ForNew(old.Location.Scope()), m)
}
