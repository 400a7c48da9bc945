package hook

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/clients"
	"github.com/open-memex/open-memex/cmd/internal/ops/session"
)

// native is an event as a client sends it. All follow Claude Code's form more or
// less, so one type holds the keys of all.
type native struct {
	Name      string `json:"hook_event_name"`
	SessionID string `json:"session_id"`
	Cwd       string `json:"cwd"`
	// Source says why a session starts, or who sent a prompt.
	Source string `json:"source"`
	Prompt string `json:"prompt"`
	// AgentID is set within a subagent.
	AgentID     string `json:"agent_id"`
	LastMessage string `json:"last_assistant_message"`
	nativeCall

	// Gemini CLI's.
	PromptResponse string `json:"prompt_response"`

	// Copilot's. A subagent has a session of its own there, and its start has no Name.
	Timestamp     json.RawMessage `json:"timestamp"`
	CamelName     string          `json:"hookEventName"`
	CamelSession  string          `json:"sessionId"`
	ParentSession string          `json:"parent_agent_id"`
	AgentName     string          `json:"agentName"`

	// Cursor's.
	CursorVersion  string    `json:"cursor_version"`
	ConversationID string    `json:"conversation_id"`
	Roots          [1]string `json:"workspace_roots"`
	Text           string    `json:"text"`
}

// sender returns the client that sent n to the hook for c, since Copilot and
// Cursor also run Claude Code's hooks. Claude Code itself sends no timestamp.
func (n native) sender(c clients.Client) clients.Client {
	switch {
	case c == clients.Claude && n.CursorVersion != "":
		return clients.Cursor
	case c == clients.Claude && (n.Timestamp != nil || n.CamelSession != ""), c == clients.VSCode:
		return clients.Copilot
	}
	return c
}

// moment returns "" for an event that is of no use to us.
func (n native) moment(c clients.Client) clients.Moment {
	name := cmp.Or(n.Name, n.CamelName)
	if name == "" && n.AgentName != "" {
		return clients.AtSubagent
	}
	// A client that borrows Claude Code's hooks may keep their names.
	return cmp.Or(c.Protocol().Moment(name), borrowed(c, name))
}

func borrowed(c clients.Client, name string) clients.Moment {
	if c != clients.Cursor {
		return ""
	}
	return clients.Claude.Protocol().Moment(name)
}

// dir is where the agent works now.
func (n native) dir() string {
	if n.Cwd != "" {
		return n.Cwd
	}
	root := n.Roots[0]
	if strings.Index(root, ":") == len("/c") { // a Windows path as in a URL
		return root[1:]
	}
	return root
}

// event has no Kind if there is nothing to do.
func (n native) event(c clients.Client, moment clients.Moment) session.Event {
	protocol := c.Protocol()
	e := session.Event{
		Session: cmp.Or(n.ParentSession, n.SessionID, n.CamelSession, n.ConversationID),
		Agent:   n.AgentID, Subagent: n.AgentID != "" || moment == clients.AtSubagent,
		Client: string(c), MaxBytes: protocol.MaxBytes, CanAsk: protocol.CanAsk(),
	}
	switch moment {
	case clients.AtStart:
		e.Kind = session.Start
		if n.Source == "compact" {
			e.Kind = session.Compact
		}
	case clients.AtPrompt:
		e.Kind, e.Text = session.Prompt, n.Prompt
		e.Automatic = !slices.Contains([]string{"", "user", "sdk"}, n.Source)
	case clients.BeforeRun:
		e.Kind, e.Calls = session.BeforeTool, n.commands(protocol, n.dir())
	case clients.AfterTool, clients.AfterFailure:
		e.Kind, e.Calls = session.Tool, n.calls(c, n.dir(), moment == clients.AfterFailure)
	case clients.AtSubagent:
		e.Kind = session.SubagentStart
	case clients.AtAnswer:
		e.Kind, e.Text = session.Answer, cmp.Or(n.LastMessage, n.PromptResponse, n.Text)
	case clients.AtEnd:
		e.Kind = session.End
	}
	if aboutTools(e.Kind) && len(e.Calls) == 0 {
		return session.Event{}
	}
	return e
}

func aboutTools(kind session.Kind) bool { return kind == session.Tool || kind == session.BeforeTool }
