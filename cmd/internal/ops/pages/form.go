package pages

import (
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// Form is the part of a memory that the pages edit, under the keys of an edit.
type Form struct {
	Content    string     `json:"content"`
	Type       memex.Type `json:"type"`
	Tags       []string   `json:"tags"`
	Importance int        `json:"importance"`
	AppliesTo  []string   `json:"applies_to"`
	Anchors    []string   `json:"anchors"`
	Guard      FormGuard  `json:"guard"`
}

// FormGuard is a memex.Guard with all its keys.
type FormGuard struct {
	Forbid  string   `json:"forbid"`
	With    []string `json:"with"`
	Command string   `json:"command"`
}

func formOf(m memex.Memory) Form {
	form := Form{
		Content: m.Content, Type: m.Type, Tags: view.List(m.Tags), Importance: m.Importance, AppliesTo: view.List(m.AppliesTo),
		Anchors: []string{}, Guard: FormGuard{m.Guard.Forbid, view.List(m.Guard.With), m.Guard.Command},
	}
	for _, a := range m.Anchors {
		form.Anchors = append(form.Anchors, a.String())
	}
	return form
}

// memory is only for merging, where an anchor is no more than its text.
func (form Form) memory() *memex.Memory {
	m := &memex.Memory{
		Content: form.Content, Type: form.Type, Tags: form.Tags, Importance: form.Importance, AppliesTo: form.AppliesTo,
		Guard: memex.Guard(form.Guard),
	}
	for _, text := range form.Anchors {
		m.Anchors = append(m.Anchors, memex.Anchor{Path: text})
	}
	return m
}

// MergeRequest is a form as it was opened and as it was filled in, for a memory that has changed since.
type MergeRequest struct {
	ID    string `only:"web"`
	Shown Form   `only:"web"`
	Typed Form   `only:"web"`
}

// Merged is both changes together. Where they clash, Mine has what was typed and Theirs what was saved.
type Merged struct {
	Memory Card `json:"memory"`
	Mine   Form `json:"mine"`
	Theirs Form `json:"theirs"`
}

var MergeOp = ops.Op[MergeRequest, Merged]{Run: MergeForm, Route: "POST /api/merge-form"}

// MergeForm merges as a merge of two branches would. It saves nothing.
func MergeForm(_ context.Context, ws *store.Workspace, req MergeRequest) (Merged, error) {
	f, err := ws.Find(req.ID)
	if err != nil {
		return Merged{}, err
	}
	versions := review.Versions{Base: req.Shown.memory(), Ours: req.Typed.memory(), Theirs: formOf(f.Memory).memory()}
	_, clashes := versions.Merge(nil)
	taking := func(side review.Side) Form {
		take := review.Choices{}
		for _, clash := range clashes {
			take[clash.Field] = side
		}
		merged, _ := versions.Merge(take)
		return formOf(*merged)
	}
	return Merged{Memory: cardOf(ws, view.Of(ws, f)), Mine: taking(review.Ours), Theirs: taking(review.Theirs)}, nil
}
