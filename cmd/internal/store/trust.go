package store

import (
	"context"
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/cmd/internal/store/trust"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// trustCache holds what State learns during one request.
type trustCache struct {
	loaded bool
	texts  trust.Texts
}

// State returns an entry's review state as it reads now. Where only the default
// branch is trusted, what the file claims counts for nothing.
func (w *Workspace) State(e index.Entry) memex.ReviewState {
	switch {
	case w.Settings.Trust != settings.TrustDefaultBranch:
		return e.State
	case e.Location != memex.InPersonal && w.trustedTexts().Has(e.ID, e.ContentHash):
		return memex.Published
	case !e.State.Reviewed():
		return e.State
	case e.Location == memex.InRepo:
		return memex.Proposed
	}
	return memex.Draft
}

// trustedTexts are none where the default branch cannot be read.
func (w *Workspace) trustedTexts() trust.Texts {
	if w.trust.loaded || !w.Project.InRepo {
		return w.trust.texts
	}
	cache := filepath.Join(w.ScopeDir(cacheArea, memex.Project), "default-branch")
	texts, err := trust.Load(context.Background(), gitsync.Open(w.Project.Root), w.Settings.MemoryDir, cache)
	if err != nil {
		w.Warn(memex.Explain(err).Hint, "no memory counts as published: %v", err)
	}
	w.trust = trustCache{loaded: true, texts: texts}
	return texts
}
