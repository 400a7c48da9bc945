package session

import (
	"context"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/capture"
)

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
	find := capture.FromPrompt
	if req.Answer {
		find = capture.FromAnswer
	}
	words, err := ownWords(ws, req.Text)
	return Preview{view.List(find(words))}, err
}
