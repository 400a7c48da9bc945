package session

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// BriefRequest asks for a wake brief.
type BriefRequest struct {
	Files    []string `arg:"[PATH...]" help:"put the memories anchored to <PATH> first" flag:"file" repeat:"" agent:"Paths whose memories come first"`
	MaxBytes *int     `help:"at most <N> bytes" default:"brief_max_bytes" agent:""`
}

var ContextOp = ops.Op[BriefRequest, Brief]{
	Run: Wake, Command: "context", Usage: "[--file PATH...]", Tool: "memory_context", Set: ops.Core,
	Summary:  "Print the brief that a conversation starts with",
	About:    "It holds whole memories up to a size, and counts the rest.",
	Examples: []string{"open-memex context", "open-memex context --file pay/retry.go --max-bytes 8000"},
	ForAgent: "What to know before starting: the user's preferences, the project's rules, the last conversation. " +
		"Call it first unless the conversation already has it, and with files before editing them.",
}

// Brief is what an agent should know when it wakes.
type Brief struct {
	// Text is for the model. It is empty if there is nothing to say, or no room to say it.
	Text     string        `json:"text"`
	Memories []view.Memory `json:"memories"`
	// Omitted counts the live memories, digests aside, that Text has no room for.
	Omitted int `json:"omitted"`
}

// Wake composes a brief of whole entries. It opens only the files that it tries to show.
func Wake(_ context.Context, ws *store.Workspace, req BriefRequest) (Brief, error) {
	budget := ws.Settings.BriefMaxBytes
	if req.MaxBytes != nil {
		budget = *req.MaxBytes
	}
	if budget < 1 {
		return Brief{}, memex.Errorf(memex.CodeInvalid, "a brief cannot have %d bytes", budget).WithHint("give a positive size, such as 4000")
	}
	if !ws.Settings.Enabled || !ws.Settings.Recall {
		ws.Warn("see `enabled` and `recall` in `open-memex config`", "the brief is switched off")
		return Brief{Memories: []view.Memory{}}, nil
	}
	return compose(ws, occasion{budget: budget, files: ws.FromTop(req.Files)})
}

// occasion is what a brief is for.
type occasion struct {
	budget int
	files  []string
	// unasked is for a hook, which leaves to later events what they would bring.
	unasked, subagent bool
	// loaded, if set, tells the memories that the client has read in its own files.
	loaded func(memex.Memory) bool
}

func compose(ws *store.Workspace, o occasion) (Brief, error) {
	brief := Brief{Memories: []view.Memory{}}
	sections, err := sortIntoSections(ws, o)
	if err != nil {
		return Brief{}, err
	}
	room := o.budget - len(modeltext.Fence("")) - len("\n"+footer(sections.live, sections.waiting))
	sections.fill(ws, room)

	var lines strings.Builder
	brief.Omitted = sections.live
	for _, s := range sections.all {
		heading := s.heading
		for _, item := range s.opened {
			if !item.taken {
				continue
			}
			lines.WriteString(heading + item.line)
			heading = ""
			brief.Memories = append(brief.Memories, item.memory)
			if item.memory.Type != memex.TypeDigest {
				brief.Omitted--
			}
		}
	}
	text := func(more string) string {
		return paragraphs(fenced("", lines.String()+more), footer(brief.Omitted, sections.waiting))
	}
	brief.Text = text("")
	if withTopics := text(sections.topics(brief.Memories)); len(withTopics) <= o.budget {
		brief.Text = withTopics
	}
	if len(brief.Text) > o.budget {
		brief.Text = ""
	}
	return brief, nil
}

func footer(omitted, waiting int) string {
	var notes []string
	if omitted > 0 {
		notes = append(notes, fmt.Sprintf("%d more not shown: search memory before you ask the user.", omitted))
	}
	if waiting > 0 {
		notes = append(notes, fmt.Sprintf("Drafts waiting in the outbox: %d.", waiting))
	}
	return strings.Join(notes, " ")
}

// fill gives each section its share of room, and then offers what is left to each.
func (s *sections) fill(ws *store.Workspace, room int) {
	left := room
	for _, one := range s.all {
		left -= one.take(ws, min(left, int(float64(room)*one.share)))
	}
	// The digest is one entry, which its share may have just missed.
	for _, one := range slices.Concat(s.all[lastSession:], s.all[:lastSession]) {
		left -= one.take(ws, left)
	}
}

// take shows the best entries that fit in room, and returns the bytes they need.
func (s *section) take(ws *store.Workspace, room int) (used int) {
	// Past some entries that are too long, looking on costs more than it finds.
	const maxMisses = 8
	for i, misses := 0, 0; misses < maxMisses && room-used >= minEntryBytes && s.open(ws, i); i++ {
		item := &s.opened[i]
		size := len(item.line)
		if !s.begun {
			size += len(s.heading)
		}
		switch {
		case item.taken:
		case used+size <= room:
			item.taken, s.begun, used = true, true, used+size
		default:
			misses++
		}
	}
	return used
}

// open reads candidates until there is an item at i, and reports whether there is.
func (s *section) open(ws *store.Workspace, i int) bool {
	for len(s.opened) <= i && len(s.candidates) > 0 {
		next := s.candidates[0]
		s.candidates = s.candidates[1:]
		for _, v := range view.All(ws, []index.Entry{{ID: next.id, Location: next.location, Name: next.name}}) {
			if s.loaded != nil && s.loaded(v.Memory) {
				continue
			}
			s.opened = append(s.opened, item{memory: v, line: modeltext.ShortLabel(v, s.mixed) + " — " + modeltext.Text(v.Content) + "\n"})
		}
	}
	return i < len(s.opened)
}
