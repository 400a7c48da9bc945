package store

import (
	"strings"
	"sync"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/memex"
)

// Find returns the memory that ref names: an id, or a unique prefix or suffix
// of one. With @REVISION after it, a memory that has changed since is refused.
// It sees only the sources that the request may see.
func (w *Workspace) Find(ref string) (memex.File, error) {
	sources, err := w.Sources(memex.Both)
	if err != nil {
		return memex.File{}, err
	}
	f, err := w.findIn(ref, sources)
	if memex.HasCode(err, memex.CodeNotFound) {
		switch other, otherErr := w.FindAnywhere(ref); {
		case otherErr != nil:
		case w.Writable(other.Location, other.ID):
			return other, nil
		default:
			err = ErrReadOnly(memex.CodeNotFound, other)
		}
	}
	return f, err
}

// FindAnywhere is Find that also takes the private copy of a memory that was
// submitted on another branch, and one that is followed.
func (w *Workspace) FindAnywhere(ref string) (memex.File, error) {
	sources, err := w.Searched(memex.Both)
	if err != nil {
		return memex.File{}, err
	}
	return w.findIn(ref, sources)
}

// Writable reports whether a memory may be changed where it lies. One that waits in a
// pull request of our own making may, since `submit --pr` then sends the change.
func (w *Workspace) Writable(at memex.Location, id memex.ID) bool {
	kind := source.Of(at)
	return kind.Writable || kind.Elsewhere && w.Waits()[id].Pushed != ""
}

// ErrReadOnly refuses to change a memory of which we have only a copy.
func ErrReadOnly(code memex.Code, f memex.File) error {
	if source.Of(f.Location).Foreign {
		return memex.Errorf(memex.CodeForbidden, "%s is from a followed repository, and read-only here", f.ID).
			WithHint("change it in the followed repository, or save a memory of this project's own, which outranks it")
	}
	return memex.Errorf(code, "%s was submitted on another branch", f.ID).
		WithHint("switch to that branch, or bring it here with `open-memex submit %s`", f.ID)
}

func (w *Workspace) findIn(ref string, sources []Source) (memex.File, error) {
	ref, seen, _ := strings.Cut(ref, "@")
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
	if err != nil {
		return f, err
	}
	return f, checkRevision(f, memex.Revision(seen))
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
	all, err := idsIn(sources)
	if err != nil {
		return "", err
	}
	return rules.CompleteID(string(short), all)
}

// Shortener returns a function that gives the shortest end by which Find knows an id.
func (w *Workspace) Shortener() func(memex.ID) string {
	all := sync.OnceValue(func() []memex.ID {
		sources, _ := w.Searched(memex.Both) // the list itself came from them
		ids, _ := idsIn(sources)
		return ids
	})
	return func(id memex.ID) string { return rules.ShortestEnd(id, all()) }
}

func idsIn(sources []Source) (all []memex.ID, err error) {
	for _, s := range sources {
		ids, err := s.IDs()
		if err != nil {
			return nil, err
		}
		all = append(all, ids...)
	}
	return all, nil
}
