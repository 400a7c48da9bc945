package session

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/capture"
)

// trial is how long a digest lasts, and a capture that nobody confirms.
const trial = 30 * 24 * time.Hour

// Preview is what the rules find in a text.
type Preview struct {
	Captures []capture.Capture `json:"captures"`
}

// CaptureRequest is a text to try the rules on.
type CaptureRequest struct {
	Text   string `arg:"TEXT..."`
	DryRun bool   `help:"save nothing (required)"`
	Answer bool   `help:"take TEXT for the agent's answer"`
}

var CaptureOp = ops.Op[CaptureRequest, Preview]{
	Run: DryRun, Command: "capture", Usage: "--dry-run TEXT",
	Summary: "Show what a hook would save from a prompt",
	Examples: []string{
		`open-memex capture --dry-run "No, we use pnpm, not npm."`,
		`open-memex capture --dry-run --answer "It turns out the SDK retries every POST."`,
	},
}

// DryRun applies the rules to a prompt, or to an agent's answer, and saves nothing.
func DryRun(_ context.Context, ws *store.Workspace, req CaptureRequest) (Preview, error) {
	if !req.DryRun {
		return Preview{}, memex.Errorf(memex.CodeUsage, "capture only previews, and needs --dry-run").
			WithHint("add --dry-run, or save the text with `open-memex add`")
	}
	if strings.TrimSpace(req.Text) == "" {
		return Preview{}, memex.Errorf(memex.CodeInvalid, "the text is empty").WithHint("give a prompt to try the rules on")
	}
	if !ws.Settings.Enabled || !ws.Settings.Capture {
		ws.Warn("see `enabled` and `capture` in `open-memex config`", "capture is switched off, so a hook would save nothing")
	}
	rules := capture.FromPrompt
	if req.Answer {
		rules = capture.FromAnswer
	}
	words, err := ownWords(ws, req.Text)
	return Preview{store.List(rules(words))}, err
}

type savedCapture struct {
	capture.Capture
	id memex.ID
}

// keep saves captures. What the user asked for is not held to session_max.
func (c conversation) keep(tx *store.Tx, log *journal.Log, found []capture.Capture) (saved []savedCapture, err error) {
	// More requests than this in one prompt are a pasted document.
	const maxAtOnce = 10
	for _, one := range found[:min(maxAtOnce, len(found))] {
		id, keepErr := c.keepOne(tx, log, one)
		if err = errors.Join(err, keepErr); keepErr == nil && id != "" {
			log.NoteSaved(id)
			saved = append(saved, savedCapture{one, id})
		}
	}
	return saved, err
}

// keepOne returns no id for a capture that it leaves alone. It differs from
// memories.Save in who may confirm, and reads the snapshot that recall has just paid for.
func (c conversation) keepOne(tx *store.Tx, log *journal.Log, one capture.Capture) (memex.ID, error) {
	unasked := one.Rule != capture.Explicit
	at, forbidden := tx.Destination(string(one.Scope), one.Scope)
	if forbidden != nil || unasked && log.Captures >= tx.Settings.SessionMax {
		return "", nil
	}
	snapshot, err := tx.Snapshot(memex.Both)
	if err != nil {
		return "", err
	}
	equal := slices.DeleteFunc(slices.Clone(snapshot.Equal(one.Content)), func(e index.Entry) bool { return e.Location.Scope() != one.Scope })
	if i := slices.IndexFunc(equal, func(e index.Entry) bool { return e.Live(tx.Now()) }); i >= 0 {
		// Only the user confirms, by asking or by saying it again in another session.
		if one.Rule == capture.Discovery || unasked && slices.Contains(log.Saved, equal[i].ID) {
			return equal[i].ID, nil
		}
		f, err := tx.Read(equal[i])
		if err != nil {
			return "", err
		}
		return f.ID, tx.Confirm(f)
	}
	if unasked && slices.ContainsFunc(equal, turnedDown) {
		return "", nil
	}
	f, err := tx.Put(at, c.memory(one))
	if err == nil && unasked {
		log.Captures++
	}
	return f.ID, err
}

// turnedDown reports whether somebody chose to be rid of e, so that no rule may bring it back.
func turnedDown(e index.Entry) bool {
	return e.Status == memex.Retracted || e.Status == memex.Superseded || e.State == memex.Rejected
}

func (c conversation) memory(one capture.Capture) memex.Memory {
	m := memex.New(one.Content, c.ws.Now())
	m.Type, m.Source, m.Origin, m.Session = one.Type, one.Rule.Source(), one.Rule.Origin(), c.id
	m.Importance = cmp.Or(one.Rule.Importance(), c.ws.Settings.ImportanceDefault)
	if m.Source == memex.SourceCapture {
		m.ExpiresAt = m.CreatedAt.Add(trial)
	}
	return m
}
