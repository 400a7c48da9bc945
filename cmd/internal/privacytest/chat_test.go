package privacytest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/ops/session"
)

// chat is a conversation of the agent's, which may go on after its end.
type chat struct {
	id string
	// read are the personal secrets that it could have come by, through a hook or a tool.
	read []*secret
}

func events() []session.Kind {
	return append(session.Kinds(), session.RecallTool, session.StoreTool, session.GetTool)
}

func (r request) chat() *chat {
	id := fmt.Sprint(r.at.project, r.at.namespace, r.random.IntN(2), "-", len(r.history)/120)
	if r.chats[id] == nil {
		r.chats[id] = &chat{id: id}
		r.send(r.chats[id], pick(r.world, session.Start, session.Prompt), "Look into the retries of the payment client")
	}
	c := r.chats[id]
	for _, s := range r.secrets {
		if s.personal && r.readable(s) && !slices.Contains(c.read, s) {
			c.read = append(c.read, s)
		}
	}
	return c
}

// converse is one event, with what leads up to it.
func (r request) converse(kind session.Kind) {
	c := r.chat()
	readable := slices.DeleteFunc(slices.Clone(r.secrets), func(s *secret) bool { return !r.readable(s) })
	switch kind {
	case session.Prompt:
		said := r.query()
		if s := pick(r.world, readable...); s != nil {
			said = s.text()
		}
		r.send(c, kind, fmt.Sprintf(pick(r.world, "Plan my week, given this: %s", "%s. Never schedule deploys then.", "Remember that %s"), said))
	case session.Answer:
		said := "the queue drains hourly"
		if s := pick(r.world, slices.Concat(c.read, readable)...); s != nil {
			said = pick(r.world, s.wordings...)
		}
		r.send(c, session.Prompt, "What should I keep in mind while I work on "+r.fresh("ticket "))
		filler := strings.Repeat("All checks pass. ", pick(r.world, 0, 0, 15, 16))
		r.send(c, kind, filler+fmt.Sprintf(pick(r.world, "It turns out that %s.", "Done. By the way, %s, so I left it.", "The root cause is that %s."), said))
		if r.random.IntN(2) == 0 {
			r.send(c, session.End, "")
		}
	case session.GetTool:
		r.send(c, kind, r.id(nil))
	case session.End:
		r.user.Now = r.user.Now.Add(pick(r.world, time.Minute, time.Minute, 48*time.Hour))
		r.send(c, kind, "")
	default:
		r.send(c, kind, r.statement())
	}
}

// send also has the tokens send the event, under the same id and without the secret.
func (r request) send(c *chat, kind session.Kind, text string) {
	event := args{
		"event": kind, "session_id": c.id, "text": text, "path": "pay/retry.go", "command": "make deploy", "can_ask": r.random.IntN(2) == 0,
		"action": pick(r.world, "edit", "read", "run"),
	}
	if kind == session.BeforeTool {
		event["action"] = "run"
	}
	if kind != session.Start && kind != session.Prompt && r.random.IntN(6) == 0 {
		event["agent_id"] = "helper"
	}
	r.note("%v agent: %s %s %q", r.at, c.id, kind, text)
	if r.servers[r.at].hook(agent, event).ok {
		r.succeeded[string(kind)] = true
	}
	for _, s := range r.secrets {
		event["text"] = strings.ReplaceAll(event["text"].(string), s.mark, "")
	}
	who := pick(r.world, projectOnly, sharedOnly)
	r.expectHidden(who.audience(), fmt.Sprint("the ", who, " token's ", kind), r.servers[r.at].hook(who, event).text)
}
