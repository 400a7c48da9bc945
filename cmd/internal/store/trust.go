package store

import (
	"github.com/open-memex/open-memex/cmd/internal/store/trust"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Trusted returns the texts on the default branch, which are none where that cannot be read.
func (w *Workspace) Trusted() trust.Texts {
	if !w.Project.InRepo {
		return trust.Texts{}
	}
	if w.trusted == nil {
		texts, err := trust.Load(w.request, gitsync.Open(w.Project.Root), w.Settings.MemoryDir, w.CachePath("default-branch"))
		if err != nil {
			w.Warn(memex.Explain(err).Hint, "no memory counts as published: %v", err)
		}
		w.trusted = &texts
	}
	return *w.trusted
}
