// Package importexport moves memories in from files and other tools, and out again.
package importexport

import (
	"context"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/open-memex/open-memex/cmd/internal/formats"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/memex"
)

// ImportRequest names a source and says how its records come in.
type ImportRequest struct {
	// Path is a file, folder or archive, or "-" for Stdin. Without one, sources are looked for.
	Path       string `arg:"[PATH]"`
	Scope      string `help:"<SCOPE> of all of them: project or personal" choices:"project personal" default:"as the file says, or project"`
	DryRun     bool   `help:"show what would come in, and write nothing"`
	KeepReview bool   `help:"keep review states and approvers, for submit to carry in"`
	Project    string `help:"from a file with several projects, take <NAME>" default:"this one"`
	Yes        bool   `help:"without a path, take every file or folder that is found" flag:"yes y"`
	Update     bool   `help:"retire the memories that their file no longer says"`
	Restore    bool   `help:"also bring back what was forgotten"`

	Stdin io.Reader
	// Accept, if set, is asked about each source that is found.
	Accept func(Found) bool
	// AcceptUpdate, if set, is asked whether to act as if Update were given.
	AcceptUpdate func([]Outdated) bool
	// Progress, if set, is told how many records have been handled.
	Progress func(done, total int)
}

var ImportOp = ops.Op[ImportRequest, Imported]{
	Run: Import, Effect: ops.Writes, Command: "import",
	Failed: func(r Imported) bool { return r.Refused > 0 }, FailedAs: memex.CodeInvalid,
	Summary: "Bring in memories from an export, from notes or from another tool",
	About: "Reads JSON Lines, tar archives, agents' rule files such as AGENTS.md, decision records, folders of Markdown, and\n" +
		"the data of the TypeScript open-memex, the MCP memory server and engram. Without a path it looks for these.\n" +
		"They become private drafts. A second run adds only what is new, and names what has changed or gone.",
	Examples: []string{
		"open-memex import", "open-memex import CLAUDE.md --dry-run", "open-memex import CLAUDE.md --update",
		"open-memex import .ai/open-memex --keep-review",
	},
}

// Imported is the outcome of an import, or with DryRun what it would be.
type Imported struct {
	Imported int `json:"imported"`
	// Skipped counts the records that are here already, were forgotten, or are another project's.
	Skipped int `json:"skipped"`
	// Refused counts the bad records. Problems names each.
	Refused  int              `json:"refused"`
	Problems []memex.Problem  `json:"problems"`
	Formats  []formats.Format `json:"formats"`
	// Personal is the part of Imported that went to the personal store.
	Personal int `json:"personal"`
	// Unreviewed is the part of Imported whose review record was left behind.
	Unreviewed int  `json:"review_dropped"`
	Redacted   bool `json:"redacted"`
	DryRun     bool `json:"dry_run"`
	// Outdated are the memories of earlier imports that their files no longer say, and Updated whether they were retired.
	Outdated []Outdated `json:"outdated,omitempty"`
	Updated  bool       `json:"updated,omitempty"`
	// Memories is filled only by a dry run.
	Memories []Preview `json:"memories,omitempty"`
	// Sources are those that were found, if the request had no path.
	Sources []Found `json:"sources,omitzero"`
}

// Preview is a memory that an import would add.
type Preview struct {
	ID      memex.ID    `json:"id"`
	Scope   memex.Scope `json:"scope"`
	Type    memex.Type  `json:"type"`
	Content string      `json:"content"`
	Tags    []string    `json:"tags"`

	Status       memex.Status `json:"status"`
	AppliesTo    []string     `json:"applies_to,omitempty"`
	ImportedFrom string       `json:"imported_from,omitempty"`
	// Line is where it stands in its file.
	Line int `json:"line,omitempty"`
}

// Import adds a source's memories to the outbox and the personal store. Unless
// asked to update, it changes no memory that is here. It can be run again at any point.
func Import(ctx context.Context, ws *store.Workspace, req ImportRequest) (Imported, error) {
	run, err := newImport(ws, req, newEarlier(ws))
	if err != nil {
		return Imported{}, err
	}
	if req.Path == "" {
		err = run.discover(ctx)
	} else {
		err = run.takePath(ctx)
	}
	if err == nil {
		err = run.update(ctx)
	}
	if run.result.Imported > 0 && !req.DryRun {
		ws.Embed(ctx)
	}
	run.result.Problems = append(run.result.Problems, run.leftOut...)
	return run.result, err
}

func (run *importRun) takePath(ctx context.Context) error {
	source, err := openSource(run.ws, run.req)
	if err != nil {
		return err
	}
	if source.Len() == 0 {
		run.ws.Warn("if it comes from an export, check that the export worked", "%s holds no memories", run.req.Path)
	}
	if path, err := realPath(run.ws.Abs(run.req.Path)); err == nil {
		run.earlier.searched = path
	}
	return run.take(ctx, source, memex.Project)
}

func openSource(ws *store.Workspace, req ImportRequest) (*formats.Source, error) {
	switch {
	case req.Path == "-":
		return formats.Read("stdin", req.Stdin)
	case req.Path == "/dev/stdin" || strings.HasPrefix(req.Path, "/dev/fd/"): // the shell's <(…)
		pipe, err := os.Open(req.Path)
		if err != nil {
			return nil, err
		}
		defer pipe.Close()
		return formats.Read(req.Path, pipe)
	}
	path, err := resolve(ws, req.Path)
	if err != nil {
		return nil, err
	}
	return machine(ws).Open(path)
}

// importRun is one import, perhaps of several sources.
type importRun struct {
	ws  *store.Workspace
	req ImportRequest
	// forced is where every record goes, if the request says.
	forced  memex.Location
	known   *known
	earlier *earlier
	// decisions has the ids of the source's decision records, by folder and number.
	decisions map[[2]string]memex.ID
	// personal are the files whose records are personal unless they say otherwise.
	personal []string
	// foreign counts the records of other projects, by name.
	foreign map[string]int
	exposed int
	// forgotten and retired are the places in the source whose memories are so here.
	forgotten, retired []string
	// leftOut comes after the problems that may need action.
	leftOut []memex.Problem
	result  Imported
}

func newImport(ws *store.Workspace, req ImportRequest, e *earlier) (*importRun, error) {
	run := &importRun{ws: ws, req: req, earlier: e, personal: personalSources(ws), foreign: map[string]int{}}
	run.result = Imported{Problems: []memex.Problem{}, Formats: []formats.Format{}, DryRun: req.DryRun}
	scope, err := ws.Access.Select(req.Scope, memex.Both)
	if err == nil && scope != memex.Both {
		run.forced, err = ws.Access.Destination(string(scope), scope)
	}
	if err != nil {
		return nil, err
	}
	if _, err := ws.Redactor(); err != nil {
		return nil, err
	}
	run.known, err = newKnown(ws, e)
	return run, err
}

// batchSize bounds both the memory in use and how long other writers wait for the lock.
const batchSize = 1000

// take imports source. Records that name no scope get fallback.
func (run *importRun) take(ctx context.Context, source *formats.Source, fallback memex.Scope) error {
	run.addFormats(source.Formats)
	run.noteSource(source)
	run.numberDecisions(source, fallback)
	for next := 0; next < source.Len(); {
		var batch []arrival
		// Ids that differ only in case are one file on macOS and Windows. In
		// separate batches, the second finds the first there and is skipped.
		names := map[string]bool{}
		for ; next < source.Len() && len(batch) < batchSize; next++ {
			a, ok := run.prepare(ctx, source.Record(next), fallback)
			if !ok {
				continue
			}
			name := strings.ToLower(string(a.Memory.ID))
			if names[name] {
				break
			}
			names[name] = true
			batch = append(batch, a)
			run.known.add(a)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := run.store(ctx, batch); err != nil {
			return run.interrupted(err)
		}
		if run.req.Progress != nil {
			run.req.Progress(next, source.Len())
		}
	}
	run.summarize()
	return nil
}

// noteSource takes in what a source says beside its records.
func (run *importRun) noteSource(source *formats.Source) {
	for _, warning := range source.Warnings {
		run.report(warning)
	}
	for _, p := range source.LeftOut {
		p.Path = display(run.ws, p.Path)
		run.leftOut = append(run.leftOut, p)
	}
	for _, page := range source.Pages {
		run.earlier.read[page] = true
	}
}

func (run *importRun) interrupted(err error) error {
	if run.result.Imported == 0 {
		return err
	}
	cause := memex.Explain(err)
	return memex.Errorf(cause.Code, "the import stopped after %d memories: %w", run.result.Imported, err).
		WithHint("%s; the same command then adds the rest", cause.Hint)
}

func (run *importRun) addFormats(formats []formats.Format) {
	for _, format := range formats {
		if !slices.Contains(run.result.Formats, format) {
			run.result.Formats = append(run.result.Formats, format)
		}
	}
}

func (run *importRun) report(p memex.Problem) {
	p.Path = display(run.ws, p.Path)
	run.result.Problems = append(run.result.Problems, p)
}

func (run *importRun) refuse(at formats.Position, err error) {
	run.result.Refused++
	run.report(at.Problem(memex.SeverityError, err))
}

// summarize warns once of what would otherwise be said for each record.
func (run *importRun) summarize() {
	warn := func(err error) { run.report(formats.Position{}.Problem(memex.SeverityWarning, err)) }
	for _, name := range slices.Sorted(maps.Keys(run.foreign)) {
		warn(memex.Errorf(memex.CodeInvalid, "left out %d of the project %q", run.foreign[name], name).
			WithHint("import in that project's repository, or take them here with --project %s", shellquote.Join(name)))
	}
	if run.exposed > 0 {
		warn(memex.Errorf(memex.CodeInvalid, "%d of the memories were personal, and --scope makes them the project's", run.exposed).
			WithHint("read `open-memex list` before `open-memex submit --all`"))
	}
	if len(run.forgotten) > 0 {
		warn(memex.Errorf(memex.CodeInvalid, "left out what was forgotten: %s", textutil.SomeOf(run.forgotten)).
			WithHint("--restore brings it back"))
	}
	if len(run.retired) > 0 {
		warn(memex.Errorf(memex.CodeInvalid, "retired here, but still in the file: %s", textutil.SomeOf(run.retired)).
			WithHint("if one holds again: open-memex status ID active"))
	}
	clear(run.foreign)
	run.exposed, run.forgotten, run.retired = 0, nil, nil
}
