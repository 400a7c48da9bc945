package importexport

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/formats"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// ExportRequest selects memories, live or not. The zero value is the project's.
type ExportRequest struct {
	Type   string   `help:"only memories of this <TYPE>" choices:"$types"`
	Tags   []string `help:"only memories with all these <TAGS> (a,b)" flag:"tag tags"`
	Scope  string   `choices:"$scopes" default:"project"`
	All    bool     `help:"also personal memories, and those submitted on other branches"`
	Format string   `choices:"jsonl tar" default:"by the file's name, or jsonl"`
	Path   string   `help:"write to <FILE>" flag:"output o out" default:"standard output"`
	Stdout io.Writer
}

var ExportOp = ops.Op[ExportRequest, Exported]{
	Run: Export, Command: "export",
	Summary:  "Write memories out with every field, as JSON Lines or an archive",
	About:    "Retired memories go too, so that links stay whole. Personal ones go only when asked for.",
	Examples: []string{"open-memex export --type decision | jq -r .content", "open-memex export --all -o ~/backup.tar.gz"},
}

// Exported is the outcome of Export.
type Exported struct {
	Exported int `json:"exported"`
	// Personal is the part of Exported that comes from the personal store.
	Personal int            `json:"personal"`
	Format   formats.Format `json:"format"`
	Path     string         `json:"path,omitempty"`
	// Memories are the lines of an export that its caller held back from Stdout.
	Memories []json.RawMessage `json:"memories,omitzero"`
}

// IsArchive reports whether the request asks for a binary format.
func (req ExportRequest) IsArchive() bool {
	format, _ := req.format()
	return format == formats.Tar
}

func (req ExportRequest) format() (formats.Format, error) {
	name := strings.ToLower(req.Path)
	if req.Format == "" && (filepath.Ext(strings.TrimSuffix(name, ".gz")) == ".tar" || filepath.Ext(name) == ".tgz") {
		return formats.Tar, nil
	}
	return memex.Choose("format", cmp.Or(req.Format, string(formats.JSONL)), []formats.Format{formats.JSONL, formats.Tar})
}

// Export writes the selected memories, oldest first. Retired ones go too, so
// that no link or succession is cut.
func Export(_ context.Context, ws *store.Workspace, req ExportRequest) (Exported, error) {
	fallback := memex.Project
	if req.All {
		fallback = memex.Both
	}
	scope, scopeErr := ws.Access.Select(req.Scope, fallback)
	filter, filterErr := view.Filter(ws, req.Type, req.Tags)
	format, formatErr := req.format()
	if err := cmp.Or(scopeErr, filterErr, formatErr); err != nil {
		return Exported{}, err
	}
	selected, err := selectFiles(ws, scope, filter, req.All)
	if err != nil {
		return Exported{}, err
	}
	result := Exported{Format: format}
	files := func(yield func(memex.File) bool) {
		for f := range selected {
			result.Exported++
			if source.Of(f.Location).Personal {
				result.Personal++
			}
			if !yield(f) {
				return
			}
		}
	}
	write := func(w io.Writer) error { return formats.WriteLines(w, files) }
	if format == formats.Tar {
		write = func(w io.Writer) error { return formats.WriteTar(w, files, ws.Now()) }
	}
	if ext := strings.ToLower(filepath.Ext(req.Path)); ext == ".gz" || format == formats.Tar && ext != ".tar" {
		write = gzipped(write)
	}
	if req.Path == "" || req.Path == "-" {
		err = write(req.Stdout)
	} else if result.Path, err = writeFile(ws, req.Path, write); err == nil {
		warnIfExposed(ws, result)
	}
	return result, err
}

// warnIfExposed speaks up where one `git add -A` would share personal memories.
func warnIfExposed(ws *store.Workspace, result Exported) {
	if result.Personal > 0 && ws.Project.InRepo && formats.Within(ws.Project.Root, ws.Abs(result.Path)) {
		ws.Warn("move it out of the repository, or see that git ignores it", "%s holds personal memories and lies in the work tree", result.Path)
	}
}

// selectFiles reads each file only when it is wanted, so a large store is never in memory.
func selectFiles(ws *store.Workspace, scope memex.Scope, filter rules.Filter, elsewhere bool) (iter.Seq[memex.File], error) {
	snapshot, err := ws.Snapshot(scope)
	if err != nil {
		return nil, err
	}
	var entries []index.Entry
	for e := range snapshot.Entries() {
		if filter.Match(e) && source.Of(e.Location).Writable {
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, rules.OldestFirst)
	var copies []memex.File
	if elsewhere && scope.Covers(memex.InOutbox) {
		var problems []memex.Problem
		copies, problems, err = ws.Source(source.Waiting).ReadAll()
		ws.Report(problems...)
	}
	return func(yield func(memex.File) bool) {
		for _, e := range entries {
			f, err := ws.Read(e)
			if err != nil {
				ws.Report(memex.ProblemOf(ws.Source(e.Location).PathOf(e.ID), err))
				continue
			}
			f.CreatedAt = rules.FirstTime(f.CreatedAt, memex.Timestamp(e.CreatedAt))
			if !yield(f) {
				return
			}
		}
		for _, f := range copies {
			f.Location = source.Of(f.Location).Name
			if _, here := snapshot.Entry(f.ID); !here && filter.Match(index.EntryOf(f)) && !yield(f) {
				return
			}
		}
	}, err
}

func gzipped(write func(io.Writer) error) func(io.Writer) error {
	return func(w io.Writer) error {
		packer := gzip.NewWriter(w)
		if err := write(packer); err != nil {
			return err
		}
		return packer.Close()
	}
}

// writeFile replaces the file only with a whole export, so a failure never spoils the last backup.
func writeFile(ws *store.Workspace, typed string, write func(io.Writer) error) (string, error) {
	path, err := resolve(ws, typed)
	if err != nil {
		return "", err
	}
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return "", memex.Errorf(memex.CodeInvalid, "%s is not an ordinary file", typed).WithHint("name a file, or leave -o out for standard output")
	}
	var data bytes.Buffer
	if err := write(&data); err != nil {
		return "", err
	}
	return display(ws, path), store.SaveAs(path, data.Bytes())
}
