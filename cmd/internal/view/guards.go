package view

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/guard"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/internal/glob"
	"github.com/open-memex/open-memex/memex"
)

// Power returns what e's guard may do.
func Power(ws *store.Workspace, e index.Entry) guard.Power {
	if e.Guard.IsZero() {
		return guard.Idle
	}
	kind := source.Of(e.Location)
	s := guard.Standing{Live: e.Live(ws.Now()), Own: kind.Personal || kind.Drafts || kind.Elsewhere}
	s.Followed = kind.Foreign
	s.Reviewed = !s.Own && State(ws, e).Reviewed()
	if kind.Tracked && !s.Reviewed {
		// Anyone can write a name under proposed_by. Only the user's submit leaves a private copy.
		mine, err := ws.Source(source.Waiting).Read(e.ID)
		s.Own = err == nil && mine.ApprovalHash() == e.ApprovalHash()
	}
	return s.Power()
}

// Reach is what a memory's scope and guard match in the work tree today.
type Reach struct {
	// Files are in scope, and Companions match the guard's with.
	Files      int `json:"files"`
	Companions int `json:"companions"`
	// Lines match its forbid, and First are a few of them.
	Lines int          `json:"lines"`
	First []guard.Line `json:"first"`

	// SampleFiles are the first files in scope, and SampleLines the first lines that match.
	SampleFiles []string     `json:"-"`
	SampleLines []guard.Line `json:"-"`

	guard memex.Guard
}

// ReachOf reads every file in m's scope if m forbids something. It returns nil
// outside a repository, and for a guest, who must not probe uncommitted files.
func ReachOf(ctx context.Context, ws *store.Workspace, m memex.Memory) (*Reach, error) {
	const shown, samples = 3, 30
	if !ws.Project.InRepo || ws.Access.Guest {
		return nil, nil
	}
	listing, err := gitsync.Open(ws.Project.Root).List(ctx)
	scope, with := ws.FollowGlobs(m.AppliesTo), ws.FollowGlobs(m.Guard.With)
	r, rule := &Reach{guard: m.Guard}, guard.New(m.ID, scope, m.Guard)
	for _, path := range slices.DeleteFunc(slices.Concat(listing.Tracked, listing.Untracked), ws.IsMemoryFile) {
		if len(with) > 0 && glob.Covers(with, path) {
			r.Companions++
		}
		if glob.Covers(scope, path) {
			r.Files++
			r.SampleFiles = append(r.SampleFiles, path)
		}
		if rule.Watches(path) && ctx.Err() == nil {
			lines := rule.Forbidden(path, ws.FileText(path), 1)
			r.Lines += len(lines)
			r.SampleLines = append(r.SampleLines, Within(Window{Size: samples - len(r.SampleLines)}, lines)...)
		}
	}
	r.SampleFiles = Within(Window{Size: samples}, r.SampleFiles)
	r.First = Within(Window{Size: shown}, r.SampleLines)
	return r, err
}

// Sentences words the reach, for a person or a model.
func (r *Reach) Sentences() (sentences []string) {
	if r == nil {
		return nil
	}
	files := textutil.Plural(r.Files, "file", "files")
	switch {
	case r.Files == 0:
		sentences = append(sentences, "it applies to no file today")
	case r.guard.Forbid != "" && r.Lines == 0:
		sentences = append(sentences, "forbid matches 0 lines today, in "+files)
	case r.guard.Forbid != "":
		places := make([]string, len(r.First))
		for i, line := range r.First {
			places[i] = fmt.Sprint(line.Path, ":", line.Number)
		}
		sentences = append(sentences, fmt.Sprintf("forbid matches %s today, in the %s it applies to (%s); only new lines are reported",
			textutil.Plural(r.Lines, "line", "lines"), files, strings.Join(places, ", ")))
	case r.guard.Command == "" || len(r.guard.With) > 0:
		sentences = append(sentences, "it applies to "+files+" today")
	}
	if len(r.guard.With) > 0 {
		sentences = append(sentences, "with matches "+textutil.Plural(r.Companions, "file", "files")+" today")
	}
	return sentences
}

// Breach is a line that breaks a rule or, with the number 0, a file that changed without its companions.
type Breach struct {
	Rule *guard.Rule
	guard.Line
}

// Breaches returns where a delta breaks the rules.
func Breaches(ctx context.Context, ws *store.Workspace, delta store.Delta, rules []*guard.Rule) ([]Breach, error) {
	var breaches []Breach
	paths := delta.Paths()
	for _, rule := range rules {
		if path, broken := rule.Unaccompanied(paths); broken {
			breaches = append(breaches, Breach{rule, guard.Line{Path: path}})
		}
	}
	var suspects, deleted store.Delta
	texts := map[string]string{}
	for _, c := range delta {
		if !slices.ContainsFunc(rules, func(r *guard.Rule) bool { return r.Watches(c.Path) }) {
			continue
		}
		text := ws.FileText(c.Path)
		if slices.ContainsFunc(rules, func(r *guard.Rule) bool { return len(r.Forbidden(c.Path, text, 1)) > 0 }) {
			suspects = append(suspects, c)
			texts[c.Path] = text
		} else if text == "" {
			deleted = append(deleted, c)
		}
	}
	if len(suspects) == 0 {
		return breaches, nil
	}
	before, err := ws.Before(ctx, slices.Concat(suspects, deleted))
	for _, c := range suspects {
		old := store.TextOf(before[c.OldPath])
		if c.Old == "" { // git sees no rename to an untracked file
			old = formerText(texts[c.Path], deleted, before)
		}
		for _, rule := range rules {
			for _, line := range guard.Added(rule.Forbidden(c.Path, texts[c.Path], 1), old, texts[c.Path]) {
				breaches = append(breaches, Breach{rule, line})
			}
		}
	}
	return breaches, err
}

// formerText returns text if one of the deleted files held just that.
func formerText(text string, deleted store.Delta, before map[string][]byte) string {
	if slices.ContainsFunc(deleted, func(c gitsync.FileChange) bool { return string(before[c.OldPath]) == text }) {
		return text
	}
	return ""
}
