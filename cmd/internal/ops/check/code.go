package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
)

// touchedAnchors returns the anchors whose code the delta alters.
func touchedAnchors(ctx context.Context, ws *store.Workspace, delta store.Delta, files folder) (map[memex.Anchor]bool, error) {
	changes := map[string]gitsync.FileChange{}
	for _, c := range delta {
		changes[c.OldPath], changes[c.Path] = c, c
	}
	under := map[memex.Anchor]string{}
	var read store.Delta
	for _, f := range files.valid() {
		for _, a := range f.Anchors {
			// The file may have been renamed since it was anchored, before this change or by it.
			if c := cmp.Or(changes[anchor.CleanPath(a.Path)], changes[ws.Code().FileOf(a)]); c.Old != "" {
				under[a] = c.OldPath
				read = append(read, c)
			}
		}
	}
	before, err := ws.Before(ctx, read)
	touched := map[memex.Anchor]bool{}
	for a, path := range under {
		touched[a] = ws.Code().Touched(a, before[path])
	}
	return touched, err
}

func settleHint(id memex.ID) string {
	return fmt.Sprintf("see `open-memex stale diff %s`; if the memory still holds, "+
		"`open-memex stale revalidate %[1]s`, and otherwise supersede it", id)
}

// highDoubt warns of a memory that names what the code no longer has.
func highDoubt(ws *store.Workspace, f file) []memex.Problem {
	reasons := doubt.Reasons(view.Assess(ws, f.File).Signs)
	if len(reasons) == 0 {
		return nil
	}
	return []memex.Problem{
		f.warnf(f.keyLine("content"), settleHint(f.ID), "%s is in high doubt: %s", f.ID, strings.Join(reasons, "; ")),
	}
}

// staleAnchors tells of each anchor that is stale, or whose code the change touched.
func staleAnchors(ws *store.Workspace, f file, touched map[memex.Anchor]bool) (problems []memex.Problem) {
	for _, a := range f.Anchors {
		reason := ws.Locate(a).Stale
		if reason == "" && !touched[a] {
			continue
		}
		line, hint := f.lineWith("anchors", cmp.Or(a.Hash, a.Path)), settleHint(f.ID)
		switch {
		case !touched[a]:
			problems = append(problems, f.warnf(line, hint, "stale anchor: %s", reason))
		case reason != "":
			problems = append(problems,
				f.warnf(line, hint, "this change touches the code of %s, and leaves it stale: %s", f.ID, reason))
		default:
			problems = append(problems,
				f.warnf(line, "make sure that the memory still holds", "this change touches the code of %s: %s", f.ID, a))
		}
	}
	return problems
}

// movedScope tells of globs that work only because git knows where their files went.
func movedScope(ws *store.Workspace, f file) []memex.Problem {
	if globs := ws.FollowGlobs(f.AppliesTo); !slices.Equal(globs, f.AppliesTo) {
		return []memex.Problem{
			f.warnf(f.keyLine("applies_to"), store.MoveHint, "the files it applies to have moved to %s", strings.Join(globs, ", ")),
		}
	}
	return nil
}
