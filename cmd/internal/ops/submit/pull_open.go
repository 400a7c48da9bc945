package submit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/forge"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// open describes all that the branch holds, and opens or updates its pull request.
func (p *proposal) open(ctx context.Context, result *Submitted) error {
	changes, before, err := p.changes(ctx)
	if err != nil || len(changes) == 0 {
		return err
	}
	result.Title, result.Body = p.ws.Settings.CommitPrefix+title(changes), description(changes, before)
	proposed := review.Proposal{Branch: p.branch.Name, Base: p.target.Name, Title: result.Title, Body: result.Body}
	if slices.ContainsFunc(p.items, func(it *item) bool { return p.edits[it.name] != "" }) {
		p.ws.Warn("after the merge, `git restore "+p.Dir+"` before you pull", "your edits also stay uncommitted in this checkout")
	}
	if errors.Is(p.noHub, forge.ErrNoAccess) || p.noHub != nil && p.host.Kind == "" {
		result.Next = append(result.Next, p.byHand(ctx, proposed))
		p.ws.Warn(memex.Explain(p.noHub).Hint, "the pull request is left for you to open: %v", p.noHub)
		return nil
	}
	if err = p.noHub; err == nil {
		var link review.Link
		link, err = p.hub.Propose(ctx, proposed)
		result.PullRequest = &link
	}
	if err != nil {
		failure := memex.Explain(err)
		return failure.WithHint("%s is pushed, and nothing is lost; %s, with `open-memex submit --pr`", p.branch.Name, failure.Hint)
	}
	return nil
}

func (p *proposal) byHand(ctx context.Context, proposed review.Proposal) string {
	if page := p.host.Page(ctx, proposed); page != "" {
		return "open " + page
	}
	return fmt.Sprintf("open a pull request from %s into %s on your forge", proposed.Branch, proposed.Base)
}

// changes compares the branch with where it left its target. A memory that another replaces is told with that one.
func (p *proposal) changes(ctx context.Context) (changes []*item, before map[memex.ID]*item, err error) {
	fork, err := p.MergeBase(ctx, p.target.Commit, p.branch.Commit)
	if err != nil {
		return nil, nil, err
	}
	before, beforeErr := p.memoriesAt(ctx, cmp.Or(fork, p.target.Commit))
	after, afterErr := p.memoriesAt(ctx, p.branch.Commit)
	for _, id := range slices.Sorted(maps.Keys(after)) {
		it, old := after[id], before[id]
		switch {
		case old == nil:
			it.edit = gitsync.EditAdded
		case old.Revision() == it.Revision(), after[it.SupersededBy] != nil && before[it.SupersededBy] == nil:
			continue
		default:
			it.edit = gitsync.EditModified
		}
		changes = append(changes, it)
	}
	for _, id := range slices.Sorted(maps.Keys(before)) {
		if after[id] == nil {
			changes = append(changes, &item{Memory: before[id].Memory, edit: gitsync.EditDeleted})
		}
	}
	return changes, before, cmp.Or(beforeErr, afterErr)
}
