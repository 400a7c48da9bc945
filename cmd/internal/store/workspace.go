package store

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/redact"
)

// Options say from where, and for whom, a request is made.
type Options struct {
	// Dir is where the request is made; empty means the working directory.
	Dir string
	// Namespace overrides the setting of that name.
	Namespace string
	Access    Access
	// Agent marks a request from an agent's client, which may have started us
	// in a folder that is no project at all.
	Agent bool
	// ByTool marks a request that a model makes by calling a tool.
	ByTool bool
}

// Workspace is the store as one request sees it. It is cheap to open, reads
// its settings afresh, and is not safe for concurrent use.
type Workspace struct {
	// Home is the data directory, and Data the namespace's part of it.
	Home, Data string
	// Dir is the absolute directory where the request is made.
	Dir      string
	Project  Project
	Settings *settings.Loaded
	Access   Access

	gateway *Gateway
	agent   bool
	byTool  bool
	// repoRefusal is why the repo's memories may be neither read nor written.
	repoRefusal   error
	redactor      *redact.Redactor
	warnings      []memex.Problem
	snapshots     map[memex.Scope]*index.Snapshot
	opened        []*index.Snapshot
	confirmations map[memex.Scope]confirmations
	trust         trustCache
	stale         staleCache
}

// Open returns the Workspace for one request. The caller closes it.
func (g *Gateway) Open(opts Options) (*Workspace, error) {
	home, err := dataDir()
	if err != nil {
		return nil, err
	}
	dir, err := absoluteDir(opts.Dir)
	if err != nil {
		return nil, err
	}
	w := &Workspace{
		Home: home, Data: home, Dir: dir, Project: projectAt(dir), Access: opts.Access,
		gateway: g, agent: opts.Agent, byTool: opts.ByTool,
		snapshots: map[memex.Scope]*index.Snapshot{}, confirmations: map[memex.Scope]confirmations{},
	}
	w.Access.Scope = cmp.Or(w.Access.Scope, memex.Both)
	if err := w.loadSettings(opts.Namespace); err != nil {
		return nil, err
	}
	w.repoRefusal = w.Project.refuseLinks(w.Settings.MemoryDir)
	return w, nil
}

func (w *Workspace) loadSettings(namespace string) (err error) {
	files := settings.Files{User: filepath.Join(w.Home, "config.yaml")}
	if w.Project.InRepo && w.Project.refuseLinks(filepath.Dir(settings.RepoFile)) == nil {
		files.Repo = filepath.Join(w.Project.Root, filepath.FromSlash(settings.RepoFile))
	}
	if w.Settings, err = settings.Load(files); err != nil {
		return err
	}
	w.Report(w.Settings.Problems...)
	if namespace != "" {
		if w.Settings.Namespace, err = settings.ParseNamespace(namespace); err != nil {
			return err
		}
	}
	if w.Settings.Namespace != settings.DefaultNamespace {
		w.Data = filepath.Join(w.Home, "namespaces", w.Settings.Namespace)
	}
	return nil
}

// Close releases the snapshots that w handed out.
func (w *Workspace) Close() {
	for _, snapshot := range w.opened {
		snapshot.Close()
	}
	w.opened = nil
	w.Refresh()
}

// Now is the clock of every operation.
func (w *Workspace) Now() time.Time { return time.Now() }

// Warn notes something that the user should know, but that stops nothing.
func (w *Workspace) Warn(hint, format string, args ...any) {
	w.Report(memex.Problem{Severity: memex.SeverityWarning, Message: fmt.Sprintf(format, args...), Hint: hint})
}

// Report is Warn for problems with files.
func (w *Workspace) Report(problems ...memex.Problem) {
	known := w.warnings
	for _, p := range problems {
		if !slices.Contains(known, p) {
			w.warnings = append(w.warnings, p)
		}
	}
}

// Warnings returns what the front end must show beside the result.
func (w *Workspace) Warnings() []memex.Problem { return w.warnings }

// Configure writes one setting; see settings.Set.
func (w *Workspace) Configure(ctx context.Context, key, value string, toRepo bool) (change settings.Change, err error) {
	err = w.Update(ctx, func(*Tx) error {
		change, err = settings.Set(w.Settings.Files, key, value, toRepo)
		return err
	})
	return change, err
}
