package admin

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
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
// renamed and cloned anew.
func Migrate(ctx context.Context, ws *store.Workspace, req MigrateRequest) (Migrated, error) {
	from, to, err := req.folders(ws)
	if err != nil {
		return Migrated{}, err
	}
	result := Migrated{From: from.Key, To: to.Key, Problems: []memex.Problem{}, DryRun: req.DryRun}
	if req.DryRun {
		_, _, err = result.plan(from.source(ws), to.source(ws))
		return result, err
	}
	err = ws.Update(ctx, memex.Both, func(tx *store.Tx) error {
		origin, originErr := tx.InProject(from.project(ws))
		target, targetErr := tx.InProject(to.project(ws))
		if err := cmp.Or(originErr, targetErr); err != nil {
			return err
		}
		missing, leaving, err := result.plan(from.source(ws), to.source(ws))
		for _, m := range missing {
			_, putErr := target.PutAny(to.location(), m)
			err = cmp.Or(err, putErr)
		}
		for _, f := range leaving {
			err = cmp.Or(err, origin.Remove(f))
		}
		if from.Current && result.Skipped == 0 {
			tx.FollowDrafts(to.project(ws))
		}
		origin.DropIndexes(from.Scope)
		if from.Scope != to.Scope {
			return err
		}
		return cmp.Or(err, moveArea(origin, target, store.WaitingArea), moveArea(origin, target, store.StateArea))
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
	_, fromErr = ws.Access.Narrow(from.Scope)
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

// plan returns the memories that to lacks, and the files that can then leave from.
func (result *Migrated) plan(from, to store.Source) (missing []memex.Memory, leaving []memex.File, err error) {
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
		leaving = append(leaving, f)
	}
	result.Moved = len(leaving)
	return missing, leaving, err
}

// relocate returns f's memory as it would be in dir, and whether it is there already.
func relocate(f memex.File, dir store.Source) (m memex.Memory, there bool, err error) {
	m = f.Clone()
	if m.ID, err = rules.SlotID(m, dir.Name.Scope()); err != nil {
		return m, false, err
	}
	if dir.Personal {
		rules.DropReview(&m)
	}
	m.CreatedAt = rules.FirstTime(m.CreatedAt, memex.Timestamp(f.ModTime))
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

// moveArea moves what belongs to a project besides its drafts. What the target has, it keeps.
func moveArea(origin, target *store.Tx, area store.Area) error {
	from, to := origin.Paths.Of(area, memex.Project), target.Paths.Of(area, memex.Project)
	entries, _ := os.ReadDir(from) // none yet
	for _, entry := range entries {
		oldPath, newPath := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		if _, err := os.Lstat(newPath); err == nil || entry.IsDir() {
			continue
		}
		data, err := os.ReadFile(oldPath)
		if err != nil {
			return err
		}
		target.WriteFile(newPath, data)
		origin.RemoveFile(oldPath)
	}
	return nil
}
