package memories

import (
	"context"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/internal/glob"
	"github.com/open-memex/open-memex/memex"
)

// Guard sets the parts of a memory's guard. What is nil stays, and what is empty goes.
type Guard struct {
	Forbid  *string  `help:"report added lines that match the RE2 <PATTERN>, in the files it applies to" agent:"RE2 that added lines must not match"`
	With    []string `help:"report a change to the files it applies to, unless a file that matches <GLOB> changes too" repeat:"" split:"\n" agent:"Globs, of which one must change too"`
	Command *string  `help:"ask the user before an agent runs a command that matches the RE2 <PATTERN>" agent:"RE2 of shell commands to ask the user about"`
}

func (g Guard) applyTo(guard *memex.Guard) {
	if g.Forbid != nil {
		guard.Forbid = *g.Forbid
	}
	if g.With != nil {
		guard.With = glob.Split(strings.Join(g.With, "\n"))
	}
	if g.Command != nil {
		guard.Command = *g.Command
	}
}

// checkGuard also refuses a pattern that masking would turn into another one.
func checkGuard(ws *store.Workspace, g memex.Guard) error {
	if err := g.Check(); err != nil || g.IsZero() {
		return err
	}
	for _, pattern := range []string{g.Forbid, g.Command} {
		if _, masked, err := ws.Mask(pattern); err != nil {
			return err
		} else if masked {
			return memex.Errorf(memex.CodeInvalid, "a pattern of the guard holds what looks like a secret").
				WithHint("describe its shape instead, as in sk_live_[0-9a-z]+")
		}
	}
	return nil
}

// reach says what a guard that was just saved matches. The memory is saved, so a failure is only a warning.
func reach(ctx context.Context, ws *store.Workspace, m memex.Memory) *view.Reach {
	if m.Guard.IsZero() {
		return nil
	}
	r, err := view.ReachOf(ctx, ws, m)
	if err != nil {
		ws.Warn(memex.Explain(err).Hint, "cannot tell what the guard matches: %v", err)
		return nil
	}
	return r
}
