package session

import (
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/recall"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/internal/glob"
	"github.com/open-memex/open-memex/memex"
)

// sorter finds each memory's place in a brief.
type sorter struct {
	occasion
	ws          *store.Workspace
	table       recall.Table
	branchFiles func() []string
}

// isImportant reports whether a memory is worth every conversation's bytes.
func isImportant(e index.Entry) bool {
	return e.Importance > memex.DefaultImportance || e.Importance == memex.DefaultImportance && e.Type == memex.TypeConstraint
}

// place returns the part of the brief that e belongs to, and its weight there.
func (s sorter) place(e index.Entry) (part int, weight float64) {
	if e.IsDigest() {
		return lastSession, float64(e.UpdatedAt.UnixMilli())
	}
	part, weight = s.standing(e)
	if e.Status == memex.Deprecated {
		weight = -1
	}
	if len(e.AnchorPaths)+len(e.AppliesTo) == 0 {
		return part, weight
	}
	e = s.ws.Followed(e)
	switch {
	case rules.About(e, s.files):
		return aboutFiles, weight
	case len(s.files) > 0 && len(e.AppliesTo) > 0 && !slices.ContainsFunc(s.files, func(file string) bool { return glob.Covers(e.AppliesTo, file) }):
		return excluded, weight
	case len(e.AppliesTo) > 0 && s.table.IsBroad(e.AppliesTo):
		return part, weight
	case rules.About(e, s.branchFiles()):
		return aboutBranch, weight
	}
	return placed, weight
}

func (s sorter) standing(e index.Entry) (part int, weight float64) {
	const ofARule = 0.5
	if e.Type == memex.TypeConstraint {
		weight = ofARule
	}
	switch state := view.State(s.ws, e); {
	case e.IsSlot(): // before any personal memory
		return aboutUser, memex.MaxImportance + view.Salience(s.ws, e)
	case source.Of(e.Location).Personal:
		return aboutUser, view.Salience(s.ws, e)
	case source.Of(e.Location).Foreign && state.Reviewed(): // after the project's own
		return reviewed, (weight + float64(e.Importance)) / (2 * memex.MaxImportance)
	case state == memex.Published: // what the team agreed does not fade
		return reviewed, weight + float64(e.Importance)
	case state == memex.Approved:
		return reviewed, weight + view.Salience(s.ws, e)
	}
	return unreviewed, weight + float64(e.Importance)
}
