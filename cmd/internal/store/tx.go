package store

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store/batch"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// Tx is the one write path. It exists only under a lock, so what is read through
// it is current. Its writes wait for the end of the Update; snapshots do not see them.
type Tx struct {
	*Workspace
	*work
}

// work is what the Tx values of one Update share.
type work struct {
	batch batch.Batch
	locks *locks
	// erased are the memories whose words must be found and removed elsewhere.
	erased []memex.File
	// outdated are the paths of indexes, vectors and tables that hold removed words.
	outdated []string
	// tracked are the paths in the work tree that change.
	tracked  []string
	redacted bool
	// byAgent is the request's ByTool, also for a Tx in another space.
	byAgent bool
}

// Redacted reports whether Clean or Put has masked anything.
func (tx *Tx) Redacted() bool { return tx.redacted }

// Clean returns m as Put would write it.
func (tx *Tx) Clean(m memex.Memory) (memex.Memory, error) {
	m, masked, err := tx.Masked(m)
	tx.redacted = tx.redacted || masked
	return m, err
}

// Put cleans m and writes it at a location. It refuses a fact slot.
func (tx *Tx) Put(at memex.Location, m memex.Memory) (memex.File, error) {
	if err := rules.RefuseSlot(m); err != nil {
		return memex.File{}, err
	}
	return tx.PutAny(at, m)
}

// PutAny is Put for the operations that keep the rules of fact slots, or move memories whole.
func (tx *Tx) PutAny(at memex.Location, m memex.Memory) (memex.File, error) {
	m, err := tx.Clean(m)
	if err != nil {
		return memex.File{}, err
	}
	s := tx.Source(at)
	f := memex.File{Memory: m, Location: at, Path: s.PathOf(m.ID), ModTime: tx.Now()}
	if !tx.Writable(at, m.ID) {
		return memex.File{}, ErrReadOnly(memex.CodeState, f)
	}
	if err := tx.admit(f); err != nil {
		return memex.File{}, err
	}
	if err := tx.guardPersonal(s, m); err != nil {
		return memex.File{}, err
	}
	// The private copy follows, or a rejected memory would still wait on other branches.
	if copies := tx.Source(source.Waiting); s.Tracked && copies.Has(m.ID) {
		tx.tracked = append(tx.tracked, copies.PathOf(m.ID))
		err = tx.write(copies, m)
	}
	return f, cmp.Or(err, tx.write(s, m))
}

func (tx *Tx) write(s Source, m memex.Memory) error {
	data, err := memex.Encode(m)
	if err != nil {
		return err
	}
	access := durable.Private
	if s.Shared {
		access = durable.Shared
	}
	tx.batch.Write(s.PathOf(m.ID), data, access)
	return nil
}

// Remove deletes f's file and nothing else, as when a memory moves. Erase forgets.
func (tx *Tx) Remove(f memex.File) error {
	if err := tx.admit(f); err != nil {
		return err
	}
	tx.batch.Remove(f.Path)
	if sync := tx.Paths.Sync(); source.Of(f.Location).Personal && sync.InUse() {
		tx.WriteFile(filepath.Join(sync.Forgotten, string(f.ID)), nil)
	}
	return nil
}

// WriteFile replaces a private file that is no memory.
func (tx *Tx) WriteFile(path string, data []byte) { tx.batch.Write(path, data, durable.Private) }

// WriteJSON is WriteFile for a value.
func (tx *Tx) WriteJSON(path string, value any) error {
	data, err := json.Marshal(value)
	tx.WriteFile(path, data)
	return err
}

// WriteShared replaces a file of the work tree that is no memory. It keeps its permissions.
func (tx *Tx) WriteShared(path string, data []byte) {
	access := durable.Shared
	if info, err := os.Stat(path); err == nil {
		access = durable.Access(info.Mode().Perm())
	}
	tx.batch.Write(path, data, access)
}

// RemoveFile deletes a file that is no memory, if there is one.
func (tx *Tx) RemoveFile(path string) { tx.batch.Remove(path) }

// InProject locks another project too, and returns tx as it would be there.
// The Update must cover the personal scope.
func (tx *Tx) InProject(key gitsync.ProjectKey) (*Tx, error) {
	return &Tx{tx.Workspace.InProject(key), tx.work}, tx.locks.take(string(key))
}

// mayChange reports why the request, or this Update, may not change a scope.
func (tx *Tx) mayChange(scope memex.Scope) error {
	if _, err := tx.Access.Narrow(scope); err != nil {
		return err
	}
	if !tx.locks.holds(tx.lockName(scope)) {
		return memex.Errorf(memex.CodeState, "this change did not lock the %s memories", scope).WithHint("run it again")
	}
	return nil
}

// admit decides whether the request may change f's file, and prepares its folder.
func (tx *Tx) admit(f memex.File) error {
	s := tx.Source(f.Location)
	if err := tx.mayChange(f.Location.Scope()); err != nil || s.Personal {
		return err
	}
	if s.Foreign {
		return ErrReadOnly(memex.CodeForbidden, f)
	}
	if tx.Access.SharedOnly && !s.Shared {
		return memex.Errorf(memex.CodeForbidden, "this token reaches only the repository's memories, and a new one is a private draft").
			WithHint("ask the owner for a token without --shared-only")
	}
	if tx.Agent {
		if err := tx.Project.refuseHomeless(tx.Paths.UserHome); err != nil {
			return err
		}
	}
	if tx.Project.InRepo {
		if err := tx.Project.tree.PinProjectKey(tx.Project.Key); err != nil {
			tx.Warn("drafts will not follow this clone if it moves or its remote changes", "cannot pin the project's key: %v", err)
		}
	}
	if !s.Tracked {
		return nil
	}
	tx.tracked = append(tx.tracked, f.Path)
	if tx.Project.refusal != nil || len(tx.tracked) > 1 {
		return tx.Project.refusal
	}
	return durable.Sweep(s.Path) // a killed writer's leftovers would show in git status
}
