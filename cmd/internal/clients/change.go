package clients

import (
	"bytes"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/open-memex/open-memex/memex/typed"
)

// Action is what happens to a file.
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "update"
	Delete Action = "delete"
)

// Change is what happens to one file.
type Change struct {
	// For names the clients that read the file, or "ci".
	For    string `json:"for"`
	Path   string `json:"path"`
	Action Action `json:"action"`
	// Holds says what of ours is in the file.
	Holds string `json:"holds"`
	// Diff is an update's changed lines, each after "+" or "-". It has no lines
	// of context, which could show another server's key.
	Diff string `json:"diff,omitempty"`
	// Backup is where Apply put the old content.
	Backup string `json:"backup,omitempty"`

	before, after []byte // nil: there is no file
	// keepDir is the client's own folder, which stays in the user's home even if we empty it.
	keepDir string
}

func (c Change) pending() bool {
	return (c.before == nil) != (c.after == nil) || !bytes.Equal(c.before, c.after)
}

func (c Change) described() Change {
	switch {
	case c.before == nil:
		c.Action = Create
	case c.after == nil:
		c.Action = Delete
	default:
		c.Action, c.Diff = Update, changedLines(c.before, c.after)
	}
	return c
}

func changedLines(before, after []byte) string {
	before, _ = typed.Text(before) // a file that is no text shows as all new
	after, _ = typed.Text(after)
	_, hunks, _ := strings.Cut(string(diff.Diff("", before, "", after)), "\n@@")
	var lines strings.Builder
	for line := range strings.Lines(hunks) {
		if line[0] == '+' || line[0] == '-' {
			lines.WriteString(line)
		}
	}
	return lines.String()
}
