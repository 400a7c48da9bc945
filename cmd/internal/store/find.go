package store

import (
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/memex"
)

// Find returns the memory that ref names: an id, or a unique prefix or suffix
// of one. It sees only the sources that the request may see.
func (w *Workspace) Find(ref string) (memex.File, error) {
	sources, err := w.Sources(memex.Both)
	if err != nil {
		return memex.File{}, err
	}
	f, err := w.findIn(ref, sources)
	if memex.HasCode(err, memex.CodeNotFound) {
		if copied, copyErr := w.FindAnywhere(ref); copyErr == nil {
			err = ErrElsewhere(memex.CodeNotFound, copied.ID)
		}
	}
	return f, err
}

// FindAnywhere is Find that also takes the private copy of a memory that was
// submitted on another branch.
func (w *Workspace) FindAnywhere(ref string) (memex.File, error) {
	sources, err := w.AllSources()
	if err != nil {
		return memex.File{}, err
	}
	return w.findIn(ref, sources)
}

// ErrElsewhere refuses to change a memory of which this checkout has only the private copy.
func ErrElsewhere(code memex.Code, id memex.ID) error {
	return memex.Errorf(code, "%s was submitted on another branch", id).
		WithHint("switch to that branch, or bring it here with `open-memex submit %s`", id)
}

func (w *Workspace) findIn(ref string, sources []Source) (memex.File, error) {
	id, err := memex.ParseID(strings.TrimSpace(ref))
	if err != nil {
		return memex.File{}, err
	}
	f, err := readFirst(id, sources)
	if memex.HasCode(err, memex.CodeNotFound) {
		if id, err = complete(id, sources); err == nil {
			f, err = readFirst(id, sources)
		}
	}
	w.Report(f.Warnings...)
	return f, err
}

func readFirst(id memex.ID, sources []Source) (memex.File, error) {
	for _, s := range sources {
		if f, err := s.Read(id); !memex.HasCode(err, memex.CodeNotFound) {
			return f, err
		}
	}
	return memex.File{}, rules.NoSuchID(id)
}

func complete(short memex.ID, sources []Source) (memex.ID, error) {
	var all []memex.ID
	for _, s := range sources {
		ids, err := s.IDs()
		if err != nil {
			return "", err
		}
		all = append(all, ids...)
	}
	return rules.CompleteID(string(short), all)
}
