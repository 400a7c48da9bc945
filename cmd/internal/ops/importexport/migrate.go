package importexport

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// MigrateRequest names two folders as findFolder reads them. To defaults to this project.
type MigrateRequest struct {
	From   string `help:"move the memories of <KEY>"`
	To     string `help:"move them to <KEY>" default:"this project"`
	DryRun bool   `help:"count them, and move nothing"`
}

var MigrateOp = ops.Op[MigrateRequest, Migrated]{
	Run: Migrate, Effect: ops.Writes, Command: "migrate",
	Failed: func(r Migrated) bool { return r.Skipped > 0 }, FailedAs: memex.CodeConflict,
	Summary: "Move private memories from one project key to another",
	About: "For drafts left under an old key, as after a repository was renamed and cloned anew.\n" +
		"A key is one that `open-memex scopes` lists, the name in one, personal, or project for this one.",
	Examples: []string{
		"open-memex migrate --from billing --dry-run",
		"open-memex migrate --from project__billing__2b5c0b9fad08 --to project",
	},
}

// Migrated is the outcome of Migrate, or with DryRun what it would be.
type Migrated struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Moved int    `json:"moved"`
	// Skipped counts the files that stay where they are. Problems names each.
	Skipped  int             `json:"skipped"`
	Problems []memex.Problem `json:"problems"`
	DryRun   bool            `json:"dry_run"`
}

// Migrate moves private memories to another key, as after a repository was
// renamed and cloned anew. Each is written before it is removed, so a crash
// loses none and a second run finishes.
func Migrate(ctx context.Context, ws *store.Workspace, req MigrateRequest) (Migrated, error) {
	from, to, err := req.folders(ws)
	if err != nil {
		return Migrated{}, err
	}
	result := Migrated{From: from.Key, To: to.Key, Problems: []memex.Problem{}, DryRun: req.DryRun}
	source, target := workspaceOf(ws, from), workspaceOf(ws, to)
	if req.DryRun {
		_, _, err = result.plan(source.Place(from.location()), target.Place(to.location()))
		return result, err
	}
	err = target.Update(ctx, func(tx *store.Tx) error {
		missing, leaving, err := result.plan(source.Place(from.location()), tx.Place(to.location()))
		if err != nil {
			return err
		}
		if _, err := tx.PutAll(to.location(), missing); err != nil {
			return err
		}
		if from.Scope == to.Scope {
			err = errors.Join(moveFiles(source.Submitted().Path, tx.Submitted().Path),
				moveFiles(source.ScopeDir(store.StateArea, from.Scope), tx.ScopeDir(store.StateArea, to.Scope)))
		}
		for _, path := range leaving {
			err = cmp.Or(err, durable.Remove(path))
		}
		// No later forget would find the text in the old key's index.
		return cmp.Or(err, os.RemoveAll(source.ScopeDir(store.IndexArea, from.Scope)))
	})
	return result, err
}

func (req MigrateRequest) folders(ws *store.Workspace) (from, to Folder, err error) {
	if req.From == "" {
		return from, to, memex.Errorf(memex.CodeUsage, "migrate needs --from").WithHint("`open-memex scopes` lists the keys")
	}
	from, fromErr := findFolder(ws, req.From)
	to, toErr := findFolder(ws, cmp.Or(req.To, string(memex.Project)))
	if err := cmp.Or(fromErr, toErr); err != nil {
		return from, to, err
	}
	_, fromErr = ws.Narrow(from.Scope)
	_, missing := os.Stat(from.Path)
	switch {
	case from.Key == to.Key:
		return from, to, memex.Errorf(memex.CodeUsage, "--from and --to both mean %s", from.Key).WithHint("`open-memex scopes` lists the keys")
	case missing != nil:
		return from, to, memex.Errorf(memex.CodeNotFound, "%s holds no memories", from.Key).WithHint("`open-memex scopes` lists the keys")
	case from.Scope == memex.Personal:
		ws.Warn("read `open-memex list` before `open-memex submit --all`", "this makes your personal memories drafts of %s", to.Key)
	}
	if from.TypeScript > 0 {
		ws.Warn("open-memex import "+from.Path, "%s also holds files of the TypeScript open-memex, which are never moved", from.Key)
	}
	return from, to, fromErr
}

func (f Folder) location() memex.Location {
	if f.Scope == memex.Personal {
		return memex.InPersonal
	}
	return memex.InOutbox
}

// workspaceOf returns ws as it would be in folder's project, of which it knows no work tree.
func workspaceOf(ws *store.Workspace, folder Folder) *store.Workspace {
	if folder.Current || folder.Scope == memex.Personal {
		return ws
	}
	other := *ws
	other.Project = store.Project{Key: gitsync.ProjectKey(folder.Key), Root: ws.Dir}
	return &other
}

// plan returns the memories that to lacks, and the files that can then leave from.
func (result *Migrated) plan(from, to memex.Dir) (missing []memex.Memory, leaving []string, err error) {
	files, problems, err := from.ReadAll()
	for _, p := range problems {
		if p.Severity == memex.SeverityError {
			result.Skipped++
			result.Problems = append(result.Problems, p)
		}
	}
	for _, f := range files {
		m, there, err := relocate(f, to)
		if err != nil {
			result.Skipped++
			result.Problems = append(result.Problems, memex.ProblemOf(f.Path, err))
			continue
		}
		if !there {
			missing = append(missing, m)
		}
		leaving = append(leaving, f.Path)
	}
	result.Moved = len(leaving)
	return missing, leaving, err
}

// relocate returns f's memory as it would be in dir, and whether it is there already.
func relocate(f memex.File, dir memex.Dir) (m memex.Memory, there bool, err error) {
	m = f.Clone()
	if m.ID, err = slotID(m, dir.Location.Scope()); err != nil {
		return m, false, err
	}
	if dir.Location == memex.InPersonal {
		dropReview(&m)
	}
	m.CreatedAt = firstTime(m.CreatedAt, memex.Timestamp(f.ModTime))
	existing, err := dir.Read(m.ID)
	switch {
	case memex.HasCode(err, memex.CodeNotFound):
		return m, false, nil
	case err == nil && existing.Revision() != m.Revision():
		err = memex.Errorf(memex.CodeConflict, "another version of %s is at the destination, so this one stays", m.ID).
			WithHint("compare it with %s, and delete one", existing.Path)
	}
	return m, true, err
}

// moveFiles moves what belongs to a project besides its drafts. What the destination has, it keeps.
func moveFiles(from, to string) error {
	entries, _ := os.ReadDir(from) // none yet
	for _, entry := range entries {
		target := filepath.Join(to, entry.Name())
		if _, err := os.Lstat(target); err == nil {
			continue
		}
		if err := cmp.Or(durable.MkdirAll(to, durable.Private), os.Rename(filepath.Join(from, entry.Name()), target)); err != nil {
			return err
		}
	}
	return nil
}
