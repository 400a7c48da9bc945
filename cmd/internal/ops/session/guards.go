package session

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/guard"
	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/recall"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/toolcall"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// beforeTool has the client ask the user before a guarded command, and reminds
// the agent of missing companions before a commit.
func (c conversation) beforeTool(ctx context.Context) (reply Reply, err error) {
	if !c.ws.Settings.Recall {
		return reply, nil
	}
	table, err := c.ws.LastTable()
	guarded := table.Guarded()
	if err != nil || len(guarded) == 0 {
		return reply, err
	}
	err = c.follow(ctx, func(t *turn) {
		d := delivery{turn: t, at: string(toolcall.Run)}
		var reasons []string
		for _, call := range c.event.Calls {
			for _, card := range guarded {
				if reason := d.beforeCommand(card, call.Command); reason != "" && len(reasons) < mostAtTool {
					reasons = append(reasons, reason)
				}
			}
		}
		reply = Reply{Context: d.text(), Ask: strings.Join(reasons, "\n")}
	})
	return reply, err
}

// beforeCommand returns the reason to ask the user, if there is one.
func (d *delivery) beforeCommand(card recall.Card, command string) (reason string) {
	rule := guard.New(card.ID, card.AppliesTo, card.Guard)
	if path, broken := d.unaccompanied(rule); broken && guard.Commits(command) {
		d.remind(card, rule, path)
	}
	if !d.event.CanAsk || !rule.Questions(command) {
		return ""
	}
	f, power := d.armed(card)
	if power < guard.Asks {
		return ""
	}
	d.agent.Once("command", string(card.ID), command) // so that it is not told again afterwards
	d.breach(card, "The user was asked, since this command is guarded")
	return fmt.Sprintf("open-memex %s: %s", rules.ShortID(f.ID), modeltext.Gist(f.Content, 3*modeltext.GistBytes))
}

// addBreaches tells the agent of the guards that steps have broken.
func (d *delivery) addBreaches(guarded []recall.Card, steps []toolcall.Step) {
	added := make([]string, len(steps))
	for i, step := range steps {
		var text strings.Builder
		for _, line := range step.Added {
			text.WriteString(line.Text + "\n")
		}
		added[i] = text.String()
	}
	for _, card := range guarded {
		rule := guard.New(card.ID, card.AppliesTo, card.Guard)
		for i, step := range steps {
			switch step.Action {
			case toolcall.Edit:
				d.afterEdit(card, rule, step, added[i])
			case toolcall.Run:
				d.afterCommand(card, rule, step.Command)
			}
		}
	}
}

func (d *delivery) afterEdit(card recall.Card, rule *guard.Rule, step toolcall.Step, added string) {
	const mostLines = 3
	var places []string
	for _, found := range rule.Forbidden(step.Path, added, 0) {
		line := step.Added[found.Number]
		if len(places) < mostLines && d.agent.Once("forbid", string(card.ID), step.Path, strings.TrimSpace(line.Text)) {
			places = append(places, d.quote(step.Path, line))
		}
	}
	if len(places) > 0 {
		d.breach(card, "This edit breaks a rule at "+strings.Join(places, " and "))
	}
	if _, inScope := rule.Unaccompanied([]string{step.Path}); !inScope {
		return
	}
	if _, broken := d.unaccompanied(rule); (broken || len(d.trail.Edited) == 0) && d.agent.Once("with", string(card.ID)) {
		d.breach(card, modeltext.Gist(fmt.Sprintf("When %s changes, %s must change too", step.Path, rule.Companions()), 2*modeltext.GistBytes))
	}
}

func (d *delivery) quote(path string, line toolcall.Line) string {
	const mostBytes = 120
	if line.Number > 0 {
		path += fmt.Sprint(":", line.Number)
	}
	text, _, _ := d.ws.Mask(line.Text) // without rules to mask by, it is empty
	return modeltext.Gist(path, modeltext.GistBytes) + " `" + modeltext.Gist(text, mostBytes) + "`"
}

// afterCommand is for the clients and the guards that could not ask.
func (d *delivery) afterCommand(card recall.Card, rule *guard.Rule, command string) {
	if rule.Questions(command) && d.agent.Once("command", string(card.ID), command) {
		d.breach(card, "That command is guarded; tell the user that you ran it")
	}
	if path, broken := d.unaccompanied(rule); broken && guard.Commits(command) {
		d.remind(card, rule, path)
	}
}

func (d *delivery) unaccompanied(rule *guard.Rule) (string, bool) {
	return rule.Unaccompanied(d.trail.Edited)
}

// remind asks git, since a command such as a generator may have changed the companions.
func (d *delivery) remind(card recall.Card, rule *guard.Rule, path string) {
	if !d.agent.Once("commit", string(card.ID)) {
		return
	}
	if _, broken := rule.Unaccompanied(slices.Concat(d.trail.Edited, d.ws.BranchFiles())); broken {
		d.breach(card, modeltext.Gist(fmt.Sprintf("For this commit: %s changed, and %s did not", path, rule.Companions()), 2*modeltext.GistBytes))
	}
}

// armed reads a guarded memory, and says what its guard may do as the file is now.
func (d *delivery) armed(card recall.Card) (memex.File, guard.Power) {
	f, ok := d.open(card)
	if !ok || f.Guard.Forbid != card.Guard.Forbid || f.Guard.Command != card.Guard.Command {
		return f, guard.Idle
	}
	return f, view.Power(d.ws, index.EntryOf(f))
}

// breach is given even when the budget is spent, and repeats the memory if the agent has seen it.
func (d *delivery) breach(card recall.Card, what string) {
	if d.entries >= mostAtTool {
		return
	}
	if f, power := d.armed(card); power >= guard.Tells {
		d.add(f.ID, what+":\n"+excerpt(view.Alone(d.ws, f)), "its guard was broken")
	}
}
