package stale

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
)

// DiffRequest names a memory.
type DiffRequest struct {
	ID string `arg:"ID"`
}

var DiffOp = ops.Op[DiffRequest, Difference]{
	Run: Diff, Command: "stale diff",
	Summary:  "Show a memory's code then and now, and the commit that changed it",
	Examples: []string{"open-memex stale diff 6YF1KS"},
}

// Difference is what has become of the code that a memory speaks of.
type Difference struct {
	Memory  view.Memory  `json:"memory"`
	Anchors []Comparison `json:"anchors"`
	// Names are for what its text names and the repository has lost, with a file that had each.
	Names []Comparison `json:"names"`
}

// Comparison is some code then and now, with its secrets masked.
type Comparison struct {
	Name  string    `json:"name,omitempty"`
	Path  string    `json:"path"`
	Lines string    `json:"lines,omitempty"`
	State CodeState `json:"state"`
	// Before is empty if git does not have it.
	Before string `json:"before"`
	After  string `json:"after"`
	// Commit first changed the code. It is empty if no commit did.
	Commit  gitsync.Hash `json:"commit"`
	Subject string       `json:"subject,omitempty"`
	Author  string       `json:"author,omitempty"`
	At      time.Time    `json:"at,omitzero"`
}

// Diff surveys the repository, and then compares.
func Diff(ctx context.Context, ws *store.Workspace, req DiffRequest) (Difference, error) {
	f, err := ws.FindAnywhere(req.ID)
	if err != nil {
		return Difference{}, err
	}
	if _, err := surveyed(ctx, ws, f.Location.Scope()); err != nil {
		return Difference{}, err
	}
	return Compare(ctx, ws, f)
}

// Compare goes by the last survey.
func Compare(ctx context.Context, ws *store.Workspace, f memex.File) (Difference, error) {
	d := Difference{Memory: view.Of(ws, f), Anchors: []Comparison{}, Names: []Comparison{}}
	if !source.Of(f.Location).OfThisCode() {
		return d, nil
	}
	for _, a := range f.Anchors {
		c, err := compareAnchor(ctx, ws, a)
		if err != nil {
			return Difference{}, err
		}
		d.Anchors = append(d.Anchors, c)
	}
	for _, sign := range doubt.Distinct(view.Assess(ws, f).Signs) {
		loss, lost := ws.Lost(f.ID, sign.Term)
		shown := func(c Comparison) bool { return c.State != Fresh && strings.Contains(c.Before, sign.Term.Text) }
		if !lost || slices.ContainsFunc(d.Anchors, shown) {
			continue
		}
		c, err := compareName(ctx, ws, sign.Term, loss.Was, loss.InText)
		if err != nil {
			return Difference{}, err
		}
		d.Names = append(d.Names, c)
	}
	return d, nil
}

func compareAnchor(ctx context.Context, ws *store.Workspace, a memex.Anchor) (Comparison, error) {
	found, was := ws.Locate(a), anchor.CleanPath(a.Path)
	c := Comparison{Path: cmp.Or(ws.Code().FileOf(a), was), Lines: found.Span.String(), State: stateOf(a, found.Finding)}
	if !ws.Access.Guest {
		c.After = ws.Code().Text(found.Finding)
	}
	if found.Stale == "" {
		c.Before = c.After
		return c.masked(ws)
	}
	if found.Original != nil {
		c.Before = found.Original.Text()
	}
	err := c.blame(ctx, ws, []string{was, c.Path}, func(version []byte) (string, bool) {
		if original, ok := anchor.FindOriginal(a, version); ok {
			return original.Text(), true
		}
		return "", false
	})
	if err != nil {
		return c, err
	}
	return c.masked(ws)
}

func compareName(ctx context.Context, ws *store.Workspace, t doubt.Term, path string, inText bool) (Comparison, error) {
	const mostLines = 5
	c, lexicon := Comparison{Name: t.String(), Path: path, State: Gone}, doubt.NewLexicon([]doubt.Term{t})
	err := c.blame(ctx, ws, []string{path}, func(version []byte) (string, bool) {
		if !inText {
			return "", version != nil
		}
		lines := lexicon.LinesWith(t, path, store.TextOf(version))
		return strings.Join(lines[:min(len(lines), mostLines)], ""), len(lines) > 0
	})
	if err != nil {
		return c, err
	}
	return c.masked(ws)
}

// blame goes back to the last version in which find succeeds, and takes the commit after it.
func (c *Comparison) blame(ctx context.Context, ws *store.Workspace, paths []string, find func([]byte) (string, bool)) error {
	const atOnce, most = 16, 1000
	repo, head := gitsync.Open(ws.Project.Root), gitsync.Hash(ws.AnchorCommit())
	if head == "" {
		return nil
	}
	versions, err := repo.Revisions(ctx, head, time.Time{}, paths...)
	if err != nil {
		return err
	}
	var later, current gitsync.Version
	for batch := range slices.Chunk(versions[:min(len(versions), most)], atOnce) {
		names := make([]string, len(batch))
		for i, v := range batch {
			names[i] = string(v.Blob)
		}
		contents, _ := repo.Contents(ctx, names) // a partial clone lacks old versions
		for i, v := range batch {
			if v.Commit != current.Commit {
				later, current = current, v
			}
			if text, ok := find(contents[i]); ok {
				c.Before, c.Commit, c.Author, c.At = text, later.Commit, later.Author, later.At
				return c.readSubject(ctx, repo)
			}
		}
	}
	return ctx.Err()
}

func (c *Comparison) readSubject(ctx context.Context, repo gitsync.Repo) (err error) {
	if c.Commit != "" {
		c.Subject, err = repo.Subject(ctx, c.Commit)
	}
	return err
}

func (c Comparison) masked(ws *store.Workspace) (_ Comparison, err error) {
	for _, text := range []*string{&c.Before, &c.After, &c.Subject} {
		if *text, _, err = ws.Mask(*text); err != nil {
			return Comparison{}, err
		}
	}
	return c, nil
}
