package importexport

import (
	"context"
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
)

// store writes one batch, whole or not at all.
func (run *importRun) store(ctx context.Context, batch []arrival) error {
	if run.req.DryRun {
		run.preview(batch)
		return nil
	}
	if len(batch) == 0 {
		return nil
	}
	var written []arrival
	err := run.ws.Update(ctx, run.ws.Access.Scope, func(tx *store.Tx) error {
		for _, a := range batch {
			if s := tx.Source(a.at); s.Has(a.Memory.ID) { // from another process, since the import began
				run.skip(a, differs(s, a))
				continue
			}
			switch _, err := put(tx, a); {
			case err == nil:
				written = append(written, a)
			case memex.HasCode(err, memex.CodeInvalid), memex.HasCode(err, memex.CodeLimit):
				run.refuse(a.Position, err)
			default:
				return err
			}
		}
		run.result.Redacted = run.result.Redacted || tx.Redacted()
		return nil
	})
	if err != nil {
		return err
	}
	for _, a := range written {
		run.count(a)
	}
	return nil
}

// put writes an arrival, and notes its page where imported_from cannot tell it:
// outside the work tree, or for a personal memory, which every project sees.
func put(tx *store.Tx, a arrival) (memex.File, error) {
	f, err := tx.PutAny(a.at, a.Memory)
	if err == nil && a.Quotes != "" && filepath.IsAbs(a.Path) && (f.ImportedFrom == "" || source.Of(a.at).Personal) {
		tx.Notes(a.at.Scope()).Imports().SetPage(f.ID, a.Path)
	}
	return f, err
}

func (run *importRun) skip(a arrival, doubt error) {
	run.result.Skipped++
	if doubt != nil {
		run.report(a.Problem(memex.SeverityWarning, doubt))
	}
}

func (run *importRun) preview(batch []arrival) {
	for _, a := range batch {
		m, _, err := run.ws.Masked(a.Memory) // a heading, and so a tag, may hold a secret too
		if err == nil {
			_, err = memex.Encode(m)
		}
		if err != nil {
			run.refuse(a.Position, err)
			continue
		}
		run.count(a)
		run.result.Redacted = run.result.Redacted || a.masked != a.Memory.Content
		run.result.Memories = append(run.result.Memories, Preview{
			ID: m.ID, Scope: a.at.Scope(), Type: m.Type, Content: a.masked, Tags: view.List(m.Tags),
			Status: m.Status, AppliesTo: m.AppliesTo, ImportedFrom: m.ImportedFrom, Line: a.Line,
		})
	}
}

func (run *importRun) count(a arrival) {
	run.result.Imported++
	if source.Of(a.at).Personal {
		run.result.Personal++
	} else if a.Scope == memex.Personal {
		run.exposed++
	}
	if a.unreviewed {
		run.result.Unreviewed++
	}
}
