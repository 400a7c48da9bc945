package view

import (
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Stale returns the reasons to doubt a memory, if there are any. It opens the
// file only of one that has anchors.
func Stale(ws *store.Workspace, e index.Entry) string {
	f := memex.File{Memory: memex.Memory{ID: e.ID}, Location: e.Location}
	if len(e.AnchorPaths) > 0 {
		if read, err := ws.Read(e); err == nil {
			f = read
		}
	}
	return staleness(ws, f)
}

func staleness(ws *store.Workspace, f memex.File) string {
	var reasons []string
	if doubt := ws.Notes(f.Location.Scope()).Doubt(f.ID); doubt != "" {
		reasons = append(reasons, "flagged: "+doubt)
	}
	// An imported personal memory may have anchors, but into no project in particular.
	if !source.Of(f.Location).Personal {
		for _, a := range f.Anchors {
			if found := ws.Code().Check(a); found.Stale != "" {
				reasons = append(reasons, found.Stale)
			}
		}
	}
	return strings.Join(reasons, "; ")
}
