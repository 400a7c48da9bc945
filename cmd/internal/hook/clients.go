package hook

import (
	"cmp"

	"github.com/open-memex/open-memex/cmd/internal/ops/session"
)

// Client is an agent's client that runs hooks.
type Client string

// The clients. Opencode speaks our own protocol; the others share Claude Code's.
const (
	Claude   Client = "claude"
	Codex    Client = "codex"
	Gemini   Client = "gemini"
	Opencode Client = "opencode"
)

// Clients lists the clients.
func Clients() []Client { return []Client{Claude, Codex, Gemini, Opencode} }

// claudeMaxBytes is just under the size at which Claude Code swaps a hook's
// context for the path of a file.
const claudeMaxBytes = 9800

// nativeEvent is what Claude Code, Codex and Gemini CLI send.
type nativeEvent struct {
	Name      string `json:"hook_event_name"`
	SessionID string `json:"session_id"`
	Cwd       string `json:"cwd"`
	Source    string `json:"source"`
	Prompt    string `json:"prompt"`
	// AgentID is set within a subagent.
	AgentID string `json:"agent_id"`
	// The answer, as Claude Code and Codex name it, and as Gemini CLI does.
	LastMessage    string `json:"last_assistant_message"`
	PromptResponse string `json:"prompt_response"`
}

// request has no Event if e is of no use to us. That goes for the events before
// a compaction: what they print reaches only the summary, while SessionStart
// comes again afterwards and reaches the model.
func (e nativeEvent) request(client Client) Request {
	req := Request{SessionID: e.SessionID, Cwd: e.Cwd, Subagent: e.AgentID != ""}
	if client == Claude {
		req.maxBytes = claudeMaxBytes
	}
	var kind session.Kind
	switch e.Name {
	case "SessionStart":
		if kind = session.Start; e.Source == "compact" {
			kind = session.Compact
		}
	case "UserPromptSubmit", "BeforeAgent":
		kind, req.Text = session.Prompt, e.Prompt
	case "Stop", "AfterAgent":
		kind, req.Text = session.Answer, cmp.Or(e.LastMessage, e.PromptResponse)
	case "SessionEnd":
		kind = session.End
	}
	req.Event = string(kind)
	return req
}

// nativeReply adds context to the conversation.
type nativeReply struct {
	Output nativeOutput `json:"hookSpecificOutput"`
}

type nativeOutput struct {
	Event   string `json:"hookEventName"`
	Context string `json:"additionalContext"`
}
