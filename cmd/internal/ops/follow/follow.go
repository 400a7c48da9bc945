// Package follow reads the published memories of other repositories into this project.
package follow

import (
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Request names a repository. Without one, the sources are only listed.
type Request struct {
	URL  string `arg:"[URL|PATH]"`
	Name string `help:"label its memories with <NAME>" default:"the repository's"`
}

// UnfollowRequest names a source.
type UnfollowRequest struct {
	Name string `arg:"NAME"`
}

// Sources are those that are now followed.
type Sources struct {
	Sources []store.Following `json:"sources"`
}

var Op = ops.Op[Request, Sources]{
	Run: Follow, Effect: ops.MayWrite, Remote: true, Command: "follow",
	Summary:  "Read another repository's published memories in this project",
	About:    "They are read-only, labelled, and rank after the project's own. `open-memex pull` fetches them again.",
	Examples: []string{"open-memex follow git@example.com:acme/handbook.git --name acme", "open-memex follow"},
}

var UnfollowOp = ops.Op[UnfollowRequest, Sources]{
	Run: Unfollow, Effect: ops.Writes, Command: "unfollow",
	Summary: "Stop following a repository, and delete the copies of its memories", Examples: []string{"open-memex unfollow acme"},
}

func listed(ws *store.Workspace) Sources { return Sources{view.List(ws.Following())} }

// Follow fetches a source, also one that is followed already.
func Follow(ctx context.Context, ws *store.Workspace, req Request) (Sources, error) {
	if req.URL == "" {
		return listed(ws), nil
	}
	from, err := req.source(ws)
	if err == nil {
		err = refresh(ctx, ws, from)
	}
	return listed(ws), err
}

func (req Request) source(ws *store.Workspace) (store.Following, error) {
	from := store.Following{URL: rules.AbsoluteRemote(req.URL, ws.Dir, ws.Paths.UserHome), Name: req.Name}
	if u, err := url.Parse(from.URL); err == nil && u.User != nil && strings.HasPrefix(u.Scheme, "http") {
		return from, memex.Errorf(memex.CodeInvalid, "the address holds a user or a password, which would be stored").
			WithHint("leave them out, and let git's credential helper supply them")
	}
	known := ws.Following()
	if i := slices.IndexFunc(known, func(f store.Following) bool { return gitsync.SameRepository(f.URL, from.URL) }); i >= 0 {
		if req.Name != "" && req.Name != known[i].Name {
			return from, memex.Errorf(memex.CodeConflict, "that repository is followed as %s", known[i].Name).
				WithHint("open-memex unfollow %s", known[i].Name)
		}
		from.Name = known[i].Name
		return from, nil
	}
	if from.Name == "" {
		parts := strings.FieldsFunc(strings.TrimSuffix(strings.TrimRight(from.URL, `/\`), ".git"), func(r rune) bool { return strings.ContainsRune(`/\:`, r) })
		from.Name = strings.Join(parts[max(0, len(parts)-1):], "")
	}
	switch {
	case !regexp.MustCompile(`^[A-Za-z0-9][\w.-]{0,39}$`).MatchString(from.Name):
		return from, memex.Errorf(memex.CodeInvalid, "%.60q cannot name a followed repository", from.Name).
			WithHint("give --name with up to 40 letters, digits, dots and dashes")
	case slices.ContainsFunc(known, func(f store.Following) bool { return f.Name == from.Name }):
		return from, memex.Errorf(memex.CodeConflict, "another followed repository is named %s", from.Name).WithHint("give this one a --name")
	}
	return from, nil
}

// Unfollow needs no network.
func Unfollow(ctx context.Context, ws *store.Workspace, req UnfollowRequest) (Sources, error) {
	if !slices.ContainsFunc(ws.Following(), func(f store.Following) bool { return f.Name == req.Name }) {
		return Sources{}, memex.Errorf(memex.CodeNotFound, "no followed repository is named %.60q", req.Name).WithHint("`open-memex follow` lists them")
	}
	err := ws.Update(ctx, memex.Project, func(tx *store.Tx) error { return tx.Unfollow(req.Name) })
	return listed(ws), err
}

// RefreshAll keeps the last copies of a source that fails, and warns.
func RefreshAll(ctx context.Context, ws *store.Workspace) {
	for _, from := range ws.Following() {
		if err := refresh(ctx, ws, from); err != nil {
			ws.Warn("`open-memex unfollow "+from.Name+"` drops it", "%s stays as it was last fetched: %v", from.Name, err)
		}
	}
}
