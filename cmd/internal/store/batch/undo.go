package batch

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// Log is the way back from a batch. Whoever writes or plays it holds its Locks.
type Log struct {
	Path string `json:"-"`
	// Step is as in durable.Apply.
	Step  func() error `json:"-"`
	Locks []string     `json:"locks"`
	Files []Original   `json:"files"`
}

// Original is a file as it was before a change.
type Original struct {
	Path    string         `json:"path"`
	Existed bool           `json:"existed"`
	Data    []byte         `json:"data,omitempty"`
	Access  durable.Access `json:"access,omitempty"`
	// ModTime is the date of a memory whose file gives none.
	ModTime time.Time `json:"mod_time,omitzero"`
	// Became is a hash of what the change writes. It is empty for a removal.
	Became string `json:"became"`
}

// Before reads what c would replace.
func Before(c durable.Change) (Original, error) {
	o := Original{Path: c.Path}
	if !c.Remove {
		o.Became = memex.ContentHash(string(c.Data))
	}
	data, info, err := memex.ReadRegular(c.Path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return o, nil
	}
	if err != nil {
		return o, fmt.Errorf("cannot replace %s: %w", c.Path, err)
	}
	o.Existed, o.Data = true, data
	o.Access, o.ModTime = durable.Access(info.Mode().Perm()), info.ModTime()
	return o, nil
}

// Changed reports whether the file is as the change left it. One that a person
// or git has written since is not ours to put back.
func (o Original) Changed() bool {
	data, _, err := memex.ReadRegular(o.Path, maxBytes)
	if o.Became == "" {
		return errors.Is(err, fs.ErrNotExist)
	}
	return err == nil && memex.ContentHash(string(data)) == o.Became
}

// Restore adds the change that brings o back.
func (b *Batch) Restore(o Original) {
	b.add(durable.Change{Path: o.Path, Data: o.Data, Access: o.Access, Remove: !o.Existed})
}

// ReadLog returns the log at path. The error is fs.ErrNotExist if there is none.
func ReadLog(path string, step func() error) (Log, error) {
	log := Log{Path: path, Step: step}
	data, err := os.ReadFile(path)
	if err != nil {
		return log, err
	}
	if err := json.Unmarshal(data, &log); err != nil {
		return log, memex.Errorf(memex.CodeUnreadable, "%s, the record of an unfinished change, is damaged: %w", path, err).
			WithHint("delete it, then run `open-memex check`")
	}
	return log, nil
}

// Undo puts the files back, and deletes the log. After a failure it can be called again.
func (l Log) Undo() error {
	var back Batch
	dirs := map[string]bool{}
	for _, o := range slices.Backward(l.Files) {
		dirs[filepath.Dir(o.Path)] = true
		if o.Changed() {
			back.Restore(o)
		}
	}
	if err := durable.Apply(back.changes, l.Step); err != nil {
		return err
	}
	for _, o := range l.Files {
		if _, restored := back.Planned(o.Path); restored && o.Existed {
			_ = os.Chtimes(o.Path, o.ModTime, o.ModTime) // the content is what counts
		}
	}
	for dir := range dirs {
		_ = durable.Sweep(dir) // what this leaves is never read
	}
	return l.remove()
}

func (l Log) save() error {
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	return durable.Apply([]durable.Change{{Path: l.Path, Data: data, Access: durable.Private}}, l.Step)
}

func (l Log) remove() error {
	return durable.Apply([]durable.Change{{Path: l.Path, Remove: true}}, l.Step)
}
