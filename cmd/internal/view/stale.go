package view

import (
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/store/survey"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
)

// Assessment is all that speaks against a memory.
type Assessment struct {
	// Flag is the user's own reason.
	Flag  string
	Signs []doubt.Sign
	// Changes say what became of its stale anchors.
	Changes []string
}

// Verdict returns the reasons, the weightiest first, and their level.
func (a Assessment) Verdict() (string, doubt.Level) {
	reasons := doubt.Reasons(a.Signs)
	if a.Flag != "" {
		reasons = slices.Insert(reasons, 0, "flagged: "+a.Flag)
	}
	all := strings.Join(append(reasons, a.Changes...), "; ")
	switch {
	case len(reasons) > 0:
		return all, doubt.High
	case all != "":
		return all, doubt.Low
	}
	return "", ""
}

// Assess compares f with its anchored code, and with what the last Survey found. It never scans the tree.
func Assess(ws *store.Workspace, f memex.File) Assessment {
	a := Assessment{Flag: ws.Notes(f.Location.Scope()).Doubt(f.ID)}
	if !source.Of(f.Location).OfThisCode() {
		return a
	}
	var anchored []doubt.Sign
	anchored, a.Changes = anchorSigns(ws, f)
	lost := func(t doubt.Term) bool {
		_, ok := ws.Lost(f.ID, t)
		return ok
	}
	if ws.HasLosses(f.ID) {
		for _, t := range doubt.Terms(f.Content) {
			if sign := (doubt.Sign{Term: t}); lost(t) && !sign.SettledIn(f.Memory) {
				a.Signs = append(a.Signs, sign)
			}
		}
	}
	for _, sign := range anchored {
		if sign.Line.Text == "" || lost(sign.Line) {
			a.Signs = append(a.Signs, sign)
		}
	}
	return a
}

func anchorSigns(ws *store.Workspace, f memex.File) (signs []doubt.Sign, changes []string) {
	for _, a := range f.Anchors {
		found := ws.Locate(a)
		if found.Stale == "" {
			continue
		}
		changes = append(changes, found.Stale)
		file := ws.Code().FileOf(a)
		switch terms := doubt.Terms(f.Content); {
		case file == "":
			signs = append(signs, doubt.FileSigns(anchor.CleanPath(a.Path), terms)...)
		case found.Original != nil:
			change := doubt.Change{Path: file, Then: found.Original.Text(), Now: ws.Code().Text(found.Finding)}
			change.File = ws.Code().Text(anchor.Finding{Path: file})
			signs = append(signs, change.Signs(terms)...)
		}
	}
	return signs, changes
}

// Doubts returns the level of each live memory in a snapshot that is stale, as of the last Survey.
func Doubts(ws *store.Workspace, snapshot *index.Snapshot) map[memex.ID]doubt.Level {
	levels, verdicts := map[memex.ID]doubt.Level{}, ws.Verdicts()
	var unknown []index.Entry
	for e := range snapshot.Entries() {
		switch {
		case !e.Live(ws.Now()):
		case ws.Notes(e.Location.Scope()).Doubt(e.ID) != "":
			levels[e.ID] = doubt.High
		case source.Of(e.Location).OfThisCode() && (len(e.AnchorPaths) > 0 || ws.HasLosses(e.ID)):
			if level, found := verdicts.Find(e); found {
				levels[e.ID] = level
			} else {
				unknown = append(unknown, e)
			}
		}
	}
	files := Read(ws, unknown)
	Recall(ws, files)
	for _, f := range files {
		_, levels[f.ID] = Assess(ws, f).Verdict()
		verdicts.Keep(f.ID, levels[f.ID])
	}
	verdicts.Save()
	maps.DeleteFunc(levels, func(_ memex.ID, level doubt.Level) bool { return level == "" })
	return levels
}

// Recall asks git once for the earlier code of all the files, which Assess would ask for one by one.
func Recall(ws *store.Workspace, files []memex.File) {
	var anchors []memex.Anchor
	for _, f := range files {
		if source.Of(f.Location).OfThisCode() {
			anchors = append(anchors, f.Anchors...)
		}
	}
	if len(anchors) > 0 {
		ws.Recall(anchors)
	}
}

// Survey compares the project's memories among files, which must be all of them,
// with the whole repository. If that fails, what was found before still counts.
func Survey(ctx context.Context, ws *store.Workspace, files []memex.File) {
	files = slices.DeleteFunc(slices.Clone(files), func(f memex.File) bool {
		return !source.Of(f.Location).OfThisCode() || !f.Live(ws.Now()) || f.Fact != nil || f.Type == memex.TypeDigest
	})
	if !ws.Project.InRepo || ws.Access.Guest || len(files) == 0 { // a guest may see only some
		return
	}
	written := map[memex.Anchor]time.Time{}
	for _, f := range files {
		for _, a := range f.Anchors {
			written[a] = f.CreatedAt
		}
	}
	err := ws.Dig(ctx, written)
	if err == nil {
		subjects := make([]survey.Subject, len(files))
		for i, f := range files {
			subjects[i] = subjectOf(ws, f)
		}
		err = ws.Survey(ctx, subjects)
	}
	if err != nil {
		ws.Warn(memex.Explain(err).Hint, "cannot look for names that have left the repository: %v", err)
	}
}

func subjectOf(ws *store.Workspace, f memex.File) survey.Subject {
	s := survey.Subject{ID: f.ID, Terms: doubt.Terms(f.Content), Written: rules.FirstTime(f.UpdatedAt, f.CreatedAt)}
	if source.Of(f.Location).Tracked {
		s.File = path.Join(ws.Settings.MemoryDir, filepath.Base(f.Path))
	}
	for _, a := range f.Anchors {
		s.Commits = append(s.Commits, gitsync.Hash(a.Commit))
	}
	signs, _ := anchorSigns(ws, f)
	for _, sign := range signs {
		if sign.Line.Text != "" {
			s.Terms = append(s.Terms, sign.Line)
		}
	}
	return s
}
