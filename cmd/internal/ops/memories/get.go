package memories

import (
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// Get returns one memory, live or not, also one submitted on another branch.
func Get(ws *store.Workspace, ref string) (store.View, error) {
	f, err := ws.FindAnywhere(ref)
	if err != nil {
		return store.View{}, err
	}
	// With both scopes at hand, the view also knows of links from the other one.
	if _, err := ws.Snapshot(memex.Both); err != nil {
		return store.View{}, err
	}
	return ws.View(f), nil
}
