package importexport

import (
	"context"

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
			switch _, err := tx.PutAny(a.at, a.Memory); {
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

func (run *importRun) skip(a arrival, doubt error) {
	run.result.Skipped++
	if doubt != nil {
		run.report(a.Problem(memex.SeverityWarning, doubt))
	}
}

func (run *importRun) preview(batch []arrival) {
	for _, a := range batch {
		m := a.Memory
		if _, err := memex.Encode(m); err != nil {
			run.refuse(a.Position, err)
			continue
		}
		run.count(a)
		run.result.Redacted = run.result.Redacted || a.masked != m.Content
		run.result.Memories = append(run.result.Memories, Preview{m.ID, a.at.Scope(), m.Type, a.masked, view.List(m.Tags)})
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
