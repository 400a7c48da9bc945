package pages

import (
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// PendingRequest narrows the uncommitted memories to those with the ids, if it has any.
type PendingRequest struct {
	IDs []string `only:"web"`
}

// Pending is the first batch of the Total memories that differ from HEAD.
type Pending struct {
	Total int      `json:"total"`
	Edits []Edited `json:"edits"`
}

// Edited is what a commit would change in one memory.
type Edited struct {
	ID     memex.ID     `json:"id"`
	Change gitsync.Edit `json:"change"`
	// Ref names it for a submit, which is refused if the file changes meanwhile.
	Ref string `json:"ref"`
	// Content is its text, with the changes marked, and Fields are the other keys that changed.
	Content []Piece       `json:"content"`
	Fields  []FieldChange `json:"fields"`
}

// FieldChange is a key of a memory's file, with its value then and now.
type FieldChange struct {
	Field string  `json:"field"`
	Diff  []Piece `json:"diff"`
}

var PendingOp = ops.Op[PendingRequest, Pending]{Run: Uncommitted, Route: "GET /api/uncommitted"}

// Uncommitted leaves out the files that cannot be read, since a submit would refuse them.
func Uncommitted(ctx context.Context, ws *store.Workspace, req PendingRequest) (Pending, error) {
	checkout, err := ws.Checkout()
	if err != nil {
		return Pending{}, err
	}
	changes, err := uncommitted(ctx, ws)
	if err != nil {
		return Pending{}, err
	}
	if req.IDs != nil {
		changes = slices.DeleteFunc(changes, func(u store.Uncommitted) bool { return !slices.Contains(req.IDs, string(u.ID)) })
	}
	pending := Pending{Total: len(changes), Edits: []Edited{}}
	changes = view.Within(view.Window{Size: batchSize}, changes)
	head := gitsync.Hash(ws.AnchorCommit())
	names := make([]string, len(changes))
	for i, u := range changes {
		names[i] = gitsync.FileAt(head, path.Join(checkout.Dir, filepath.Base(u.Path)))
	}
	committed, _ := checkout.Contents(ctx, names) // without them, all is new
	for i, u := range changes {
		after, err := checkout.Memories().Read(u.ID)
		if err == nil || u.Change == gitsync.EditDeleted {
			pending.Edits = append(pending.Edits, editOf(u, earlier(ws, u.ID, committed[i]), after.Memory))
		}
	}
	return pending, nil
}

// earlier is empty for a file that HEAD lacks or has broken. It is masked, since an edit may have been made to take a secret out.
func earlier(ws *store.Workspace, id memex.ID, file []byte) memex.Memory {
	m, _, err := memex.Decode(file, id, memex.InRepo)
	if err == nil {
		m, _, err = ws.Masked(m)
	}
	if err != nil {
		return memex.Memory{}
	}
	return m
}

func editOf(u store.Uncommitted, before, after memex.Memory) Edited {
	edited := Edited{ID: u.ID, Change: u.Change, Content: Diff(before.Content, after.Content), Fields: []FieldChange{}}
	if u.Change == gitsync.EditDeleted {
		edited.Ref = store.Pinned(u.ID, "deleted") // which no file that came back would match
		return edited
	}
	edited.Ref = store.Pinned(u.ID, after.Revision())
	then, now := valuesOf(before), valuesOf(after)
	keys := slices.Concat(slices.Collect(maps.Keys(then)), slices.Collect(maps.Keys(now)))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		if then[key] != now[key] {
			edited.Fields = append(edited.Fields, FieldChange{key, Diff(then[key], now[key])})
		}
	}
	return edited
}

// valuesOf gives each key of m's file its value on one line, but for the text and the bookkeeping.
func valuesOf(m memex.Memory) map[string]string {
	var nodes map[string]yaml.Node
	data, _ := memex.Encode(m) // a memory that is not there has no keys
	_ = yaml.Unmarshal(data, &nodes)
	for _, key := range []string{"schema", "id", "content", "created_at", "updated_at", "approved_hash", "review_history"} {
		delete(nodes, key)
	}
	values := map[string]string{}
	for key, node := range nodes {
		values[key] = node.Value
		if node.Kind != yaml.ScalarNode {
			node.Style = yaml.FlowStyle
			line, _ := yaml.Marshal(node) // it has just been parsed
			values[key] = strings.TrimSpace(string(line))
		}
	}
	return values
}
