// Package session gives an agent's conversation a memory without being asked:
// a brief when it wakes, recall as it works, capture on each turn, and a digest at the end.
package session

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops/digest"
	"github.com/open-memex/open-memex/cmd/internal/ops/importexport"
	"github.com/open-memex/open-memex/cmd/internal/ops/tidy"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/cmd/internal/toolcall"
	"github.com/open-memex/open-memex/memex"
)

// Kind is one of the things that happen in a conversation.
type Kind string

// The kinds of event.
const (
	Start   Kind = "start"
	Prompt  Kind = "prompt"
	Answer  Kind = "answer"
	Compact Kind = "compact"
	End     Kind = "end"
	// Tool follows a tool call, also one that failed.
	Tool Kind = "tool"
	// BeforeTool comes before a shell command.
	BeforeTool    Kind = "before_tool"
	SubagentStart Kind = "subagent"
)

// Kinds lists the kinds of event.
func Kinds() []Kind {
	return []Kind{Start, Prompt, BeforeTool, Tool, SubagentStart, Answer, Compact, End}
}

// Event is something that happened in a conversation.
type Event struct {
	Kind Kind
	// Session is the client's id. Without one nothing is kept between events.
	Session string
	// Text is the prompt or the answer.
	Text string
	// Subagent marks an agent's conversation with another, whose prompts are not the user's words.
	Subagent bool
	// Agent names a subagent that shares its parent's Session.
	Agent string
	// Automatic marks a prompt that a timer or the client sent.
	Automatic bool
	Calls     []toolcall.Call

	Client string
	// MaxBytes is the most context that the client takes; 0 means any amount.
	MaxBytes int
	// CanAsk is set if the client can ask the user before a command.
	CanAsk bool
}

// Reply is what an event gives the client.
type Reply struct {
	// Context is for the model.
	Context string
	// Ask is why the user should be asked before the command runs.
	Ask string
}

// Handle acts on an event. There may be a reply beside an error, as when the store cannot be written.
func Handle(ctx context.Context, ws *store.Workspace, e Event) (reply Reply, err error) {
	if !ws.Settings.Enabled {
		return reply, nil
	}
	c := join(ws, e)
	switch e.Kind {
	case Start, SubagentStart:
		reply.Context, err = c.start(ctx)
	case Prompt:
		reply.Context, err = c.prompt(ctx, e.Text)
	case BeforeTool:
		reply, err = c.beforeTool(ctx)
	case Tool:
		reply.Context, err = c.afterTool(ctx)
	case Answer:
		err = c.answer(ctx, e.Text)
	case Compact:
		reply.Context, err = c.compact(ctx)
	case End:
		err = c.end(ctx)
	default:
		_, err = memex.Choose("event", string(e.Kind), Kinds())
	}
	return reply, err
}

// conversation is one session during one event.
type conversation struct {
	ws    *store.Workspace
	event Event
	// id and journal are empty if no words are kept between events.
	id      string
	journal journal.Journal
	// trail is the journal that a subagent shares too.
	trail journal.Journal
	// listening says that words may be captured and logged.
	listening bool
	room      int
	echoes    importexport.Echoes
}

func join(ws *store.Workspace, e Event) conversation {
	const maxID = 128
	c := conversation{
		ws: ws, event: e, echoes: importexport.EchoesFor(ws, e.Client), room: cmp.Or(e.MaxBytes, math.MaxInt),
		listening: ws.Settings.Capture && !e.Subagent && !e.Automatic && !ws.Access.ReadOnly && !ws.Access.SharedOnly,
	}
	if e.Session == "" || ws.Access.ReadOnly {
		return c
	}
	c.trail = journal.Of(ws.Paths.Sessions(), e.Session, ws.Project.Root, ws.Access.Scope)
	if !e.Subagent { // some clients give a subagent its parent's id
		c.id, _ = textutil.Clip(modeltext.Word(e.Session), maxID)
		c.journal = c.trail
	}
	return c
}

// log returns the session's log, or the start of one.
func (c conversation) log() journal.Log {
	if c.journal != "" {
		if log, ok := c.journal.Log(); ok {
			return log
		}
	}
	return journal.Log{Session: c.id, Tree: c.ws.Project.Root, Scope: c.ws.Access.Scope}
}

// record runs change on the current log, with scope locked, and saves the log.
func (c conversation) record(ctx context.Context, scope memex.Scope, change func(*store.Tx, *journal.Log)) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return c.ws.Update(ctx, scope, func(tx *store.Tx) error {
		log := c.log()
		change(tx, &log)
		if c.journal == "" {
			return nil
		}
		log.SeenAt = tx.Now().UTC()
		return c.journal.SaveLog(tx, log)
	})
}

// patience is how long an event waits for a lock, with a person waiting in turn.
const patience = 2 * time.Second

// end may come many times, and for a session that never began.
func (c conversation) end(ctx context.Context) error {
	if _, open := c.journal.Log(); c.journal == "" || !open {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, 2*patience)
	defer cancel()
	if err := c.follow(ctx, func(t *turn) { t.trail.Branch = c.ws.Branch() }); err != nil {
		return err
	}
	if err := digest.Close(ctx, c.ws, c.journal); err != nil {
		return err
	}
	return tidy.Daily(ctx, c.ws)
}
