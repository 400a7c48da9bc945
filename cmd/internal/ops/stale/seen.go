package stale

import (
	"fmt"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
)

// Marks stand for what speaks against f now: its flag, each lost name, and the code
// of each changed anchor. A revalidation that names them settles nothing else.
func Marks(ws *store.Workspace, f memex.File) []string {
	var marks []string
	mark := func(parts ...any) {
		marks = append(marks, memex.ContentHash(string(f.ID)+fmt.Sprintln(parts...)))
	}
	assessment := view.Assess(ws, f)
	if assessment.Flag != "" {
		mark("flag", assessment.Flag)
	}
	for _, sign := range assessment.Signs {
		if sign.Left == "" { // else an anchor's mark covers it
			mark("lost", sign.Term)
		}
	}
	if len(assessment.Changes) == 0 {
		return marks
	}
	for _, a := range f.Anchors {
		if found := ws.Locate(a); found.Stale != "" {
			mark("code", found.Path, ws.Code().Text(found.Finding))
		}
	}
	return marks
}

// checkSeen refuses a memory against which more speaks than the caller saw, if it says what it saw.
func checkSeen(ws *store.Workspace, f memex.File, seen []string) error {
	unseen := func(mark string) bool { return !slices.Contains(seen, mark) }
	if seen == nil || !slices.ContainsFunc(Marks(ws, f), unseen) {
		return nil
	}
	return memex.Errorf(memex.CodeRevisionConflict, "the code behind %s has changed since it was shown", f.ID).
		WithHint("look at it again, and then decide")
}
