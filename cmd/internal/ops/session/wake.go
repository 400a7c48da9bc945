package session

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops/digest"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

func (c conversation) start(ctx context.Context) (text string, err error) {
	var closeErr error
	if !c.event.Subagent { // first, so that the brief has the digest of a session that was killed
		wait, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		_, closeErr = digest.CloseIdle(wait, c.ws)
	}
	if !c.ws.Settings.Recall {
		return "", closeErr
	}
	brief, briefErr := c.brief(ctx)
	branch := c.ws.Branch()
	err = c.follow(ctx, func(t *turn) {
		t.trail.Branch = branch
		text = t.give(brief)
		if parent := t.trail.Agents[""]; c.event.Subagent && parent != nil {
			text = paragraphs(text, t.repeat("Shown to the agent that started you:\n", idsOf(parent.Shown)))
		}
	})
	return text, errors.Join(closeErr, briefErr, err)
}

// give records a brief. A client may ask for the same one again, which costs nothing.
func (t *turn) give(brief journal.Brief) string {
	isNew := false
	for _, id := range slices.Sorted(maps.Keys(brief.Shown)) {
		isNew = isNew || !t.agent.Knows(id)
		t.agent.Note(journal.Shown{ID: id, At: journal.AtBrief, Why: "it is in the brief"})
	}
	if isNew {
		t.agent.Spend(brief.Text)
	}
	return brief.Text
}

// brief gives the same words for the whole session, so that prompt caches hold,
// unless a memory in them has been retired or reworded.
func (c conversation) brief(ctx context.Context) (journal.Brief, error) {
	if kept, ok := c.keptBrief(); ok && c.ws.Holds(kept) {
		return kept, nil
	}
	// Half of the budget is left for what the work calls for.
	budget := min(c.ws.Settings.BriefMaxBytes, c.room, c.ws.Settings.SessionMaxBytes/2)
	brief, err := compose(c.ws, occasion{budget: budget, unasked: true, subagent: c.event.Subagent, loaded: c.echoes.Has})
	kept := journal.Brief{Text: brief.Text, Shown: map[memex.ID]string{}}
	for _, v := range brief.Memories {
		kept.Shown[v.ID] = memex.ContentHash(v.Content)
	}
	if err != nil || c.journal == "" {
		return kept, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return kept, c.ws.Update(ctx, memex.Project, func(tx *store.Tx) error { return c.journal.SaveBrief(tx, kept) })
}

func (c conversation) keptBrief() (journal.Brief, bool) {
	if c.journal == "" {
		return journal.Brief{}, false
	}
	return c.journal.Brief()
}

// compact renews the budget, and gives what the agent needs to go on: the brief,
// the state of its work, and the latest of what it was shown or has saved.
func (c conversation) compact(ctx context.Context) (text string, err error) {
	if !c.ws.Settings.Recall {
		return "", nil
	}
	brief, briefErr := c.brief(ctx)
	log := c.log()
	err = c.follow(ctx, func(t *turn) {
		earlier := slices.Concat(idsOf(t.agent.Shown), log.Saved)
		for i := range t.agent.Shown {
			t.agent.Shown[i].Lapsed = true
		}
		t.agent.Spent, t.agent.Evidence, t.agent.Told = 0, nil, nil
		text = t.give(brief)
		if state := log.Digest(journal.Digest{}, *t.trail).String(); state != "" && log.Scope.Covers(memex.InOutbox) {
			state = fenced("This conversation so far:\n    ", modeltext.Text(state))
			if len(state) < t.spare() {
				text = paragraphs(text, t.agent.Spend(state))
			}
		}
		text = paragraphs(text, t.repeat("Recalled or saved earlier in this conversation:\n", earlier))
	})
	return text, errors.Join(briefErr, err)
}

// spare is what may follow a brief in the same reply.
func (t *turn) spare() int {
	const lineEnds = 2
	return min(t.room, t.ws.Settings.SessionMaxBytes) - t.agent.Spent - lineEnds
}

// repeat shows the latest of some memories, in up to half of what is spare.
func (t *turn) repeat(heading string, ids []memex.ID) string {
	snapshot, err := t.ws.Snapshot(memex.Both)
	if err != nil {
		return "" // the brief has reported it
	}
	room := t.spare()/2 - len(modeltext.Fence(heading))
	lines := ""
	for _, id := range slices.Backward(ids) {
		e, ok := snapshot.Entry(id)
		if !ok || !e.Live(t.ws.Now()) || t.agent.Knows(id) || room < minEntryBytes {
			continue
		}
		for _, v := range view.All(t.ws, []index.Entry{e}) {
			if line := excerpt(v); len(line) <= room {
				lines = line + lines
				room -= len(line)
				t.agent.Note(journal.Shown{ID: id, At: journal.AtBrief, Why: "it came up earlier"})
			}
		}
	}
	return t.agent.Spend(fenced(heading, lines))
}

// idsOf returns what was shown after the brief.
func idsOf(shown []journal.Shown) (ids []memex.ID) {
	for _, s := range shown {
		if s.At != journal.AtBrief {
			ids = append(ids, s.ID)
		}
	}
	return ids
}
