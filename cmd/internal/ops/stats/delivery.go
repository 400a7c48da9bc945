package stats

import (
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Delivery says what the hooks gave this user's recent conversations in the project.
type Delivery struct {
	// Conversations is the number that are remembered, and Recent the latest of them.
	Conversations int            `json:"conversations"`
	Recent        []Conversation `json:"recent"`
	// NeverShown counts the live memories that none of them was given, and Unseen are the oldest of those.
	NeverShown int     `json:"never_shown"`
	Unseen     []Entry `json:"unseen"`
}

// Conversation is what one conversation was given, its subagents included.
type Conversation struct {
	At     time.Time `json:"at"`
	Client string    `json:"client"`
	Branch string    `json:"branch"`
	Bytes  int       `json:"bytes"`
	Shown  []Entry   `json:"shown"`
}

// Entry is a memory, and why it was shown or why it may not have been.
type Entry struct {
	ID   memex.ID `json:"id"`
	Gist string   `json:"gist"`
	// At is the moment: brief, prompt, read, edit or run.
	At  string `json:"at,omitempty"`
	Why string `json:"why"`
}

// InBrief reports whether the conversation began with the memory.
func (e Entry) InBrief() bool { return e.At == journal.AtBrief }

// Extent is how much a Delivery lists.
type Extent struct {
	Recent, Unseen view.Window
	GistBytes      int
}

// Delivered gives a guest nil: conversations are the owner's.
func Delivered(ws *store.Workspace, snapshot *index.Snapshot, extent Extent) *Delivery {
	if ws.Access.Guest {
		return nil
	}
	trails := journal.Trails(ws.Paths.Sessions())
	d := &Delivery{Conversations: len(trails), Recent: []Conversation{}, Unseen: []Entry{}}
	seen := map[memex.ID]bool{}
	for _, trail := range trails {
		for _, shown := range trail.Everything() {
			seen[shown.ID] = true
		}
	}
	for _, trail := range view.Within(extent.Recent, trails) {
		d.Recent = append(d.Recent, extent.conversationOf(ws, snapshot, trail))
	}
	if len(trails) == 0 {
		return d
	}
	var never []index.Entry
	for e := range snapshot.Entries() {
		if e.Live(ws.Now()) && !e.IsDigest() && !seen[e.ID] {
			never = append(never, e)
		}
	}
	slices.SortFunc(never, rules.OldestFirst)
	d.NeverShown = len(never)
	for _, e := range view.Within(extent.Unseen, never) {
		d.Unseen = append(d.Unseen, Entry{ID: e.ID, Gist: extent.gistOf(ws, e), Why: whyUnseen(e)})
	}
	return d
}

func (extent Extent) conversationOf(ws *store.Workspace, snapshot *index.Snapshot, trail journal.Trail) Conversation {
	c := Conversation{At: trail.SeenAt, Client: trail.Client, Branch: trail.Branch, Shown: []Entry{}}
	for _, agent := range trail.Agents {
		c.Bytes += agent.Given
	}
	for _, shown := range trail.Everything() {
		if e, ok := snapshot.Entry(shown.ID); ok {
			c.Shown = append(c.Shown, Entry{e.ID, extent.gistOf(ws, e), shown.At, shown.Why})
		}
	}
	return c
}

func (extent Extent) gistOf(ws *store.Workspace, e index.Entry) string {
	f, _ := ws.Read(e) // the snapshot reports a file that cannot be read
	return modeltext.Gist(f.Content, extent.GistBytes)
}

func whyUnseen(e index.Entry) string {
	if len(e.AppliesTo)+len(e.AnchorPaths) == 0 {
		return "it has no globs or anchor to be found by"
	}
	return "no conversation came near enough to its files"
}
