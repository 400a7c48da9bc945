package importexport

import (
	"context"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/formats"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Found is a source that this machine or repository holds.
type Found struct {
	Path    string           `json:"path"`
	Formats []formats.Format `json:"formats"`
	// Scope is for its records that name none.
	Scope memex.Scope `json:"scope"`
	// New and Known count its memories that are not here yet, and those that are.
	New   int  `json:"new"`
	Known int  `json:"known"`
	Taken bool `json:"taken"`
}

// discover looks for sources, and imports those with new memories that are accepted.
func (run *importRun) discover(ctx context.Context) error {
	ws, m := run.ws, machine(run.ws)
	run.result.Sources, run.earlier.searched = []Found{}, ws.Project.Root
	var files []string
	if ws.Project.InRepo {
		var err error
		if files, err = gitsync.Open(ws.Project.Root).WorkFiles(ctx); err != nil {
			ws.Warn(memex.Explain(err).Hint, "looked only at the top of the project: %v", err)
		}
	}
	var seen []string
	for _, c := range m.Discover(files) {
		path, err := resolve(ws, c.Path)
		if err == nil && slices.Contains(seen, path) {
			continue
		}
		seen = append(seen, path)
		var source *formats.Source
		if err == nil {
			source, err = m.Open(path, formats.Markdown)
		}
		if err != nil {
			run.report(formats.Position{}.Problem(memex.SeverityWarning, err))
			continue
		}
		if source.Len() == 0 {
			run.noteSource(source)
			continue
		}
		found, err := run.offer(ctx, source, Found{Path: display(ws, path), Scope: c.Scope})
		if err != nil {
			return err
		}
		run.result.Sources = append(run.result.Sources, found)
	}
	return nil
}

func machine(ws *store.Workspace) formats.Machine {
	return formats.Machine{
		Home: ws.Paths.UserHome, Root: ws.Project.Root, Getenv: ws.Getenv, Opened: map[string]bool{},
		PersonalDir: ws.Source(memex.InPersonal).Path, OutboxDir: ws.Source(memex.InOutbox).Path,
	}
}

// personalSources returns the real paths of the places in which other tools keep
// what is the user's own. Those are personal, however an import comes to them.
func personalSources(ws *store.Workspace) []string {
	var paths []string
	for _, c := range machine(ws).PersonalPlaces() {
		if path, err := realPath(c.Path); err == nil {
			paths = append(paths, path)
		}
	}
	return paths
}

// offer counts a source by a dry run, and takes it if it is wanted.
func (run *importRun) offer(ctx context.Context, source *formats.Source, found Found) (Found, error) {
	req := run.req
	req.DryRun, req.Progress = true, nil
	trial, err := newImport(run.ws, req, run.earlier)
	if err == nil {
		err = trial.take(ctx, source, found.Scope)
	}
	if err != nil {
		return Found{}, err
	}
	fallback := found.Scope
	if run.forced != "" {
		found.Scope = run.forced.Scope()
	} else if r := trial.result; r.Imported > 0 && r.Personal == r.Imported {
		found.Scope = memex.Personal
	}
	found.Formats, found.New, found.Known = trial.result.Formats, trial.result.Imported, trial.result.Skipped
	found.Taken = found.New > 0 && (run.req.DryRun || req.Yes || req.Accept != nil && req.Accept(found))
	if found.Taken {
		return found, run.take(ctx, source, fallback)
	}
	run.result.Problems = append(run.result.Problems, trial.result.Problems...)
	return found, nil
}
