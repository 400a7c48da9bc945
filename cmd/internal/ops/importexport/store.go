package importexport

import (
	"context"
	"os"
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// store writes one batch under one lock.
func (run *importRun) store(ctx context.Context, batch []arrival) error {
	if run.req.DryRun {
		run.preview(batch)
		return nil
	}
	if len(batch) == 0 {
		return nil
	}
	return run.ws.Update(ctx, func(tx *store.Tx) error {
		defer func() { run.result.Redacted = run.result.Redacted || tx.Redacted }()
		for _, at := range []memex.Location{memex.InPersonal, memex.InOutbox} {
			if err := run.put(tx, at, run.stillMissing(batch, at)); err != nil {
				return err
			}
		}
		return nil
	})
}

// stillMissing returns the arrivals for one place, but for those that another
// process has written since the import began.
func (run *importRun) stillMissing(batch []arrival, at memex.Location) []arrival {
	var missing []arrival
	dir := run.ws.Place(at)
	for _, a := range batch {
		if a.at != at {
			continue
		}
		if _, err := os.Lstat(filepath.Join(dir.Path, string(a.Memory.ID)+".yaml")); err != nil {
			missing = append(missing, a)
			continue
		}
		run.result.Skipped++
		if doubt := differs(dir, a); doubt != nil {
			run.report(a.Problem(memex.SeverityWarning, doubt))
		}
	}
	return missing
}

// put writes arrivals. A memory that proves invalid only as a file, such as one
// that is too large, fails them all, and is then found by halving.
func (run *importRun) put(tx *store.Tx, at memex.Location, arrivals []arrival) error {
	if len(arrivals) == 0 {
		return nil
	}
	memories := make([]memex.Memory, len(arrivals))
	for i, a := range arrivals {
		memories[i] = a.Memory
	}
	switch _, err := tx.PutAll(at, memories); {
	case err == nil:
		for _, a := range arrivals {
			run.count(a)
		}
		return nil
	case !memex.HasCode(err, memex.CodeInvalid) && !memex.HasCode(err, memex.CodeLimit):
		return err
	case len(arrivals) == 1:
		run.refuse(arrivals[0].Position, err)
		return nil
	}
	half := len(arrivals) / 2
	if err := run.put(tx, at, arrivals[:half]); err != nil {
		return err
	}
	return run.put(tx, at, arrivals[half:])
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
		run.result.Memories = append(run.result.Memories, Preview{m.ID, a.at.Scope(), m.Type, a.masked, store.List(m.Tags)})
	}
}

func (run *importRun) count(a arrival) {
	run.result.Imported++
	if a.at == memex.InPersonal {
		run.result.Personal++
	} else if a.Scope == memex.Personal {
		run.exposed++
	}
	if a.unreviewed {
		run.result.Unreviewed++
	}
}
