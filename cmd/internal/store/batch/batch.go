// Package batch changes several files whole or not at all.
//
// Changes gather in memory. Apply first saves what they will replace in an undo
// log, then makes them, and then deletes the log. So a log that is found later
// belongs to a batch that did not finish, and is played back.
package batch

import (
	"github.com/open-memex/open-memex/internal/osfile"
	"github.com/open-memex/open-memex/memex/durable"
)

// maxBytes bounds a file that a batch reads, and so holds in memory.
const maxBytes = 256 << 20

// Batch is changes that are not yet made. A nil Batch reads as an empty one.
type Batch struct {
	changes []durable.Change
	byPath  map[string]int
}

// Write will replace the file at path.
func (b *Batch) Write(path string, data []byte, access durable.Access) {
	b.add(durable.Change{Path: path, Data: data, Access: access})
}

// Remove will delete the file at path, if there is one.
func (b *Batch) Remove(path string) { b.add(durable.Change{Path: path, Remove: true}) }

func (b *Batch) add(c durable.Change) {
	if i, ok := b.byPath[c.Path]; ok {
		b.changes[i] = c
		return
	}
	if b.byPath == nil {
		b.byPath = map[string]int{}
	}
	b.byPath[c.Path] = len(b.changes)
	b.changes = append(b.changes, c)
}

// Planned returns the change to path, if there is one.
func (b *Batch) Planned(path string) (durable.Change, bool) {
	if b != nil {
		if i, ok := b.byPath[path]; ok {
			return b.changes[i], true
		}
	}
	return durable.Change{}, false
}

// Apply makes the changes, and then calls finish unless that is nil. If either
// fails, the files are put back.
func (b *Batch) Apply(log Log, finish func() error) (err error) {
	var changes []durable.Change
	if changes, log.Files, err = b.plan(); err != nil {
		return err
	}
	// One rename needs no log. Nor may a full disk keep one file from being erased.
	logged := len(changes) > 1 || finish != nil
	if logged {
		err = log.save()
	}
	if len(changes) <= 1 && osfile.DiskFull(err) {
		err = nil
	}
	if err == nil {
		err = durable.Apply(changes, log.Step)
	}
	if err == nil && finish != nil {
		err = finish()
	}
	if err == nil && logged {
		err = log.remove()
	}
	if err != nil {
		_ = log.Undo() // or else the next request does
	}
	return err
}

// plan returns the changes that have an effect, and what each replaces.
func (b *Batch) plan() (changes []durable.Change, originals []Original, err error) {
	for _, c := range b.changes {
		original, err := Before(c)
		if err != nil {
			return nil, nil, err
		}
		if original.Existed || !c.Remove {
			changes = append(changes, c)
			originals = append(originals, original)
		}
	}
	return changes, originals, nil
}
