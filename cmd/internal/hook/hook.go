// Package hook speaks the hook protocols of agents' clients. It turns their
// events into those of package session, and holds no rules of its own.
package hook

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/cmd/internal/store"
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
	// Text is the prompt or answer; for a tool, the query, content or id.
	Text     string `json:"text"`
	Subagent bool   `json:"subagent"`
	Type     string `json:"type"`
	Scope    string `json:"scope"`
	// Limit is a number, which models also send in quotes.
	Limit any `json:"limit"`

	// maxBytes is the most context that the client takes, if it has a limit.
	maxBytes int
}

// Reply answers a Request.
type Reply struct {
	// Context is for the model. There may be some beside an Error.
	Context string `json:"context"`
	// Disabled says that the settings switch off what was asked.
	Disabled bool   `json:"disabled"`
	Error    string `json:"error,omitempty"`
}

// Decode reads one Request.
func Decode(in io.Reader) (req Request, err error) {
	err = decode(in, &req)
	return req, err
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
	return replyOf(session.Handle(ctx, ws, session.Event{
		Kind: session.Kind(req.Event), Session: req.SessionID, Text: req.Text, Subagent: req.Subagent, MaxBytes: req.maxBytes,
	}))
}

func replyOf(text string, err error) Reply {
	if err == nil {
		return Reply{Context: text}
	}
	failure := memex.Explain(err)
	return Reply{Context: text, Error: failure.Message + " (" + failure.Hint + ")"}
}

// decode does not wait for the end of in, which a client may keep open.
func decode(in io.Reader, event any) error {
	limited := &io.LimitedReader{R: in, N: store.MaxRequestBytes}
	text := transform.NewReader(limited, unicode.BOMOverride(transform.Nop)) // as PowerShell pipes it
	err := json.NewDecoder(text).Decode(event)
	switch {
	case err == nil:
		return nil
	case limited.N == 0:
		return memex.Errorf(memex.CodeLimit, "the event is over the limit of %d bytes", store.MaxRequestBytes).WithHint("send less text")
	case errors.Is(err, io.EOF):
		err = errors.New("there is none")
	}
	return memex.Errorf(memex.CodeInvalid, "cannot read the event: %w", err).WithHint("send one JSON object; docs/sessions.md has its keys")
}
