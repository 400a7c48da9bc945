package store

import (
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/memex"
)

// Access limits a request. The zero value allows everything.
type Access struct {
	// Scope is what the request may see; empty means both scopes.
	Scope    memex.Scope
	ReadOnly bool
	// SharedOnly gives the request a space of its own, where it may keep no memory. That leaves it the repository's.
	SharedOnly bool
	// Guest keeps code that is not committed out of sight. Whoever may save a memory
	// could otherwise anchor one to .env, or to a file with local edits, and read it.
	Guest bool
}

// Narrow returns the part of scope that the request may see, or an error if
// there is none.
func (a Access) Narrow(scope memex.Scope) (memex.Scope, error) {
	switch allowed := a.Scope; {
	case scope == memex.Both:
		return allowed, nil
	case allowed == memex.Both || allowed == scope:
		return scope, nil
	default:
		return "", memex.Errorf(memex.CodeForbidden, "this access is limited to %s memories", allowed).
			WithHint("use scope %s, or a token for %s memories", allowed, scope)
	}
}

// Select reads a scope as typed and narrows it to what the request may see. An
// empty one means fallback, or the only scope that is allowed.
func (a Access) Select(typed string, fallback memex.Scope) (memex.Scope, error) {
	if typed == "" && a.Scope != memex.Both {
		return a.Scope, nil
	}
	if typed == "" {
		return fallback, nil
	}
	scope, err := memex.ParseScope(typed)
	if err != nil {
		return "", err
	}
	return a.Narrow(scope)
}

// Destination reads the scope of a write, and returns where a new memory of that scope goes.
func (a Access) Destination(typed string, fallback memex.Scope) (memex.Location, error) {
	scope, err := a.Select(typed, fallback)
	if err == nil && scope == memex.Both {
		err = memex.Errorf(memex.CodeInvalid, "a memory cannot be saved in both scopes").WithHint("choose project or personal")
	}
	return source.ForNew(scope), err
}

// DefaultSource is how a new memory came, unless its request says otherwise.
func (w *Workspace) DefaultSource() memex.Source {
	if w.ByTool {
		return memex.SourceTool
	}
	return memex.SourceUser
}

// Writable reports why the request may change nothing.
func (a Access) Writable() error {
	if a.ReadOnly {
		return memex.Errorf(memex.CodeForbidden, "this access is read-only").WithHint("use a token or server that may write")
	}
	return nil
}
