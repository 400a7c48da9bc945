package memories

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/internal/glob"
	"github.com/open-memex/open-memex/memex"
)

// Place ties a memory to files, by which it reaches an agent that works on them.
// A nil list changes nothing, and an empty one takes the ties away.
type Place struct {
	AppliesTo []string `help:"follow it in the files that match <GLOB>" repeat:"" split:"\n" agent:"Globs of the files where it is to be followed, as pay/**"`
	Anchors   []string `help:"the code it speaks of, as <PATH[:A-B]>" flag:"anchor" repeat:"" split:"\n" agent:"The code it speaks of, as path or path:40-58"`
	Guard     Guard    `agent:"A check that catches the rule being broken in applies_to"`
}

// placement is a Place that has been checked against today's code.
type placement struct {
	appliesTo []string
	anchors   []memex.Anchor
	guard     Guard
}

// resolve comes before a lock is taken, since an anchor may ask git.
func (p Place) resolve(ws *store.Workspace, at memex.Location) (resolved placement, err error) {
	var given memex.Guard
	p.Guard.applyTo(&given)
	if err := checkGuard(ws, given); err != nil {
		return resolved, err
	}
	resolved.guard = p.Guard
	if p.AppliesTo != nil {
		resolved.appliesTo = []string{}
		top := filepath.ToSlash(ws.Project.Root) + "/"
		for _, pattern := range glob.Split(strings.Join(p.AppliesTo, "\n")) {
			if strings.HasPrefix(pattern, top) { // agents think in absolute paths
				pattern = pattern[len(top)-1:]
			}
			resolved.appliesTo = append(resolved.appliesTo, pattern)
		}
	}
	if err := memex.CheckAppliesTo(resolved.appliesTo); err != nil {
		return resolved, err
	}
	if source.Of(at).OfThisCode() {
		warnOfMissingFolders(ws, resolved.appliesTo)
	}
	if p.Anchors == nil {
		return resolved, nil
	}
	resolved.anchors = []memex.Anchor{}
	if strings.Join(p.Anchors, "") == "" {
		return resolved, nil
	}
	if source.Of(at).Personal {
		return resolved, memex.Errorf(memex.CodeInvalid, "a personal memory holds in every project, so it cannot be anchored to this one's code").
			WithHint("save it with scope project, or leave the anchors out")
	}
	resolved.anchors, err = ws.Anchor(p.Anchors)
	return resolved, err
}

// warnOfMissingFolders catches a slip that would keep a memory from every agent.
func warnOfMissingFolders(ws *store.Workspace, globs []string) {
	for _, pattern := range glob.Including(globs) {
		root := glob.Root(pattern)
		if _, err := os.Lstat(filepath.Join(ws.Project.Root, root)); err != nil {
			ws.Warn("a glob starts at the top of the work tree", "%s matches no file yet, since there is no %s", pattern, root)
		}
	}
}

// Try returns a memory that has only p's scope and guard, or why they cannot be saved.
func (p Place) Try(ws *store.Workspace) (m memex.Memory, err error) {
	p.Anchors = nil
	resolved, err := p.resolve(ws, memex.InOutbox)
	resolved.applyTo(&m)
	return m, err
}

func (p placement) applyTo(m *memex.Memory) {
	p.guard.applyTo(&m.Guard)
	if p.appliesTo != nil {
		m.AppliesTo = p.appliesTo
	}
	if p.anchors != nil {
		m.Anchors = p.anchors
	}
}

// inheritAnchors makes old's anchors anew, since its successor speaks of today's code.
func inheritAnchors(ws *store.Workspace, old memex.File) (anchors []memex.Anchor) {
	if source.Of(old.Location).Personal {
		return old.Anchors
	}
	for _, a := range old.Anchors {
		renewed, err := ws.Renew(a)
		if err != nil {
			ws.Warn("name the code's new place with `open-memex edit ID --anchor PATH:A-B`", "the successor is not anchored to %s: %v", a, err)
			continue
		}
		renewed.Commit = ws.AnchorCommit()
		anchors = append(anchors, renewed)
	}
	return anchors
}
