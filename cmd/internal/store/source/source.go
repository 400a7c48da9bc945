// Package source says what each kind of folder of memories is like. Other code
// asks for a property here, and never compares locations.
package source

import (
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// Waiting is the location of the private copies of submitted memories. One is
// kept until it is on the default branch, since its own branch may be deleted.
const Waiting memex.Location = "waiting"

// Followed is the location of the copies of other repositories' published memories.
const Followed memex.Location = "followed"

const includedPrefix = "included:"

// Included returns the location of a further folder of the work tree.
func Included(dir string) memex.Location { return memex.Location(includedPrefix + dir) }

// Kind is the properties of a source.
type Kind struct {
	// Personal memories are about the user, and hold in every project.
	Personal bool
	// Drafts are the project's, and private until they are submitted.
	Drafts bool
	// Shared memories are the team's.
	Shared bool
	// Tracked files lie in the work tree, so a change to one wants a commit.
	Tracked bool
	// Elsewhere memories were submitted on another branch.
	Elsewhere bool
	// Foreign memories are followed or included: another team reviews them.
	Foreign bool
	// Folder is that of an included source, from the top of the work tree.
	Folder string
	// Writable memories may be changed where they lie.
	Writable bool
	// Name is the location that replies give.
	Name memex.Location
}

// Of returns the properties of the source at a location.
func Of(at memex.Location) Kind {
	switch at {
	case memex.InPersonal:
		return Kind{Name: at, Personal: true, Writable: true}
	case memex.InOutbox:
		return Kind{Name: at, Drafts: true, Writable: true}
	case memex.InRepo:
		return Kind{Name: at, Shared: true, Tracked: true, Writable: true}
	case Waiting:
		return Kind{Name: memex.InOutbox, Elsewhere: true}
	}
	if dir, ok := strings.CutPrefix(string(at), includedPrefix); ok {
		return Kind{Name: Followed, Foreign: true, Folder: dir}
	}
	return Kind{Name: at, Foreign: at == Followed}
}

// Own lists the sources that hold this user's and this checkout's memories. Of two with one id, the first counts.
func Own() []memex.Location {
	return []memex.Location{memex.InRepo, memex.InOutbox, memex.InPersonal}
}

// PerProject lists the sources that a project has in the data directory.
func PerProject() []memex.Location { return []memex.Location{memex.InOutbox, Waiting, Followed} }

// ForNew returns where a new memory of a scope goes, which is never shared.
func ForNew(scope memex.Scope) memex.Location {
	if scope == memex.Personal {
		return memex.InPersonal
	}
	return memex.InOutbox
}

// OfThisCode reports whether the memories speak of the project's own code.
func (k Kind) OfThisCode() bool { return k.Drafts || k.Tracked || k.Elsewhere }

// InWorkTree reports whether each work tree has files of its own.
func (k Kind) InWorkTree() bool { return k.Tracked || k.Folder != "" }
