// Package hook speaks the hook protocols of agents' clients. It turns their
// events into those of package session, and holds no rules of its own.
package hook

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/clients"
	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/toolcall"
	"github.com/open-memex/open-memex/memex"
)

// Request is an event in our own protocol, which the opencode plugin speaks to
// a process and to POST /hook.
type Request struct {
	// Event is a session.Kind, or one of the plugin's tools: recall, store or get.
	Event     string `json:"event"`
	SessionID string `json:"session_id"`
	// Cwd tells a process where the project is. Handle ignores it.
	Cwd string `json:"cwd"`
	// Text is the prompt, the answer, or what an edit wrote; for a tool of the plugin, the query, content or id.
	Text     string `json:"text"`
	Subagent bool   `json:"subagent"`
	// AgentID names a subagent that shares its parent's SessionID.
	AgentID string `json:"agent_id,omitempty"`
	Type    string `json:"type"`
	Scope   string `json:"scope"`
	// Limit is a number, which models also send in quotes.
	Limit json.RawMessage `json:"limit"`

	// These tell of the agent's own tool call.
	Action  string `json:"action,omitempty"`
	Path    string `json:"path,omitempty"`
	Dir     string `json:"dir,omitempty"`
	Lines   Lines  `json:"lines,omitempty"`
	OldText string `json:"old_text,omitempty"`
	Command string `json:"command,omitempty"`
	Output  string `json:"output,omitempty"`
	Failed  bool   `json:"failed,omitempty"`
	// CanAsk says that the client asks the user before a command when a Reply tells it to.
	CanAsk bool `json:"can_ask,omitempty"`
}

// Lines are "40-58", "40-" or "40".
type Lines string

// UnmarshalJSON also takes 40 and [40, 58].
func (l *Lines) UnmarshalJSON(data []byte) error {
	var ends [2]int
	if json.Unmarshal(data, &ends) == nil {
		*l = Lines(span(ends[0], ends[1]))
	} else {
		*l = Lines(strings.Trim(string(data), `"`))
	}
	return nil
}

// Reply answers a Request.
type Reply struct {
	// Context is for the model. There may be some beside an Error.
	Context string `json:"context"`
	// Ask is why the user should be asked before the command runs.
	Ask string `json:"ask,omitempty"`
	// Disabled says that the settings switch off what was asked.
	Disabled bool   `json:"disabled"`
	Error    string `json:"error,omitempty"`
}

// Handle answers a request within ws: its project, and its limits of access.
func Handle(ctx context.Context, ws *store.Workspace, req Request) Reply {
	if session.SwitchedOff(ws, session.Kind(req.Event)) {
		return Reply{Disabled: true}
	}
	switch session.Kind(req.Event) {
	case session.RecallTool:
		return replyOf(recallTool(ctx, ws, req))
	case session.StoreTool:
		return replyOf(storeTool(ctx, ws, req))
	case session.GetTool:
		return replyOf(getTool(ctx, ws, req))
	}
	e, err := req.event()
	if err != nil {
		return replyOf("", err)
	}
	return converse(ctx, ws, e)
}

func (req Request) event() (session.Event, error) {
	e := session.Event{
		Kind: session.Kind(req.Event), Session: req.SessionID, Client: string(clients.OpenCode),
		Agent: req.AgentID, CanAsk: req.CanAsk,
	}
	e.Subagent = req.Subagent || req.AgentID != "" || e.Kind == session.SubagentStart
	if !aboutTools(e.Kind) {
		e.Text = req.Text
		return e, nil
	}
	action, err := memex.Choose("action", req.Action, toolcall.Actions())
	e.Calls = []toolcall.Call{{
		Action: action, Path: req.Path, Dir: req.Dir, Lines: string(req.Lines), Old: req.OldText, New: req.Text,
		Command: req.Command, Output: req.Output, Failed: req.Failed,
	}}
	return e, err
}

func converse(ctx context.Context, ws *store.Workspace, e session.Event) Reply {
	if len(e.Text) > store.MaxRequestBytes {
		return replyOf("", tooLarge("text", store.MaxRequestBytes))
	}
	said, err := session.Handle(ctx, ws, e)
	reply := replyOf(said.Context, err)
	reply.Ask = said.Ask
	return reply
}

func replyOf(text string, err error) Reply {
	if err == nil {
		return Reply{Context: text}
	}
	failure := memex.Explain(err)
	return Reply{Context: text, Error: failure.Message + " (" + failure.Hint + ")"}
}
