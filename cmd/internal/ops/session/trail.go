package session

import (
	"cmp"
	"context"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/store/journal"
)

// unnamed is a subagent whose client has not given it an id, or not yet.
const unnamed = "?"

// turn is an event's hold on the trail.
type turn struct {
	conversation
	trail *journal.Trail
	agent *journal.Agent
}

// follow runs change on the conversation's trail. If that cannot be kept, change
// still runs, on an empty one: a memory shown twice is better than none.
func (c conversation) follow(ctx context.Context, change func(*turn)) (err error) {
	ran := false
	run := func(trail *journal.Trail) {
		ran = true
		if len(trail.Agents) == 0 {
			trail.Withdrawal = c.ws.LastWithdrawal()
		}
		trail.Client, trail.Scope = cmp.Or(c.event.Client, trail.Client), c.ws.Access.Scope
		trail.SeenAt = c.ws.Now().UTC()
		t := &turn{c, trail, c.agentIn(trail)}
		t.agent.SeenAt = trail.SeenAt
		change(t)
	}
	if c.trail != "" {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		err = c.trail.Follow(ctx, run)
	}
	if !ran {
		run(&journal.Trail{Agents: map[string]*journal.Agent{}})
	}
	return err
}

func (c conversation) agentIn(trail *journal.Trail) *journal.Agent {
	name := ""
	if c.event.Subagent {
		name = cmp.Or(c.event.Agent, unnamed)
	}
	if trail.Agents[name] != nil && c.event.Kind != SubagentStart {
		return trail.Agents[name]
	}
	agent := &journal.Agent{}
	if started := trail.Agents[unnamed]; started != nil && name != "" && c.event.Kind != SubagentStart {
		agent.Shown, agent.Spent = slices.Clone(started.Shown), started.Spent
	}
	trail.Agents[name] = agent
	return agent
}

// left is what the agent may still be given unasked at this event.
func (t *turn) left() int { return min(t.room, t.ws.Settings.SessionMaxBytes-t.agent.Spent) }
