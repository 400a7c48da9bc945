package ops

import (
	"os"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/clients"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/slot"
)

// Format is how the command line prints a result. The command line checks it
// against the field's choices, and the operation ignores it.
type Format string

// list returns the values that a tag names as $types and so on.
func list(name string) []string {
	switch name {
	case "scopes":
		return textutil.Strings([]memex.Scope{memex.Project, memex.Personal, memex.Both})
	case "types":
		return textutil.Strings(memex.Types())
	case "sources":
		return textutil.Strings(memex.Sources())
	case "origins":
		return textutil.Strings(memex.Origins())
	case "states":
		return textutil.Strings(memex.ReviewStates())
	case "links":
		return textutil.Strings(memex.LinkTypes())
	case "kinds":
		return textutil.Strings(slot.Kinds())
	case "operations":
		return textutil.Strings(slot.Operations())
	case "clients":
		return textutil.Strings(clients.Clients())
	}
	return nil
}

// Expand spells out the lists that a help text names: $scopes is "project, personal or both".
func Expand(help string) string {
	return os.Expand(help, func(name string) string {
		if values := list(name); values != nil {
			return Alternatives(values)
		}
		return "$" + name
	})
}

func choices(tag string) []string {
	if name, ok := strings.CutPrefix(tag, "$"); ok {
		return list(name)
	}
	return strings.Fields(tag)
}

// Alternatives returns "a, b or c".
func Alternatives[T ~string](values []T) string {
	all := textutil.Strings(values)
	last := len(all) - 1
	if last < 1 {
		return strings.Join(all, "")
	}
	return strings.Join(all[:last], ", ") + " or " + all[last]
}
