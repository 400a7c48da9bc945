//go:build browser

package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

// audit fails the test for what axe-core holds to be serious on the page as it stands.
func (b browserTab) audit(what string) {
	b.t.Helper()
	if b.until(`[typeof axe]`) == `["undefined"]` {
		source, err := os.ReadFile(filepath.Join(os.Getenv("NODE_PATH"), "axe-core", "axe.min.js"))
		serveMust(b.t, err)
		_, err = chromedp.Run(b.ctx, chromedp.Evaluate[bool](string(source)+"; true"))
		serveMust(b.t, err)
	}
	b.until(`(window.found = null, axe.run({ preload: false, resultTypes: ["violations"] }).then(({ violations }) => {
		window.found = violations.filter(({ impact }) => ["serious", "critical"].includes(impact)).map(({ id, nodes }) => id + ": " + nodes[0].html);
	}))`)
	if found := b.until(`window.found`); found != "[]" {
		b.t.Errorf("%s: %s", what, found)
	}
}

func TestBrowserPagesAreAccessible(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	s.Write("pay/retry.go", "const attempts = 3\n")
	s.Git("add", "-A")
	s.Git("commit", "-q", "-m", "Code")
	id := s.Add("We retry `attempts` times", "--anchor", "pay/retry.go", "--applies-to", "pay", "--forbid", "attempts", "--tag", "pay")
	s.Run("stale", "flag", id, "--reason", "It looks wrong")
	s.Write("pay/retry.go", "const attempts = 4\n")
	s.Run("relate", s.Add("Said in passing", "--source", "capture"), "supports", id)
	serveConflict(s, "deploys", "content: Do not deploy\n", "content: Do deploy\n", "content: Do not ever deploy\n")
	for _, state := range []string{"proposed", "approved", "published", "rejected"} {
		s.Write(".memex/memories/"+state+".yaml", "content: It is "+state+"\nreview_state: "+state+"\n")
	}
	s.Input(`{"event":"start","session_id":"s"}`).Run("hook", "opencode")

	for theme, width := range map[string]int64{"light": 1400, "dark": 1400, "light narrow": 375} {
		t.Run(theme, func(t *testing.T) {
			t.Parallel()
			b := browserOpen(t, s.For(t))
			b.do(chromedp.EmulateViewport(width, 900))
			if theme == "dark" {
				b.press("t")
			}
			for _, page := range [][2]string{
				{"search?q=retry", "mark"}, {"attention", ".patch"}, {"graph", "canvas"}, {"stats", ".bars"},
				{"helping", ".conversation"}, {"memory/" + id, ".matches"}, {"inbox", ".card"},
			} {
				b.until(`location.hash = %s`, "#/"+page[0])
				b.see(page[1], "")
				b.audit(page[0])
			}
			b.press("jx")
			b.audit("a selection")
			for _, key := range []string{"s", "c", "n", "?"} {
				b.press(key)
				b.see("dialog", "")
				b.audit("the dialog of " + key)
				b.click("dialog footer [type=button]", "")
				b.gone("dialog")
			}
			b.press(kb.Escape)

			// The mouse rests on each kind of button in turn.
			for _, selector := range []string{"#bar .primary", "#bar .quiet", ".card .next", ".card .quiet", "#uncommitted button"} {
				xy := serveDecode[[2]float64](t, b.reach(selector, ""))
				b.do(chromedp.MouseEvent("mouseMoved", xy[0], xy[1]))
				b.see(selector+":hover", "")
				b.until(browserContrast+" >= 4.5", selector+":hover")
			}
			b.click("#leave", "")
			b.see("h1", "Sign in")
			b.audit("signing in")
		})
	}
}

// browserContrast is the ratio between a button's text and its own background. axe-core
// cannot judge that: it takes two equal colours for text that is meant to be hidden.
const browserContrast = `((style) => {
	const { Color, getContrast } = axe.commons.color;
	return getContrast(new Color().parseString(style.backgroundColor), new Color().parseString(style.color));
})(getComputedStyle(document.querySelector(%s)))`
