package submit

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// findBranch takes the branch that the request names, or else the one on which
// earlier memories still wait. A new one gets its name from its first memory.
func (p *proposal) findBranch(ctx context.Context) error {
	names := []string{p.req.Branch}
	if p.req.Branch == "" {
		names = OwnBranches(p.ws)
	}
	for _, name := range names {
		if p.req.Branch == "" && p.isOver(ctx, name) {
			continue
		}
		return p.useBranch(ctx, name)
	}
	return nil
}

// OwnBranches returns the branches that `submit --pr` made and on which a memory still waits, the newest first.
func OwnBranches(ws *store.Workspace) (names []string) {
	waits, copies := ws.Waits(), ws.Source(source.Waiting)
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(waits))) {
		f, err := copies.Read(id)
		turnedDown := err == nil && f.ReviewState == memex.Rejected
		if wait := waits[id]; wait.Pushed != "" && !turnedDown && !slices.Contains(names, wait.Branch) {
			names = append(names, wait.Branch)
		}
	}
	return names
}

// isOver reports whether a branch's pull request is known to be closed or merged.
func (p *proposal) isOver(ctx context.Context, name string) bool {
	if p.noHub != nil {
		return false
	}
	pr, err := p.hub.ForBranch(ctx, name)
	return err == nil && pr != nil && pr.State != review.PullOpen
}

func (p *proposal) useBranch(ctx context.Context, name string) error {
	remote, err := p.PushRemote(ctx, name)
	if err != nil {
		return err
	}
	p.branch = gitsync.Branch{Remote: remote.Name, Name: name}
	if name == p.target.Name {
		return memex.Errorf(memex.CodeUsage, "%s is the pull request's target", name).WithHint("name another branch, or none")
	}
	p.branch.Commit, err = p.FetchBranch(ctx, p.branch, remoteTimeout)
	return err
}

// nameBranch gives the same name each time, so a run that was cut short after its push finds the branch again.
func (p *proposal) nameBranch(ctx context.Context) error {
	name := "memory/" + strings.ToLower(strings.ReplaceAll(rules.ShortID(p.items[0].ID), ".", "-"))
	if p.parent[p.items[0].ID] != nil { // its first pull request had that name
		name += fmt.Sprintf("-%.7s", p.target.Commit)
	}
	for n, first := 2, name; p.isOver(ctx, name); n++ {
		name = fmt.Sprint(first, "-", n)
	}
	return p.useBranch(ctx, name)
}
