package setup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/clients"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/conflicts"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Status is how a check came out.
type Status string

// The statuses. Only an error makes a Diagnosis fail.
const (
	StatusOK      Status = "ok"
	StatusWarning Status = "warning"
	StatusError   Status = "error"
)

// Check is one finding, with the repair if it needs one.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	Repair string `json:"repair"`
}

// Diagnosis is all that Doctor found.
type Diagnosis struct {
	OK     bool    `json:"ok"`
	Checks []Check `json:"checks"`
}

func (d *Diagnosis) add(name string, status Status, repair, format string, args ...any) {
	d.Checks = append(d.Checks, Check{name, status, fmt.Sprintf(format, args...), repair})
	d.OK = d.OK && status != StatusError
}

func (d *Diagnosis) fine(name, format string, args ...any) {
	d.add(name, StatusOK, "", format, args...)
}

func (d *Diagnosis) problem(name string, p memex.Problem) {
	d.add(name, Status(p.Severity), p.Hint, "%s", p)
}

var DoctorOp = ops.Op[ops.None, Diagnosis]{
	Run: Doctor, Failed: func(d Diagnosis) bool { return !d.OK }, Command: "doctor",
	Summary: "Check the store, git, the forge and each client, and name the repairs",
	About:   "It starts the MCP server as each client would. An error exits with 2; a warning does not.",
}

// Doctor tries the store, the index, git, the forge and each client's server.
func Doctor(ctx context.Context, ws *store.Workspace, _ ops.None) (Diagnosis, error) {
	site, err := siteOf(ws, false, "")
	if err != nil {
		return Diagnosis{}, err
	}
	d := Diagnosis{OK: true}
	if site.Program.OnPath {
		d.fine("program", "%s", site.Program.Path)
	} else {
		d.add("program", StatusWarning, pathRepair(site), "`open-memex` on PATH is not %s", site.Program.Path)
	}
	d.store(ws)
	d.index(ws)
	d.model(ws)
	if d.git(ctx, ws, site) {
		d.team(ctx, ws)
	}
	d.clients(ctx, site)
	return d, nil
}

func (d *Diagnosis) store(ws *store.Workspace) {
	for _, p := range ws.Settings.Problems {
		d.problem("settings", p)
	}
	for _, p := range ws.HomeProblems() {
		d.problem("store", p)
	}
	for _, p := range ws.StrayDrafts() {
		d.problem("drafts", p)
	}
	if !ws.Settings.Enabled {
		d.add("settings", StatusWarning, "`open-memex config` shows where enabled is set", "memory is switched off here")
	}
	for _, dir := range []string{ws.Paths.Home, ws.Source(memex.InPersonal).Path, ws.Source(memex.InOutbox).Path} {
		if err := tryWriting(dir); err != nil {
			d.add("store", StatusError, "make it a directory that you may write to, or set OPEN_MEMEX_HOME", "cannot write in %s: %v", dir, err)
			return
		}
	}
	d.fine("store", "%s is writable", ws.Paths.Data)
}

// tryWriting tries dir or, until that exists, the folder in which it would be made.
func tryWriting(dir string) error {
	file, err := os.CreateTemp(dir, ".doctor-")
	if errors.Is(err, fs.ErrNotExist) && filepath.Dir(dir) != dir {
		return tryWriting(filepath.Dir(dir))
	}
	if err != nil {
		return errors.Unwrap(err) // without the temporary name
	}
	return errors.Join(file.Close(), os.Remove(file.Name())) //nolint:forbidigo // the probe's own file
}

func (d *Diagnosis) index(ws *store.Workspace) {
	snapshot, err := ws.Snapshot(memex.Both)
	if err != nil {
		d.add("index", StatusError, "repair the store, then run `open-memex reindex`", "%v", err)
		return
	}
	if problems := snapshot.Problems(); len(problems) > 0 {
		first := problems[0]
		for _, p := range problems {
			if p.Severity == memex.SeverityError && first.Severity != memex.SeverityError {
				first = p
			}
		}
		if len(problems) > 1 {
			first.Message += fmt.Sprintf(" (and %d more)", len(problems)-1)
		}
		d.problem("memories", first)
	}
	count := 0
	for range snapshot.Entries() {
		count++
	}
	for _, scope := range []memex.Scope{memex.Personal, memex.Project} {
		if dir := ws.Paths.Of(store.IndexArea, scope); tryWriting(dir) != nil {
			d.add("index", StatusWarning, "make it writable or delete it, then run `open-memex reindex`", "%s cannot be written, so every search reads every file", dir)
			return
		}
	}
	d.fine("index", "up to date; memories: %d", count)
}

func (d *Diagnosis) model(ws *store.Workspace) {
	switch m, err := ws.InstalledModel(); {
	case err != nil:
		d.add("model", StatusWarning, "open-memex model install", "searches go by words alone: %v", err)
	case m == nil || !ws.Settings.Model:
		d.fine("model", "none in use, so searches go by words")
	default:
		d.fine("model", "%s", m.Name)
	}
}

// git reports whether there is a repository to ask the forge about.
func (d *Diagnosis) git(ctx context.Context, ws *store.Workspace, site clients.Site) bool {
	if _, err := exec.LookPath("git"); err != nil {
		d.add("git", StatusWarning, "install git", "git is not on PATH, so memories cannot be shared")
		return false
	}
	if _, err := ws.Checkout(); err != nil {
		problem := memex.ProblemOf("", err)
		if !ws.Project.InRepo {
			problem.Severity = memex.SeverityWarning
		}
		d.problem("git", problem)
		return false
	}
	switch user, err := gitsync.Open(site.Root).UserName(ctx); {
	case err != nil:
		d.add("git", StatusError, "`git status` shows what git objects to", "%v", err)
		return false
	case user == "":
		d.add("git", StatusWarning, `git config --global user.name "Your Name"`, "git has no user.name to record in reviews")
	default:
		d.fine("git", "%s, as %s", site.Root, user)
	}
	switch missing, err := conflicts.InstallDriver(ctx, ws, driverRequest(site, true)); {
	case err != nil:
		d.problem("merge driver", memex.ProblemOf("", err))
	case len(missing) > 0:
		d.add("merge driver", StatusWarning, "open-memex init --git", "not set up, so memory files merge as plain text")
	default:
		d.fine("merge driver", "set up")
	}
	return true
}
