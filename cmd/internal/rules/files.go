package rules

import (
	"slices"
	"strings"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/internal/glob"
	"github.com/open-memex/open-memex/memex/anchor"
)

// About reports whether e is anchored to one of paths or applies to it. Each is
// a file or a folder, from the top of the work tree.
func About(e index.Entry, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		anchored := func(file string) bool {
			return within(anchor.CleanPath(file), path) || within(path, anchor.CleanPath(file))
		}
		rootedHere := func(pattern string) bool { return within(glob.Root(pattern), path) }
		including := glob.Including(e.AppliesTo)
		return slices.ContainsFunc(e.AnchorPaths, anchored) ||
			len(including) > 0 && glob.Covers(e.AppliesTo, path) ||
			slices.ContainsFunc(including, rootedHere)
	})
}

func within(path, folder string) bool {
	return folder == "." || strings.HasPrefix(path+"/", folder+"/")
}
