// Package conflicts merges, field by field, a memory that two branches or two machines changed.
package conflicts

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops/sync"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// ResolveRequest names the conflicted files to merge. With neither Target, All
// nor Take it only lists them.
type ResolveRequest struct {
	Target string   `arg:"[ID|PATH]" agent:"Id or path" web:"id"`
	Take   []string `only:"cli web" help:"choose a side, as <FIELD=ours|theirs>; the field of a deletion is file"`
	All    bool     `only:"cli" help:"merge every file that needs no choice"`
	DryRun bool     `only:"cli" help:"write nothing"`
	// Revision, if set, refuses a conflict that is no longer the one that was shown.
	Revision memex.Revision `only:"web"`
}

var ResolveOp = ops.Op[ResolveRequest, Resolved]{
	Run: Resolve, Effect: ops.MayWrite, Command: "resolve", Tool: "memory_resolve", Set: ops.Review, Route: "POST /api/resolve",
	Failed: func(r Resolved) bool { return r.Unsettled }, FailedAs: memex.CodeConflict,
	Summary:  "List conflicted memories, or merge one field by field",
	About:    "A merged file is written and staged. Where both sides changed one field differently, nothing is written until you choose.",
	Examples: []string{"open-memex resolve", "open-memex resolve --all", "open-memex resolve 6YF1KS --take content=theirs"},
	ForAgent: "List memories in a merge conflict, or merge one by field. The user chooses between differing texts.",
}

// Resolved is the outcome of Resolve.
type Resolved struct {
	Files []ConflictedFile `json:"files"`
	// Unsettled is set if a file that was to be merged still needs a person.
	Unsettled bool `json:"-"`
}

// ConflictedFile is a memory that two sides changed.
type ConflictedFile struct {
	ID       memex.ID       `json:"id"`
	Path     string         `json:"path"`
	Location memex.Location `json:"location"`
	// Ours and Theirs name the sides, such as by their branches.
	Ours   string `json:"ours"`
	Theirs string `json:"theirs"`
	// Revision stands for all three versions, and the file with its markers.
	Revision memex.Revision `json:"-"`
	// Merged is set once the result is written; Deleted if that result is no file.
	Merged  bool `json:"merged"`
	Deleted bool `json:"deleted,omitempty"`
	// Conflicts are the fields that need a person.
	Conflicts []review.Conflict `json:"conflicts"`
	// Successors has the texts of two memories that each side put in its place.
	Successors map[memex.ID]string `json:"successors,omitempty"`
	// Error is why the file cannot be merged by field at all.
	Error *memex.Error `json:"error,omitempty"`
}

// candidate is a conflicted file with the means to write its result.
type candidate struct {
	ConflictedFile
	versions review.Versions
	write    func(merged *memex.Memory) error
}

func (c *candidate) revision() memex.Revision {
	file, _ := os.ReadFile(c.Path) // one side may have deleted it
	all := memex.Revision(memex.ContentHash(string(file)))
	for _, m := range []*memex.Memory{c.versions.Base, c.versions.Ours, c.versions.Theirs} {
		all += "-"
		if m != nil {
			all += m.Revision()
		}
	}
	return all
}

// parseTake reads choices as typed: FIELD=ours or FIELD=theirs.
func parseTake(typed []string) (review.Choices, error) {
	take := review.Choices{}
	for _, choice := range typed {
		at := strings.LastIndexByte(choice, '=')
		if at < 1 {
			return nil, memex.Errorf(memex.CodeUsage, "%.60q is not a choice", choice).
				WithHint("write FIELD=ours or FIELD=theirs, such as content=ours")
		}
		side, err := memex.Choose("side", choice[at+1:], []review.Side{review.Ours, review.Theirs})
		if err != nil {
			return nil, err
		}
		take[review.Field(strings.TrimSpace(choice[:at]))] = side
	}
	return take, nil
}

// Resolve lists or merges the memories that git, or a sync of the personal
// store, left in conflict. It writes a file only when no field of it is in doubt.
func Resolve(ctx context.Context, ws *store.Workspace, req ResolveRequest) (Resolved, error) {
	take, err := parseTake(req.Take)
	if err != nil {
		return Resolved{}, err
	}
	merging := req.Target != "" || req.All || len(req.Take) > 0
	if merging && !req.DryRun {
		if err := ws.Access.Writable(); err != nil {
			return Resolved{}, err
		}
	}
	candidates, err := conflicted(ctx, ws)
	if err != nil {
		return Resolved{}, err
	}
	if candidates, err = req.pick(ws, candidates); err != nil {
		return Resolved{}, err
	}
	result := Resolved{Files: []ConflictedFile{}}
	for _, c := range candidates {
		c.Revision = c.revision()
		if req.Revision != "" && req.Revision != c.Revision {
			return Resolved{}, memex.Errorf(memex.CodeRevisionConflict, "the conflict in %s has changed since it was shown", c.ID).
				WithHint("look at both sides again; if you have edited the file, a choice here replaces your edits")
		}
		if c.Error == nil {
			if err := c.merge(take, merging && !req.DryRun); err != nil {
				c.Error = memex.Explain(err)
			}
		}
		if c.Error != nil && merging && !req.All {
			return Resolved{}, c.Error
		}
		c.Conflicts = view.List(c.Conflicts)
		result.Files = append(result.Files, c.ConflictedFile)
		result.Unsettled = result.Unsettled || merging && (len(c.Conflicts) > 0 || c.Error != nil)
	}
	return result, nil
}

func (c *candidate) merge(take review.Choices, write bool) error {
	if err := c.checkChoices(take); err != nil {
		return err
	}
	merged, conflicts := c.versions.Merge(take)
	c.Conflicts = conflicts
	if len(conflicts) > 0 || !write {
		return nil
	}
	if err := c.write(merged); err != nil {
		return err
	}
	c.Merged, c.Deleted = true, merged == nil
	return nil
}

// checkChoices refuses a choice that would have no effect, since it is a slip.
func (c *candidate) checkChoices(take review.Choices) error {
	_, conflicts := c.versions.Merge(nil)
	fields := make([]string, len(conflicts))
	for i, conflict := range conflicts {
		fields[i] = string(conflict.Field)
	}
	for _, field := range slices.Sorted(maps.Keys(take)) {
		if slices.Contains(fields, string(field)) {
			continue
		}
		err := memex.Errorf(memex.CodeInvalid, "%.60q is not in conflict in %s", field, c.ID)
		if len(fields) == 0 {
			return err.WithHint("`open-memex resolve %s` merges it without a choice", c.ID)
		}
		return err.WithHint("choose for: %s", strings.Join(fields, ", "))
	}
	return nil
}

func (req ResolveRequest) pick(ws *store.Workspace, all []candidate) ([]candidate, error) {
	if req.Target == "" {
		if len(req.Take) > 0 && len(all) != 1 {
			return nil, memex.Errorf(memex.CodeUsage, "a choice is for one file, and %d are in conflict", len(all)).
				WithHint("name it: open-memex resolve ID --take FIELD=ours")
		}
		return all, nil
	}
	ref := req.Target
	if id, isFile := rules.IDOf(ref); isFile {
		ref = string(id)
	}
	ids := make([]memex.ID, len(all))
	for i, c := range all {
		ids[i] = c.ID
	}
	id, err := rules.CompleteID(ref, ids)
	if memex.HasCode(err, memex.CodeNotFound) {
		return nil, errNoConflict(ws, ref)
	}
	if err != nil {
		return nil, err
	}
	return all[slices.Index(ids, id):][:1], nil
}

func errNoConflict(ws *store.Workspace, ref string) error {
	f, err := ws.Find(ref)
	if memex.HasCode(err, memex.CodeUnreadable) {
		return memex.Errorf(memex.CodeState, "git records no conflict for it, yet %w", err).
			WithHint("keep one side by hand; during a merge, `git checkout --merge -- FILE` brings the conflict back")
	}
	if err != nil {
		return err
	}
	return memex.Errorf(memex.CodeNotFound, "%s has no conflict", filepath.Base(f.Path)).
		WithHint("`open-memex resolve` lists the files that have one")
}

// conflicted returns git's conflicts, then those of the personal store.
func conflicted(ctx context.Context, ws *store.Workspace) ([]candidate, error) {
	held, err := sync.Conflicts(ws)
	if err != nil {
		return nil, err
	}
	var synced []candidate
	for _, c := range held {
		file := ConflictedFile{ID: c.ID, Path: c.Path, Location: memex.InPersonal, Ours: "this machine", Theirs: "the sync remote"}
		synced = append(synced, candidate{file, c.Versions, func(m *memex.Memory) error { return c.End(ctx, ws, m) }})
	}
	c, err := ws.Checkout()
	if err != nil && len(synced) > 0 {
		return synced, nil // these need no repository
	}
	if err != nil {
		return nil, err
	}
	unmerged, err := gitConflicts(ctx, ws, c)
	return append(unmerged, synced...), err
}
