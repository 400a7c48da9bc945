package hook

import (
	"cmp"

	"github.com/open-memex/open-memex/cmd/internal/clients"
	"github.com/open-memex/open-memex/cmd/internal/modeltext"
)

// nativeReply has the keys of every client. It never allows or denies a call.
type nativeReply struct {
	Nested *nestedReply `json:"hookSpecificOutput,omitempty"`
	// Copilot CLI reads its context here, and VS Code, from the same hook, in Nested.
	Context string `json:"additionalContext,omitempty"`

	// Cursor's.
	CursorContext string `json:"additional_context,omitempty"`
	Permission    string `json:"permission,omitempty"`
	ForUser       string `json:"user_message,omitempty"`
	ForAgent      string `json:"agent_message,omitempty"`
}

type nestedReply struct {
	Event    string `json:"hookEventName"`
	Context  string `json:"additionalContext,omitempty"`
	Decision string `json:"permissionDecision,omitempty"`
	Reason   string `json:"permissionDecisionReason,omitempty"`
}

const ask = "ask"

// replyFor returns what a client takes at a moment, or nil if it is best told nothing.
func replyFor(c clients.Client, moment clients.Moment, r Reply) any {
	switch {
	case c == clients.OpenCode:
		return r
	case c == clients.Cursor && r.Ask != "":
		return nativeReply{Permission: ask, ForUser: r.Ask, ForAgent: cmp.Or(r.Context, r.Ask)}
	case c == clients.Cursor && moment == clients.BeforeRun:
		return nativeReply{ForAgent: r.Context}
	case c == clients.Cursor:
		return nativeReply{CursorContext: r.Context}
	case r.Context+r.Ask == "" && c == clients.Gemini: // which would take standard error for the reply
		return nativeReply{}
	case r.Context+r.Ask == "":
		return nil
	}
	nested := &nestedReply{Event: c.Protocol().Events[moment], Context: r.Context}
	if r.Ask != "" {
		nested.Decision, nested.Reason = ask, r.Ask
	}
	switch c {
	case clients.Gemini:
		nested.Context = modeltext.WithoutAngles(r.Context)
	case clients.Copilot:
		return nativeReply{Nested: nested, Context: r.Context}
	}
	return nativeReply{Nested: nested}
}
