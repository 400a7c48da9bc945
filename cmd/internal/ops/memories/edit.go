package memories

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
)

// EditRequest changes a memory in place. What is nil or empty stays as it is.
type EditRequest struct {
	ID         string         `arg:"ID"`
	Content    *string        `arg:"[TEXT...]"`
	Type       string         `choices:"$types"`
	Tags       []string       `help:"label it with <TAGS> (a,b)" flag:"tag tags"`
	Aliases    []string       `help:"other <WORDINGS> to find it by (\"a;b\")" split:";"`
	Origin     string         `help:"<WHO> claims it: $origins" choices:"$origins"`
	Importance *int           `help:"<N> from 1 to 5; 5 never decays"`
	Expires    string         `help:"leave it out of searches after <WHEN>: a date, a time such as 30d, or never"`
	Revision   memex.Revision `help:"refuse if the memory is no longer at <REVISION>"`
	Place
}

var EditOp = ops.Op[EditRequest, Edited]{
	Run: Edit, Effect: ops.Writes, Command: "edit", Route: "POST /api/edit",
	Summary:  "Change a memory in place",
	About:    "With no text or flag, the file opens in $VISUAL or $EDITOR. A change of text, globs or guard needs a new approval.",
	Examples: []string{"open-memex edit 6YF1KS", `open-memex edit 6YF1KS "Amounts are int64 cents" --tag money,db`},
}

// Edited is the memory after an edit.
type Edited struct {
	view.Memory
	Redacted bool `json:"redacted"`
	// Matches is set if the edit changed what a guard checks.
	Matches *view.Reach `json:"matches,omitempty"`
}

// Edit changes the fields that the request sets.
func Edit(ctx context.Context, ws *store.Workspace, req EditRequest) (Edited, error) {
	seen, err := ws.Find(req.ID)
	if err != nil {
		return Edited{}, err
	}
	place, err := req.resolve(ws, seen.Location)
	if err != nil {
		return Edited{}, err
	}
	return change(ctx, ws, store.Ref{ID: req.ID, Revision: req.Revision}, func(_ *store.Tx, f memex.File) (memex.Memory, error) {
		m := f.Memory
		place.applyTo(&m)
		if req.Content != nil {
			m.SetContent(*req.Content, ws.Now())
		}
		if req.Tags != nil {
			m.Tags = rules.Tags(req.Tags)
		}
		if req.Aliases != nil {
			m.Aliases = req.Aliases
		}
		var typeErr, expiryErr error
		if req.Type != "" && req.Type != string(m.Type) { // a file's own type may be none of ours
			m.Type, typeErr = memex.Choose("type", req.Type, memex.Types())
		}
		if req.Expires != "" {
			m.ExpiresAt, expiryErr = rules.ParseExpiry(req.Expires, ws.Now())
		}
		origin, originErr := rules.Optional("origin", req.Origin, memex.Origins())
		m.Origin = cmp.Or(origin, m.Origin)
		err := cmp.Or(typeErr, expiryErr, originErr, setImportance(&m, req.Importance))
		return m, err
	})
}

// Source is a memory's file, for a person's editor.
type Source struct {
	ID       memex.ID
	Revision memex.Revision
	YAML     []byte
}

// Checkout returns the file to edit and give to Rewrite.
func Checkout(ws *store.Workspace, ref string) (Source, error) {
	f, err := ws.Find(ref)
	if err != nil {
		return Source{}, err
	}
	if err := cmp.Or(ws.Access.Writable(), rules.RefuseSlot(f.Memory)); err != nil {
		return Source{}, err
	}
	data, err := memex.Encode(f.Memory)
	return Source{ID: f.ID, Revision: f.Revision(), YAML: data}, err
}

// Rewrite replaces a memory with its edited file. The id and the review record
// have commands of their own, and cannot be changed this way.
func Rewrite(ctx context.Context, ws *store.Workspace, edited Source) (Edited, error) {
	ref := store.Ref{ID: string(edited.ID), Revision: edited.Revision}
	return change(ctx, ws, ref, func(tx *store.Tx, f memex.File) (memex.Memory, error) {
		m, warnings, err := memex.Decode(edited.YAML, f.ID, f.Location)
		if err != nil {
			return m, fmt.Errorf("line %d: %w", memex.Explain(err).Line, err)
		}
		ws.Report(warnings...)
		if record(m).Revision() != record(f.Memory).Revision() {
			return m, memex.Errorf(memex.CodeInvalid, "an edit cannot change the id or the review record").
				WithHint("leave those lines as they were; `open-memex promote` moves a memory through review")
		}
		content, status := m.Content, m.Status
		m.Content, m.Status, m.UpdatedAt = f.Content, f.Status, f.UpdatedAt
		m.SetContent(content, ws.Now())
		if status != m.Status {
			err = changeStatus(tx, &m, status)
		}
		return m, err
	})
}

// record returns only the id and the review record of m.
func record(m memex.Memory) memex.Memory {
	return memex.Memory{
		ID: m.ID, ReviewState: m.ReviewState, ProposedBy: m.ProposedBy,
		ApprovedBy: m.ApprovedBy, ApprovedHash: m.ApprovedHash, ReviewHistory: m.ReviewHistory,
	}
}

// editor makes the new version of a memory.
type editor func(*store.Tx, memex.File) (memex.Memory, error)

func change(ctx context.Context, ws *store.Workspace, ref store.Ref, edit editor) (result Edited, err error) {
	var before, written memex.File
	err = ws.Change(ctx, ref, func(tx *store.Tx, f memex.File) error {
		if err := rules.RefuseSlot(f.Memory); err != nil {
			return err
		}
		m, err := edit(tx, f)
		if err == nil && m.Content != f.Content {
			m, err = cleanStatement(tx, m)
		}
		if err == nil && !m.Guard.Equal(f.Guard) {
			err = checkGuard(ws, m.Guard)
		}
		if err != nil {
			return err
		}
		before = f
		m.KeepApprovalWith(f.Memory)
		written, err = put(tx, f, m)
		result.Redacted = tx.Redacted()
		return err
	})
	if err != nil {
		return Edited{}, err
	}
	result.Memory = view.Of(ws, written)
	if !written.Guard.Equal(before.Guard) || !slices.Equal(written.AppliesTo, before.AppliesTo) {
		result.Matches = reach(ctx, ws, written.Memory)
	}
	return result, nil
}

// put replaces old with m. If that retracts it, what it had superseded comes back.
func put(tx *store.Tx, old memex.File, m memex.Memory) (memex.File, error) {
	f, err := tx.Put(old.Location, m)
	if err == nil && m.Status == memex.Retracted && old.Status != memex.Retracted {
		err = tx.Outlive(f)
	}
	return f, err
}
