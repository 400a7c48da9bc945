// Package check finds what is wrong with a project's memory files, and what a
// reviewer should know about a change to them. It changes no memory.
package check

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Request says what to check beyond the files themselves.
type Request struct {
	Base   string     `help:"also say what a reviewer should know of the change since <REF>"`
	Strict bool       `help:"take each warning that calls for a repair as an error"`
	Format ops.Format `help:"<FORMAT>: text, github for annotations in Actions, or markdown for a job's summary" choices:"text github markdown" default:"text"`
}

var Op = ops.Op[Request, Report]{
	Run: Run, Command: "check", Aliases: []string{"audit"},
	Failed:  func(r Report) bool { return r.Count(memex.SeverityError) > 0 },
	Summary: "Find broken, secret, private and doubtful memories, and changes that break a guard",
	About:   "Exits with 2 if there is an error, and with 0 if there are only warnings.",
	Examples: []string{
		"open-memex check",
		"open-memex check --base origin/main --strict --format github",
		"open-memex check --base origin/main --format markdown",
	},
}

// Report is what Run found, ordered by file and line. The paths of the
// repository's files start at its top.
type Report struct {
	Problems []memex.Problem `json:"problems"`
	// Checked counts the repository's memory files.
	Checked int `json:"checked"`
	// Relevant are the ids of Bearing.
	Relevant []memex.ID `json:"relevant"`
	Bearing  []Bearing  `json:"-"`
}

// Count returns how many problems have that severity.
func (r Report) Count(severity memex.Severity) int {
	n := 0
	for _, p := range r.Problems {
		if p.Severity == severity {
			n++
		}
	}
	return n
}

// Run checks the repository's memories in full, and that the private ones can be read.
func Run(ctx context.Context, ws *store.Workspace, req Request) (Report, error) {
	redactor, err := ws.Redactor()
	if err != nil {
		return Report{}, err
	}
	if _, err := ws.Checkout(); req.Base == "" && memex.HasCode(err, memex.CodeNoProject) {
		ws.Warn(memex.Explain(err).Hint, "%s is not in a git repository, so only your private memories are checked", ws.Dir)
	} else if err != nil {
		return Report{}, err
	}
	files, problems, err := readRepo(ws, redactor)
	if err != nil {
		return Report{}, err
	}
	private, unreadable, err := readPrivate(ws)
	if err != nil {
		return Report{}, err
	}
	snapshot, err := index.Read(ws.Index(ws.Source(memex.InRepo)))
	if err != nil {
		return Report{}, err
	}
	defer snapshot.Close()

	view.Survey(ctx, ws, append(files.memories(), private...))

	// Notices call for a look, and no repair would end them, so they are never errors.
	var notices []memex.Problem
	var c change
	report := Report{Checked: len(files), Relevant: []memex.ID{}}
	if req.Base != "" {
		if c, err = readChange(ctx, ws, req.Base, files, private); err != nil {
			return Report{}, err
		}
		notices, report.Bearing = c.problems(files), c.bearing(ws, files)
	}
	for _, b := range report.Bearing {
		report.Relevant = append(report.Relevant, b.ID)
	}
	problems = slices.Concat(problems, unreadable, ws.Settings.Problems, unmerged(ctx, ws, files))
	problems = slices.Concat(problems, rivalSuccessors(files, ws.Now()), danglingLinks(files), caseTwins(files))
	problems = append(problems, slices.Concat(slices.Collect(maps.Values(c.broken))...)...)
	locations := locationsOf(private)
	for _, f := range files.valid() {
		problems = slices.Concat(problems, f.Warnings, deviceName(f), secrets(f, redactor), privateMemory(f, locations[f.ID]), hiddenText(f))
		notices = slices.Concat(notices, outdatedApproval(f), instructions(f))
		if f.Live(ws.Now()) {
			problems = append(problems, highDoubt(ws, f)...)
			notices = slices.Concat(notices, staleAnchors(ws, f, c.touched), movedScope(ws, f))
			notices = append(notices, nearDuplicate(f, snapshot.Similar(f.Content), ws.Now())...)
		}
	}
	if req.Strict {
		for i := range problems {
			problems[i].Severity = memex.SeverityError
		}
	}
	report.Problems = arrange(append(problems, notices...), ws.Project.Root)
	return report, nil
}

func locationsOf(files []memex.File) map[memex.ID]memex.Location {
	locations := map[memex.ID]memex.Location{}
	for _, f := range files {
		locations[f.ID] = f.Location
	}
	return locations
}

func arrange(problems []memex.Problem, root string) []memex.Problem {
	for i, p := range problems {
		if rel, ok := strings.CutPrefix(p.Path, root+string(filepath.Separator)); ok {
			problems[i].Path = filepath.ToSlash(rel)
		}
		problems[i].Line = max(p.Line, 1)
	}
	slices.SortFunc(problems, func(a, b memex.Problem) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line, cmp.Compare(a.Message, b.Message))
	})
	return view.List(slices.Compact(problems))
}
