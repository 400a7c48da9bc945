package triage

import (
	"context"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/memo"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/memex"
)

// chosenPath holds what is to be shared: a draft as ID@REVISION, a changed repo memory as its id.
func chosenPath(ws *store.Workspace) string { return ws.Paths.State(memex.Project, "chosen.json") }

// Chosen lists what passes have chosen to share and not yet submitted.
func Chosen(ws *store.Workspace) []string { return memo.Load[[]string](chosenPath(ws)) }

func choose(tx *store.Tx, ref string) error {
	return tx.WriteJSON(chosenPath(tx.Workspace), union(Chosen(tx.Workspace), []string{ref}))
}

// Ready is Chosen without what has since been changed, submitted or forgotten.
func Ready(ctx context.Context, ws *store.Workspace) ([]string, error) {
	var changes []store.Uncommitted
	c, err := ws.Checkout()
	if err == nil {
		if changes, err = c.Changes(ctx); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(Chosen(ws), func(ref string) bool {
		if !strings.Contains(ref, "@") {
			return !slices.ContainsFunc(changes, func(u store.Uncommitted) bool { return string(u.ID) == ref })
		}
		f, err := ws.Find(ref)
		return err != nil || !source.Of(f.Location).Drafts
	}), nil
}

// Finish submits refs as one commit, or as one pull request. If that fails, they stay chosen.
func Finish(ctx context.Context, ws *store.Workspace, refs []string, asPullRequest bool) (submit.Submitted, error) {
	result, err := submit.Submit(ctx, ws, submit.Request{IDs: refs, PR: asPullRequest})
	if err != nil {
		return result, err
	}
	return result, ws.Update(context.WithoutCancel(ctx), memex.Project, func(tx *store.Tx) error {
		tx.RemoveFile(chosenPath(ws))
		return nil
	})
}
