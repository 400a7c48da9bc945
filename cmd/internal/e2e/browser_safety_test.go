//go:build browser

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

func TestBrowserKeepsMarkupAsText(t *testing.T) {
	t.Parallel()
	const markup = `<script>window.ran=1</script><img src=x onerror=window.ran=1> [go](javascript:window.ran=1) <a href="javascript:window.ran=1">go</a>`
	s := sandbox.NewRepo(t)
	s.Write("page.html", markup+"\n")
	id := s.Add("zebra "+markup+" hidden\u202e", "--tag", "<img src=x>", "--aliases", markup, "--anchor", "page.html")
	s.Run("submit", id)
	s.Run("edit", id, "okapi zebra "+markup+" hidden\u202e")
	s.Run("promote", id, "--reject", "--note", markup, "--by", markup)
	s.Run("promote", id, "--resubmit")
	s.Run("relate", s.Add(markup), "supports", id)
	s.Run("stale", "flag", id, "--reason", markup)
	s.Write("<img src=x>/file", "text\n")
	guarded := s.Add("No scripts", "--applies-to", "*.html", "--forbid", "<img src=x")
	serveConflict(s, "merged", "content: a\n", "content: b "+markup+"\n", "content: c "+markup+"\n")
	b := browserOpen(t, s)

	check := func(page, selector, text string) {
		t.Helper()
		b.see(selector, text)
		found := b.until(`[window.ran ?? 0, document.querySelectorAll("body script, main img, dialog img, [onerror], a:not([href^='#/'], [href='/'])").length]`)
		if found != "[0,0]" {
			t.Errorf("%s: scripts that ran, and elements made of text: %s", page, found)
		}
	}
	for _, c := range []struct{ page, selector, text string }{
		{"inbox", ".card a", markup},
		{"search?q=script", ".card a", markup},
		{"attention", ".choice", markup},
		{"graph", ".card a", markup},
		{"stats", ".bars a", "<img src=x>"},
		{"search?type=<img>", ".card, .problem", "<img>"},
		{"helping", ".folder", "<img src=x>"},
		{"memory/" + guarded, ".matches", markup},
		{"memory/" + id, ".diff", markup},
	} {
		b.visit(c.page)
		check(c.page, c.selector, c.text)
	}
	for _, selector := range []string{"h1", ".timeline .quote", ".listing", ".notice", ".facts"} {
		b.see(selector, markup)
	}
	b.see("h1 .unseen", "U+202E")
	b.press("e")
	b.until(`document.querySelector("dialog textarea")?.value.includes(%s)`, markup)
	check("the editor", "dialog .notice", markup)

	// Should a page ever slip, the policy is there.
	b.breaches.Store(true)
	b.until(`(() => { try { document.body.innerHTML = %s } catch (error) { return error instanceof TypeError } })()`, markup)
}

func TestBrowserSpellsOutInvisibleCharacters(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	const needed = "❤\ufe0f\u200d🔥 1\ufe0f\u20e3 می\u200cخواهم"
	s.Write(".memex/memories/hidden.yaml", "content: a\U000E0158 b\u200d c\u3164 🎉\ufe01 é\u200c\u200d\u200c "+needed+"\n")
	b := browserOpen(t, s)
	b.visit("memory/hidden")
	b.see("h1", "aU+E0158 bU+200D cU+3164 🎉U+FE01 é\u200c\u200dU+200C "+needed)
}

func TestBrowserRefusesAnotherSitesForm(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	b := browserOpen(t, s)
	// Another port of the same host is the worst case: the browser sends it our cookie.
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `<!doctype html><form method=post enctype=text/plain action="%s/api/add">
			<input type=hidden name='{"content":"planted' value='"}'><button>Win a prize</button></form>`, b.base)
	}))
	defer other.Close()

	b.do(chromedp.Navigate(other.URL))
	b.click("button", "Win a prize")
	b.see("body", "other websites are refused")
	if list := s.Run("list"); strings.Contains(list, "planted") {
		t.Error(list)
	}
}

func TestBrowserSignsInWithAReadOnlyToken(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	s.Add("A draft")
	token := serveToken(s, "guest", "--read-only", "--scope", "project")
	b := browserStart(t, serveStart(t, s, "serve").URL)

	b.fill("[name=token]", "omx_WRONG"+kb.Enter)
	b.see(".problem", "unknown or revoked")
	b.fill("[name=token]", token+kb.Enter)
	b.see(browserColumn("draft"), "A draft")
	b.see("#bar", "read-only")
	b.gone("main button, main input, button.primary")

	s.Run("token", "revoke", "guest")
	b.click("nav a", "Statistics")
	b.see(".problem", "revoked")
}
