package session

import (
	"context"
	"errors"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops/digest"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

func (c conversation) start(ctx context.Context) (string, error) {
	// First, so that the brief has the digest of a session that was killed.
	wait, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, closeErr := digest.CloseIdle(wait, c.ws)
	text, err := c.brief(ctx)
	return text, errors.Join(closeErr, err)
}

// brief gives the same words for the whole session, so that prompt caches hold,
// unless a memory in them has been retired or reworded.
func (c conversation) brief(ctx context.Context) (string, error) {
	if !c.ws.Settings.Recall {
		return "", nil
	}
	snapshot, err := c.ws.Snapshot(memex.Both)
	if err != nil {
		return "", err
	}
	if kept, ok := c.keptBrief(); ok && c.stillHolds(kept, snapshot) {
		return kept.Text, nil
	}
	brief, err := Wake(ctx, c.ws, BriefRequest{MaxBytes: new(min(c.ws.Settings.BriefMaxBytes, c.room))})
	if err != nil || c.journal == "" {
		return brief.Text, err
	}
	kept := journal.Brief{Text: brief.Text, Shown: map[memex.ID]string{}}
	for _, v := range brief.Memories {
		kept.Shown[v.ID] = memex.ContentHash(v.Content)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return brief.Text, c.ws.Update(ctx, memex.Project, func(tx *store.Tx) error { return c.journal.SaveBrief(tx, kept) })
}

func (c conversation) keptBrief() (journal.Brief, bool) {
	if c.journal == "" {
		return journal.Brief{}, false
	}
	return c.journal.Brief()
}

func (c conversation) stillHolds(kept journal.Brief, snapshot *index.Snapshot) bool {
	for id, hash := range kept.Shown {
		if e, ok := snapshot.Entry(id); !ok || !e.Live(c.ws.Now()) || e.ContentHash != hash {
			return false
		}
	}
	return true
}

// compact returns the brief and as many of the session's memories as a second
// brief would hold: those it saved, then those last recalled.
func (c conversation) compact(ctx context.Context) (string, error) {
	if !c.ws.Settings.Recall {
		return "", nil
	}
	brief, briefErr := c.brief(ctx)
	snapshot, err := c.ws.Snapshot(memex.Both)
	if err != nil {
		return brief, err
	}
	const heading = "Recalled or saved earlier in this conversation:\n"
	room := min(c.ws.Settings.BriefMaxBytes, c.room-len(brief)-len("\n")) - len(modeltext.Fence(heading))
	kept, _ := c.keptBrief()
	log, lines := c.log(), ""
	recalled := slices.DeleteFunc(log.Recalled, func(id memex.ID) bool { return slices.Contains(log.Saved, id) })
	for _, id := range slices.Backward(slices.Concat(recalled, log.Saved)) {
		e, ok := snapshot.Entry(id)
		if _, shown := kept.Shown[id]; shown || !ok || !e.Live(c.ws.Now()) || room < minEntryBytes {
			continue
		}
		for _, v := range view.All(c.ws, []index.Entry{e}) {
			if line := excerpt(v); len(line) <= room {
				lines, room = line+lines, room-len(line)
			}
		}
	}
	return paragraphs(brief, fenced(heading, lines)), briefErr
}
