package store

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// minShortID is the shortest prefix or suffix that may stand for an id.
const minShortID = 6

// Find returns the memory that ref names: an id, or a unique prefix or suffix
// of one. It sees only the places that the request may see.
func (w *Workspace) Find(ref string) (memex.File, error) {
	places, err := w.Places(memex.Both)
	if err != nil {
		return memex.File{}, err
	}
	f, err := w.findIn(ref, places...)
	if memex.HasCode(err, memex.CodeNotFound) && w.Access.Scope.Covers(memex.InOutbox) {
		if copied, copyErr := w.findIn(ref, w.Submitted()); copyErr == nil {
			err = ErrElsewhere(memex.CodeNotFound, copied.ID)
		}
	}
	return f, err
}

// ErrElsewhere refuses to change a memory of which this checkout has only the private copy.
func ErrElsewhere(code memex.Code, id memex.ID) error {
	return memex.Errorf(code, "%s was submitted on another branch", id).
		WithHint("switch to that branch, or bring it here with `open-memex submit %s`", id)
}

// FindAnywhere is Find that also takes the private copy of a memory that was
// submitted on another branch.
func (w *Workspace) FindAnywhere(ref string) (memex.File, error) {
	places, err := w.Places(memex.Both)
	if err != nil {
		return memex.File{}, err
	}
	if w.Access.Scope.Covers(memex.InOutbox) {
		places = append(places, w.Submitted())
	}
	return w.findIn(ref, places...)
}

// Elsewhere reports whether f is such a private copy.
func (w *Workspace) Elsewhere(f memex.File) bool {
	return f.Location == memex.InOutbox && filepath.Dir(f.Path) == w.Submitted().Path
}

// findIn is Find in the given directories, of which the first wins.
func (w *Workspace) findIn(ref string, dirs ...memex.Dir) (memex.File, error) {
	id, err := memex.ParseID(strings.TrimSpace(ref))
	if err != nil {
		return memex.File{}, err
	}
	f, err := readFirst(id, dirs)
	if memex.HasCode(err, memex.CodeNotFound) {
		if id, err = completeIn(id, dirs); err == nil {
			f, err = readFirst(id, dirs)
		}
	}
	w.Report(f.Warnings...)
	return f, err
}

func readFirst(id memex.ID, dirs []memex.Dir) (memex.File, error) {
	for _, dir := range dirs {
		if f, err := dir.Read(id); !memex.HasCode(err, memex.CodeNotFound) {
			return f, err
		}
	}
	return memex.File{}, errNoSuchID(id)
}

func errNoSuchID(id memex.ID) error {
	return memex.Errorf(memex.CodeNotFound, "no memory has the id %s", id).
		WithHint("`open-memex list --scope both --include all` shows the ids; a short id needs %d characters or more", minShortID)
}

func completeIn(short memex.ID, dirs []memex.Dir) (memex.ID, error) {
	var ids []memex.ID
	for _, dir := range dirs {
		names, err := dir.Names()
		if err != nil {
			return "", err
		}
		for _, name := range names {
			stem, _ := memex.Stem(name)
			ids = append(ids, memex.ID(stem))
		}
	}
	return CompleteID(string(short), ids)
}

// CompleteID returns the one of ids that ref names, whole or shortened. A
// shortened id may be in any letter case, as a ULID may.
func CompleteID(ref string, ids []memex.ID) (memex.ID, error) {
	short, err := memex.ParseID(strings.TrimSpace(ref))
	if err != nil || slices.Contains(ids, short) {
		return short, err
	}
	var matches []memex.ID
	for _, id := range ids {
		n := len(short)
		if n >= minShortID && n <= len(id) && (strings.EqualFold(string(id[:n]), string(short)) || strings.EqualFold(string(id[len(id)-n:]), string(short))) {
			matches = append(matches, id)
		}
	}
	slices.Sort(matches)
	switch matches = slices.Compact(matches); len(matches) {
	case 0:
		return "", errNoSuchID(short)
	case 1:
		return matches[0], nil
	}
	return "", memex.Errorf(memex.CodeAmbiguous, "%s fits %d memories", short, len(matches)).
		WithHint("give more of the id, such as %s or %s", matches[0], matches[1])
}

// Read returns the memory behind an entry of a snapshot.
func (w *Workspace) Read(e index.Entry) (memex.File, error) {
	return w.Place(e.Location).ReadFile(e.Name)
}
