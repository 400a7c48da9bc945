package mcpserver

import (
	"context"
	"fmt"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops/stale"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

type staleAction string

const (
	staleList       staleAction = "list"
	staleFlag       staleAction = "flag"
	staleRevalidate staleAction = "revalidate"
)

func staleActions() []staleAction { return []staleAction{staleList, staleFlag, staleRevalidate} }

func staleTools() []tool {
	return []tool{{
		name: "memory_stale",
		description: "List memories whose anchored code has changed or that were doubted; flag one that looks wrong; " +
			"or revalidate one after reading the code and finding it still true.",
		effect: mayWrite,
		params: []param{
			choice("action", "", staleActions()...).required(),
			text("id", "For flag and revalidate"),
			text("reason", "For flag: why it may no longer hold"),
			list("anchors", "For revalidate: where the code is now, as path or path:40-58, if it was not found", "\n"),
			boolean("drop_gone", "For revalidate: remove anchors whose code no longer exists"),
		},
		run: with(settleStale),
	}}
}

type staleArguments struct {
	Action string `json:"action"`
	Reason string `json:"reason"`
	stale.RevalidateRequest
}

func settleStale(ctx context.Context, ws *store.Workspace, args staleArguments) (string, error) {
	action, err := memex.Choose("action", args.Action, staleActions())
	if err != nil {
		return "", err
	}
	if action == staleList {
		return listStale(ws)
	}
	if args.ID == "" {
		return "", memex.Errorf(memex.CodeUsage, "%s needs an id", action).WithHint("action list and memory_search show the ids")
	}
	if action == staleFlag {
		result, err := stale.Flag(ctx, ws, stale.FlagRequest{ID: args.ID, Reason: args.Reason})
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("Flagged id=%s. It reads as stale until it is revalidated.", result.Memories[0].ID), nil
	}
	result, err := stale.Revalidate(ctx, ws, args.RevalidateRequest)
	if err != nil {
		return "", err
	}
	v := result.Memories[0]
	return fmt.Sprintf("Revalidated id=%s.", v.ID) +
		sentence(len(v.Anchors) > 0, "Anchored to "+modeltext.Word(fmt.Sprint(v.Anchors))+".") +
		sentence(result.Rewritten && v.Location == memex.InRepo, "The change is in the work tree; memory_submit commits it."), nil
}

func listStale(ws *store.Workspace) (string, error) {
	result, err := stale.List(ws, stale.ListRequest{})
	if err != nil || len(result.Memories) == 0 {
		return "No memory is stale.", err
	}
	fenced, shown := numbered(result.Memories, 1)
	return fenced + "\nRead the code, then revalidate what still holds and supersede the rest." +
		sentence(shown < len(result.Memories), fmt.Sprintf("%d more were left out; list again after settling these.", len(result.Memories)-shown)), nil
}
