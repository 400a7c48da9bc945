package rules

import (
	"slices"
	"strings"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/internal/glob"
	"github.com/open-memex/open-memex/memex/anchor"
)

// Tree is the paths of a work tree's files, in order.
type Tree []string

// below returns the file at path, or the files in that folder. The path "" is the top.
func (t Tree) below(path string) Tree {
	if path == "" {
		return t
	}
	if i, isFile := slices.BinarySearch(t, path); isFile {
		return t[i : i+1]
	}
	first, _ := slices.BinarySearch(t, path+"/")
	end, _ := slices.BinarySearch(t, path+string('/'+1))
	return t[first:end]
}

// Folders returns the paths of the folders in a folder.
func (t Tree) Folders(parent string) (folders []string) {
	prefix := strings.TrimPrefix(parent+"/", "/")
	for _, file := range t.below(parent) {
		rest, inside := strings.CutPrefix(file, prefix)
		if name, _, deeper := strings.Cut(rest, "/"); inside && deeper {
			folders = append(folders, prefix+name)
		}
	}
	folders = slices.Compact(folders)
	slices.Sort(folders)
	return folders
}

// Area is a folder with the files below it.
type Area struct {
	Path  string
	Files Tree
	// ties remembers each scope, since many memories share one.
	ties map[string]Tie
}

// Area returns the folder at path.
func (t Tree) Area(path string) Area { return Area{path, t.below(path), map[string]Tie{}} }

// Tie is how a memory bears on an Area.
type Tie int

// The ties, the weakest first. A memory is an area's Own if it names a path there, and Inherited if a wider scope reaches in.
const (
	Untied Tie = iota
	Inherited
	Own
)

// Tie returns how e bears on the files that the area has today.
func (a Area) Tie(e index.Entry) Tie {
	if slices.ContainsFunc(e.AnchorPaths, func(path string) bool { return within(anchor.CleanPath(path), a.Path) }) {
		return Own
	}
	if len(e.AppliesTo) == 0 {
		return Untied
	}
	key := strings.Join(e.AppliesTo, "\n")
	if _, known := a.ties[key]; !known {
		a.ties[key] = a.tieOf(e.AppliesTo)
	}
	return a.ties[key]
}

func (a Area) tieOf(scope []string) (tie Tie) {
	including := glob.Including(scope)
	if len(including) == 0 {
		including = []string{"**"}
	}
	inScope := func(file string) bool { return glob.Covers(scope, file) }
	for _, pattern := range including {
		switch root := glob.Root(pattern); {
		case !slices.ContainsFunc(a.Files.below(root), inScope):
		case within(root, a.Path):
			return Own
		default:
			tie = Inherited
		}
	}
	return tie
}
