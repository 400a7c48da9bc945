package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/clients"
	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/capture"
)

// The log keeps this much of a turn, which makes a digest fit its share of a brief.
const (
	maxLoggedPrompt = 200
	maxLoggedAnswer = 300
)

// prompt recalls before it captures, so that the user's words are not read back to them.
func (c conversation) prompt(ctx context.Context, text string) (string, error) {
	if clients.IsOurCommand(text) {
		return "", nil
	}
	words, maskErr := ownWords(c.ws, text)
	if words == "" {
		return "", maskErr
	}
	turn, found := c.hear(words)
	recalled, recallErr := c.recall(ctx, words)
	if turn.Prompt != "" && c.quotesPersonal(modeltext.Gist(withoutPersonal(words, found), 2*maxLoggedPrompt)) {
		turn.Prompt = ""
	}
	var saved []savedCapture
	var recordErr error
	if len(found) > 0 || c.journal != "" && c.listening {
		saved, recordErr = c.recordWith(ctx, found, func(log *journal.Log, save saver) {
			log.Begin(turn)
			for _, s := range save() {
				if s.Scope == memex.Personal {
					log.Current().Personal = append(log.Current().Personal, s.id)
				}
			}
		})
	}
	return paragraphs(recalled, receipt(found, saved)), errors.Join(recallErr, recordErr)
}

// hear returns what to log of a prompt, and what to save.
func (c conversation) hear(words string) (journal.Turn, []capture.Capture) {
	if !c.listening {
		return journal.Turn{}, nil
	}
	if capture.Declines(words) {
		return journal.Turn{OffRecord: true}, nil
	}
	found := capture.FromPrompt(words)
	return journal.Turn{Prompt: modeltext.Gist(withoutPersonal(words, found), maxLoggedPrompt)}, found
}

// answer may come several times in a turn; the last is its outcome.
func (c conversation) answer(ctx context.Context, text string) error {
	if !c.listening || c.knowsWithdrawn() {
		return nil
	}
	words, err := ownWords(c.ws, text)
	if words == "" {
		return err
	}
	found := capture.FromAnswer(words)
	found = slices.DeleteFunc(found, func(one capture.Capture) bool { return c.quotesPersonal(one.Content) })
	if len(found) == 0 && c.journal == "" {
		return nil
	}
	outcome := modeltext.Gist(words, maxLoggedAnswer)
	private := c.quotesPersonal(modeltext.Gist(words, 2*maxLoggedAnswer)) // the cut may halve a quote
	_, err = c.recordWith(ctx, found, func(log *journal.Log, save saver) {
		turn := log.Current()
		if turn.OffRecord {
			return
		}
		turn.Answer = outcome
		if private || c.repeatsPersonal(*turn, outcome) {
			turn.Answer = ""
		}
		if !turn.Discovered && len(found) > 0 && !c.repeatsPersonal(*turn, found[0].Content) {
			turn.Discovered = len(save()) > 0
		}
	})
	return err
}

// ownWords masks before anything is cut, since half a secret matches no rule.
func ownWords(ws *store.Workspace, text string) (string, error) {
	// Of a text that is longer, the rules would read only an earlier part.
	const most = 256 << 10
	text, _ = textutil.Clip(strings.ToValidUTF8(text, "\ufffd"), most)
	masked, _, err := ws.Mask(text)
	return capture.OwnWords(masked), err
}

// receipt tells the agent what was saved, so that it saves no rewording, and
// what the user asked for in vain, so that it does not claim otherwise.
func receipt(found []capture.Capture, saved []savedCapture) string {
	var notes []string
	for _, s := range saved {
		notes = append(notes, fmt.Sprintf("Saved from this prompt as id=%s (%s, %s); do not save it again.", s.id, s.Type, s.Scope))
	}
	if len(saved) < len(found) && found[0].Rule == capture.Explicit {
		notes = append(notes, "Something that the user asked to have remembered was not saved: save it yourself, or tell them.")
	}
	return fenced("", strings.Join(notes, "\n"))
}
