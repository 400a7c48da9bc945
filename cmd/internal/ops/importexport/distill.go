package importexport

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/formats"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
)

// DefaultDistillLimit keeps the block small, since agents read it in every session.
const DefaultDistillLimit = 50

// maxPageBytes is far above what any agent would read.
const maxPageBytes = 16 << 20

// DistillRequest selects the memories of the block. The zero value writes the
// most important of every type to the repository's AGENTS.md.
type DistillRequest struct {
	Types  []string `help:"only memories of these <TYPES> (a,b)" choices:"$types" flag:"type"`
	Limit  int      `help:"the <N> most important" default:"50"`
	Path   string   `help:"update <FILE>; - prints the block" flag:"output o out" default:"the repository's AGENTS.md"`
	DryRun bool     `help:"write nothing, and fail if the file is out of date" flag:"check"`
}

var DistillOp = ops.Op[DistillRequest, Distilled]{
	Run: Distill, Effect: ops.MayWrite, Failed: func(r Distilled) bool { return r.Changed && r.DryRun }, Command: "distill-agents",
	Summary:  "Keep the team's reviewed memories in a block of AGENTS.md",
	About:    "For agents and people without open-memex. Only the lines between its two markers change.",
	Examples: []string{"open-memex distill-agents --type decision,constraint", "open-memex distill-agents -o CLAUDE.md --check"},
}

// Distilled is the outcome of Distill.
type Distilled struct {
	Path     string     `json:"path"`
	Memories []memex.ID `json:"memories"`
	// Omitted counts the reviewed memories past the limit.
	Omitted int `json:"omitted"`
	// Changed reports whether the file was out of date.
	Changed bool   `json:"changed"`
	Text    string `json:"text"`
	DryRun  bool   `json:"-"`
}

// Distill keeps a marked block of reviewed memories up to date, for agents and
// people who read AGENTS.md and have no open-memex.
func Distill(ctx context.Context, ws *store.Workspace, req DistillRequest) (Distilled, error) {
	memories, err := reviewed(ws, req.Types)
	if err != nil {
		return Distilled{}, err
	}
	if req.Limit < 0 {
		return Distilled{}, memex.Errorf(memex.CodeInvalid, "the limit cannot be negative").WithHint("leave it out for %d memories", DefaultDistillLimit)
	}
	var path string
	if req.Path != "-" {
		if path, err = resolve(ws, cmp.Or(req.Path, filepath.Join(ws.Project.Root, "AGENTS.md"))); err != nil {
			return Distilled{}, err
		}
		// What was imported from the file, and still stands there, needs no second copy in it.
		memories = slices.DeleteFunc(memories, passagesAt(ws, path).have)
	}
	kept := memories[:min(len(memories), cmp.Or(req.Limit, DefaultDistillLimit))]
	result := Distilled{Path: req.Path, Memories: rules.IDs(kept), Omitted: len(memories) - len(kept), Text: formats.Block(kept)}
	if req.Path == "-" {
		return result, nil
	}
	result.Path = display(ws, path)
	result.DryRun = req.DryRun
	if req.DryRun {
		err = result.splice(path, func(string, []byte) {})
	} else {
		err = ws.Update(ctx, memex.Project, func(tx *store.Tx) error { return result.splice(path, tx.WriteShared) })
	}
	return result, err
}

// reviewed returns the team's active, reviewed memories, in an order that is the
// same in every clone. A draft stays out even if approved: it was never submitted.
func reviewed(ws *store.Workspace, typedTypes []string) ([]memex.Memory, error) {
	types := make([]memex.Type, len(typedTypes))
	for i, typed := range typedTypes {
		var err error
		if types[i], err = memex.Choose("type", typed, memex.Types()); err != nil {
			return nil, err
		}
	}
	snapshot, err := ws.Snapshot(memex.Project)
	if err != nil {
		return nil, err
	}
	var memories []memex.Memory
	for e := range snapshot.Entries() {
		wanted := source.Of(e.Location).Tracked && e.Status == memex.Active && (len(types) == 0 || slices.Contains(types, e.Type))
		if !wanted || !e.Live(ws.Now()) || !view.State(ws, e).Reviewed() {
			continue
		}
		f, err := ws.Read(e)
		if err != nil {
			return nil, err
		}
		memories = append(memories, f.Memory)
	}
	slices.SortFunc(memories, func(a, b memex.Memory) int {
		return cmp.Or(cmp.Compare(b.Importance, a.Importance), b.CreatedAt.Compare(a.CreatedAt), cmp.Compare(a.ID, b.ID))
	})
	return memories, nil
}

func (result *Distilled) splice(path string, write func(path string, data []byte)) error {
	page, _, err := memex.ReadRegular(path, maxPageBytes)
	var updated []byte
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		updated, err = formats.Splice(page, result.Text)
	}
	if err != nil {
		p := memex.ProblemOf(result.Path, err)
		return memex.Errorf(memex.Explain(err).Code, "%s", p).WithHint("%s", p.Hint)
	}
	// An empty block is worth writing only over an old one.
	appended := len(updated) > len(page) && bytes.HasPrefix(updated, page)
	result.Changed = !bytes.Equal(updated, page) && (len(result.Memories) > 0 || !appended)
	if result.Changed {
		write(path, updated)
	}
	return nil
}
