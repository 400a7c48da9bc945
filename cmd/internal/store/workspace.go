package store

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store/notes"
	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/cmd/internal/store/trust"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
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
	// Dir is the absolute directory where the request is made.
	Dir      string
	Paths    Paths
	Project  Project
	Settings *settings.Loaded
	Access   Access
	// Agent and ByTool are those of the Options.
	Agent, ByTool bool
	// Now and Getenv are the clock and the environment of every operation.
	Now    func() time.Time
	Getenv func(string) string

	store *Store
	// request ends the git commands that a read may come to need.
	request      context.Context
	warnings     *[]memex.Problem
	homeProblems []memex.Problem
	// importedFrom has the file of each imported memory that this request has erased.
	importedFrom map[memex.ID]string
	// tx is set during an Update.
	tx *Tx

	// These are loaded on first use.
	redactor  *redact.Redactor
	snapshots map[memex.Scope]*index.Snapshot
	opened    []*index.Snapshot
	mapped    []func()
	notes     map[memex.Scope]*notes.Notes
	trusted   *trust.Texts
	waits     map[memex.ID]Wait
	settled   bool
	code      *anchor.Tree
	moves     *pathSearch
	past      *past
}

// Workspace opens one request's view, after settling what a killed writer left
// unfinished. The caller closes it.
func (s *Store) Workspace(ctx context.Context, opts Options) (*Workspace, error) {
	w, err := s.workspace(ctx, opts)
	if err == nil && s.config.Server && exists(w.Paths.ModelPath()) {
		s.embedWhenIdle(opts)
	}
	return w, err
}

func (s *Store) workspace(ctx context.Context, opts Options) (*Workspace, error) {
	given, err := s.config.dataDir()
	if err != nil {
		return nil, err
	}
	home, err := filepath.Abs(given)
	if err != nil {
		return nil, err
	}
	dir, err := absoluteDir(opts.Dir)
	if err != nil {
		return nil, err
	}
	w := &Workspace{
		Dir: dir, Project: projectAt(dir), Access: Access{Scope: memex.Both}, Now: s.config.Now, Getenv: s.config.Getenv,
		store: s, request: ctx, warnings: new([]memex.Problem), importedFrom: map[memex.ID]string{},
	}
	w.Paths = Paths{UserHome: s.config.userHome(), Home: home, Data: home, key: w.Project.Key}
	if err := w.guardHome(given); err != nil {
		return nil, err
	}
	if err := w.loadSettings(opts.Namespace); err != nil {
		return nil, err
	}
	w.adoptFormerKey()
	w.Project.refusal = w.Project.refuseLinks(w.Settings.MemoryDir)
	w.Refresh()
	w.recover(ctx) // with the owner's access, whoever asks
	w.Access, w.Agent, w.ByTool = opts.Access, opts.Agent, opts.ByTool
	w.Access.Scope = cmp.Or(w.Access.Scope, memex.Both)
	if w.Access.SharedOnly {
		w.Paths.Data = filepath.Join(home, sharedOnlyFolder)
		w.Refresh()
	}
	return w, nil
}

func (w *Workspace) loadSettings(namespace string) (err error) {
	files := settings.Files{User: filepath.Join(w.Paths.Home, "config.yaml")}
	if w.Project.InRepo && w.Project.refuseLinks(filepath.Dir(settings.RepoFile)) == nil {
		files.Repo = filepath.Join(w.Project.Root, filepath.FromSlash(settings.RepoFile))
	}
	if w.Settings, err = settings.Load(files, w.Getenv); err != nil {
		return err
	}
	w.Report(w.Settings.Problems...)
	if namespace != "" {
		if w.Settings.Namespace, err = settings.ParseNamespace(namespace); err != nil {
			return err
		}
	}
	if w.Settings.Namespace != settings.DefaultNamespace {
		w.Paths.Data = filepath.Join(w.Paths.Home, namespacesFolder, w.Settings.Namespace)
	}
	return nil
}

// InProject returns w as it would be in another project, of which it knows no work tree.
func (w *Workspace) InProject(key gitsync.ProjectKey) *Workspace {
	if key == w.Project.Key {
		return w
	}
	other := *w
	other.Project = Project{Key: key, Root: w.Dir}
	other.Paths.key = key
	other.Refresh()
	return &other
}

// Abs returns the absolute form of a path that was typed in the request.
func (w *Workspace) Abs(typed string) string {
	if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	return filepath.Join(w.Dir, typed)
}

// Refresh makes the next read look at the files again, for an operation that
// had git change them.
func (w *Workspace) Refresh() {
	w.snapshots = map[memex.Scope]*index.Snapshot{}
	w.notes = map[memex.Scope]*notes.Notes{}
	w.waits = nil
}

// Close releases the snapshots and tables that w handed out.
func (w *Workspace) Close() {
	for _, snapshot := range w.opened {
		snapshot.Close()
	}
	for _, release := range w.mapped {
		release()
	}
	w.opened, w.mapped = nil, nil
	if w.moves != nil {
		w.moves.Save()
	}
	w.Refresh()
}

// Warn notes something that the user should know, but that stops nothing.
func (w *Workspace) Warn(hint, format string, args ...any) {
	w.Report(memex.Problem{Severity: memex.SeverityWarning, Message: fmt.Sprintf(format, args...), Hint: hint})
}

// Report is Warn for problems with files.
func (w *Workspace) Report(problems ...memex.Problem) {
	known := *w.warnings
	for _, p := range problems {
		if !slices.Contains(known, p) {
			*w.warnings = append(*w.warnings, p)
		}
	}
}

// Warnings returns what the front end must show beside the result.
func (w *Workspace) Warnings() []memex.Problem { return *w.warnings }
