package ops

import (
	"os"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/clients"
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
		return names([]memex.Scope{memex.Project, memex.Personal, memex.Both})
	case "types":
		return names(memex.Types())
	case "sources":
		return names(memex.Sources())
	case "origins":
		return names(memex.Origins())
	case "states":
		return names(memex.ReviewStates())
	case "links":
		return names(memex.LinkTypes())
	case "kinds":
		return names(slot.Kinds())
	case "operations":
		return names(slot.Operations())
	case "clients":
		return names(clients.Clients())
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
	all := names(values)
	last := len(all) - 1
	if last < 1 {
		return strings.Join(all, "")
	}
	return strings.Join(all[:last], ", ") + " or " + all[last]
}

func names[T ~string](values []T) []string {
	all := make([]string, len(values))
	for i, value := range values {
		all[i] = string(value)
	}
	return all
}
