package stale

import (
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
)

// CodeState says what became of an anchor's code.
type CodeState string

// The states. Only Changed and Gone make a memory stale.
const (
	Fresh   CodeState = "fresh"
	Moved   CodeState = "moved"
	Changed CodeState = "changed"
	Gone    CodeState = "gone"
)

// Excerpt is the code of one anchor as it is now.
type Excerpt struct {
	Anchor memex.Anchor `json:"anchor"`
	State  CodeState    `json:"state"`
	// Stale is the reason, in the states Changed and Gone.
	Stale string `json:"stale,omitempty"`
	// Path and FirstLine are where Text stands.
	Path      string `json:"path,omitempty"`
	FirstLine int    `json:"first_line,omitempty"`
	// Text has its secrets masked, and ends early if Clipped.
	Text    string `json:"text"`
	Clipped bool   `json:"clipped"`
}

const maxExcerptBytes = 8 << 10

// Code returns the code behind each anchor of a project memory.
func Code(ws *store.Workspace, v view.Memory) ([]Excerpt, error) {
	excerpts := []Excerpt{}
	if v.Scope != memex.Project {
		return excerpts, nil
	}
	for _, a := range v.Anchors {
		e, err := excerptOf(ws, a)
		if err != nil {
			return nil, err
		}
		excerpts = append(excerpts, e)
	}
	return excerpts, nil
}

func excerptOf(ws *store.Workspace, a memex.Anchor) (e Excerpt, err error) {
	found := ws.Locate(a).Finding
	e = Excerpt{Anchor: a, State: stateOf(a, found), Stale: found.Stale, Path: found.Path, FirstLine: max(found.Span.First, 1)}
	e.Text, _, err = ws.Mask(ws.Code().Text(found))
	e.Clipped = len(e.Text) > maxExcerptBytes
	if e.Clipped {
		e.Text = e.Text[:strings.LastIndexByte(e.Text[:maxExcerptBytes], '\n')+1]
	}
	return e, err
}

func stateOf(a memex.Anchor, found anchor.Finding) CodeState {
	switch {
	case found.Path == "":
		return Gone
	case found.Stale != "":
		return Changed
	case found.Path != a.Path || found.Span.String() != a.Lines:
		return Moved
	}
	return Fresh
}
