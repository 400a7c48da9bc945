package stale

import (
	"cmp"
	"context"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
)

// RevalidateRequest says that memories still hold.
type RevalidateRequest struct {
	IDs      []string `arg:"[ID...]" one:"id"`
	More     []string `only:"web"`
	AllLow   bool     `only:"cli" help:"take every memory in low doubt, and write the paths that have moved"`
	Anchors  []string `help:"replace its anchors with <PATH[:A-B]>; may be repeated" flag:"anchor" split:"\n"`
	DropGone bool     `help:"remove the anchors whose code no longer exists"`
	// Seen are the Marks that were shown, of all the memories together.
	Seen []string `only:"web"`
}

var RevalidateOp = ops.Op[RevalidateRequest, Result]{
	Run: Revalidate, Effect: ops.Writes, Command: "stale revalidate", Route: "POST /api/revalidate",
	Summary: "Say that memories still hold, and anchor them anew",
	Examples: []string{
		"open-memex stale revalidate 6YF1KS 9T2QWD",
		"open-memex stale revalidate 6YF1KS --anchor pay/backoff.go:12-30",
		"open-memex stale revalidate --all-low",
	},
}

// renewal is a memory as it was seen, and as it is to be.
type renewal struct {
	seen    memex.File
	renewed memex.Memory
	// taken are the new anchors whose code differs from the old ones'.
	taken []memex.Anchor
}

func (r renewal) rewrites() bool { return r.renewed.Revision() != r.seen.Revision() }

// Revalidate ends the doubts about memories, anchors them to their code as that
// is now, and counts as a confirmation. It changes all of them or none.
func Revalidate(ctx context.Context, ws *store.Workspace, req RevalidateRequest) (Result, error) {
	req.IDs = append(req.IDs, req.More...)
	if err := cmp.Or(ws.Access.Writable(), req.check()); err != nil {
		return Result{}, err
	}
	renewals, err := req.plan(ctx, ws) // before the lock, since it asks git
	if err != nil || len(renewals) == 0 {
		return Result{Memories: []view.Memory{}}, err
	}
	var scope memex.Scope
	for _, r := range renewals {
		scope = rules.Widen(scope, r.seen.Location.Scope())
	}
	err = ws.Update(ctx, scope, func(tx *store.Tx) error {
		for _, r := range renewals {
			if err := r.apply(tx); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return Result{}, err
	}
	return report(ws, renewals)
}

func (req RevalidateRequest) check() error {
	switch {
	case len(req.IDs) == 0 && !req.AllLow:
		return memex.Errorf(memex.CodeUsage, "no memory is named").
			WithHint("give ids from `open-memex stale list`, or --all-low")
	case len(req.Anchors) > 0 && (len(req.IDs) > 1 || req.AllLow):
		return memex.Errorf(memex.CodeUsage, "new anchors are for one memory").WithHint("revalidate that one alone")
	}
	return nil
}

func (req RevalidateRequest) plan(ctx context.Context, ws *store.Workspace) (renewals []renewal, err error) {
	all, err := surveyed(ctx, ws, memex.Both)
	if err != nil {
		return nil, err
	}
	planned := map[memex.ID]bool{}
	for _, id := range req.IDs {
		f, err := ws.Find(id)
		if err == nil {
			err = checkSeen(ws, f, req.Seen)
		}
		if err != nil {
			return nil, err
		}
		r, err := req.renew(ctx, ws, f)
		if err != nil {
			return nil, err
		}
		if !planned[f.ID] {
			planned[f.ID] = true
			renewals = append(renewals, r)
		}
	}
	for _, f := range all {
		if !req.AllLow || planned[f.ID] || !source.Of(f.Location).Writable {
			continue
		}
		if _, level := view.Assess(ws, f).Verdict(); level == doubt.High || level == "" && !hasMoved(ws, f) {
			continue
		}
		if r, err := req.renew(ctx, ws, f); err == nil {
			renewals = append(renewals, r)
		} else {
			ws.Warn(memex.Explain(err).Hint, "%s stays stale: %v", f.ID, err)
		}
	}
	return renewals, nil
}

func (req RevalidateRequest) renew(ctx context.Context, ws *store.Workspace, f memex.File) (r renewal, err error) {
	r = renewal{seen: f, renewed: f.Clone()}
	switch personal := source.Of(f.Location).Personal; {
	case personal && len(req.Anchors) > 0:
		return r, memex.Errorf(memex.CodeInvalid, "%s is personal, so it cannot be anchored to one project's code", f.ID).
			WithHint("`open-memex propose %s` makes a copy for this project", f.ID)
	case personal:
		return r, nil
	case len(req.Anchors) > 0:
		r.renewed.Anchors, err = ws.Anchor(req.Anchors)
		r.taken = r.renewed.Anchors
	default:
		err = r.renewAnchors(ws, req.DropGone)
	}
	r.followScope(ws)
	r.settleNames(ctx, ws)
	return r, err
}

func (r *renewal) renewAnchors(ws *store.Workspace, dropGone bool) error {
	r.renewed.Anchors = nil
	for _, old := range r.seen.Anchors {
		renewed, err := ws.Renew(old)
		if err != nil && dropGone {
			continue
		}
		if err != nil {
			return memex.Explain(err).WithHint("name the code's new place with "+
				"`open-memex stale revalidate %s --anchor PATH:A-B`, or drop the anchor with --drop-gone", r.seen.ID)
		}
		r.renewed.Anchors = append(r.renewed.Anchors, renewed)
		if ws.Code().Check(old).Stale != "" {
			r.taken = append(r.taken, renewed)
		}
	}
	return nil
}

// followScope writes moved folders into the globs. They mean the same files, so an approval goes along.
func (r *renewal) followScope(ws *store.Workspace) {
	m := &r.renewed
	m.AppliesTo, m.Guard.With = ws.FollowGlobs(m.AppliesTo), ws.FollowGlobs(m.Guard.With)
	if r.seen.State().Reviewed() && !m.State().Reviewed() {
		m.ApprovedHash = m.ApprovalHash()
	}
}

// settleNames ends the doubts that new anchors do not.
func (r *renewal) settleNames(ctx context.Context, ws *store.Workspace) {
	var lost []doubt.Term
	for _, sign := range view.Assess(ws, r.seen).Signs {
		if _, ok := ws.Lost(r.seen.ID, sign.Term); ok && !slices.Contains(lost, sign.Term) {
			lost = append(lost, sign.Term)
		}
	}
	if checkout, err := ws.Checkout(); err == nil && len(lost) > 0 {
		by, _ := checkout.UserName(ctx) // the step stands without a name
		doubt.Settle(&r.renewed, lost, by, ws.Now())
	}
}

func (r renewal) apply(tx *store.Tx) error {
	f, err := tx.Claim(store.Ref{ID: string(r.seen.ID), Revision: r.seen.Revision()})
	if err == nil && r.rewrites() {
		r.renewed.Comments = f.Comments // the revision does not cover them
		f, err = tx.Put(f.Location, r.renewed)
	}
	if err != nil {
		return err
	}
	return cmp.Or(tx.SetDoubt(f, ""), tx.Confirm(f))
}

func report(ws *store.Workspace, renewals []renewal) (Result, error) {
	result := Result{Code: map[memex.ID][]Excerpt{}}
	for _, r := range renewals {
		f, err := ws.Source(r.seen.Location).Read(r.seen.ID)
		if err != nil {
			return Result{}, err
		}
		result.Memories = append(result.Memories, view.Of(ws, f))
		result.Rewritten = result.Rewritten || r.rewrites()
		for _, a := range r.taken {
			e, err := excerptOf(ws, a)
			if err != nil {
				return Result{}, err
			}
			if !ws.Access.Guest {
				result.Code[f.ID] = append(result.Code[f.ID], e)
			}
		}
	}
	return result, nil
}
