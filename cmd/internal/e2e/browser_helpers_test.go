//go:build browser

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
	"github.com/open-memex/open-memex/memex"
)

// browserPatience is spent only by a test that fails.
const browserPatience = time.Minute

// browserTab is real Chromium, driven by mouse and keys.
type browserTab struct {
	t    *testing.T
	ctx  context.Context
	base string
	// breaches is set once a test breaks the policy on purpose.
	breaches *atomic.Bool
}

// browserOpen runs `ui` and follows its link.
func browserOpen(t *testing.T, s sandbox.Shell) browserTab {
	t.Helper()
	link := serveStart(t, s, "ui", "--no-browser").URL
	tab := browserStart(t, link)
	tab.see("nav a", "Inbox")
	return tab
}

// browserStart also fails the test on any exception, and on any breach of the
// content security policy, which a request to another host would be.
func browserStart(t *testing.T, url string) browserTab {
	t.Helper()
	// Not t.TempDir: Chromium's sockets need a short path, and its helpers outlive it for a moment.
	home, err := os.MkdirTemp("", "chromium")
	serveMust(t, err)
	options := append(chromedp.DefaultExecAllocatorOptions[:], // these add --no-sandbox for root alone
		chromedp.DisableGPU, chromedp.WindowSize(1400, 1000), chromedp.UserDataDir(home),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP memex.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("ignore-certificate-errors", true), // the tests' own certificates
		chromedp.NoInheritEnv, chromedp.Env("HOME="+home, "TMPDIR="+home, "PATH="+os.Getenv("PATH")),
		chromedp.WSURLReadTimeout(browserPatience))
	allocator, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	ctx, _ := chromedp.NewContext(allocator)
	messages, heard, breaches := chromedp.Console(ctx), make(chan struct{}), new(atomic.Bool)
	go func() {
		defer close(heard)
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.Source != "network" && !breaches.Load() && (m.IsException() || m.Type == "error") { // tests provoke refusals
				t.Errorf("the console says: %s", m)
			}
		}
	}()
	t.Cleanup(func() {
		_ = chromedp.Cancel(ctx) // stop kills what does not leave
		stop()
		<-heard
		_ = os.RemoveAll(home)
	})
	base, _, _ := strings.Cut(url, "/login")
	tab := browserTab{t, ctx, base, breaches}
	tab.do(chromedp.Navigate(url))
	return tab
}

func (b browserTab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, browserPatience)
	defer cancel()
	serveMust(b.t, chromedp.Do(ctx, steps...))
}

// until waits for a script to give anything but null, false or undefined, on a
// page that is not being drawn. Strings in args go in as literals.
func (b browserTab) until(script string, args ...any) string {
	b.t.Helper()
	for i, arg := range args {
		args[i], _ = json.Marshal(arg)
	}
	script = fmt.Sprintf(script, args...)
	var last error
	for start := time.Now(); time.Since(start) < browserPatience; time.Sleep(20 * time.Millisecond) {
		var value string // a page that is loading answers with an error
		value, last = chromedp.Run(b.ctx, chromedp.Evaluate[string](`JSON.stringify(!document.querySelector("[aria-busy=true]") && (`+script+`) || false)`))
		if last == nil && value != "false" {
			return value
		}
	}
	text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](`location.hash + "\n" + document.body.innerText.slice(0, 2000)`))
	b.t.Fatalf("never true (%v): %s\nThe page:\n%s", last, script, text)
	return ""
}

const browserFind = `[...document.querySelectorAll(%s)].find((e) => e.textContent.includes(%s))`

// see waits for an element that holds text.
func (b browserTab) see(selector, text string) {
	b.t.Helper()
	b.until(browserFind, selector, text)
}

func (b browserTab) gone(selector string) {
	b.t.Helper()
	b.until(`!document.querySelector(%s)`, selector)
}

func (b browserTab) click(selector, text string) {
	b.t.Helper()
	b.clickAt(b.reach(selector, text))
}

// reach waits until the mouse can reach an element that holds text, and returns where.
func (b browserTab) reach(selector, text string) string {
	b.t.Helper()
	return b.until(`((element) => {
		element?.scrollIntoView({ block: "center" });
		const box = element?.getClientRects()[0];
		const point = box && [box.x + box.width / 2, box.y + box.height / 2];
		return point && element.contains(document.elementFromPoint(...point)) && point;
	})(`+browserFind+`)`, selector, text)
}

func (b browserTab) clickAt(point string) {
	b.t.Helper()
	xy := serveDecode[[2]float64](b.t, point)
	b.do(chromedp.MouseClickXY(xy[0], xy[1]))
}

// press types wherever the focus is.
func (b browserTab) press(keys string) {
	b.t.Helper()
	b.until("true")
	b.do(chromedp.KeyEvent(keys))
}

// fill types over what a field holds.
func (b browserTab) fill(selector, text string) {
	b.t.Helper()
	b.click(selector, "")
	b.until(`document.activeElement.matches(%s) && !document.activeElement.select()`, selector)
	b.press(text)
}

// confirm presses a dialog's main button, and waits for the dialog to go.
func (b browserTab) confirm(label string) {
	b.t.Helper()
	b.until(`document.querySelectorAll("dialog").length === 1 && (window.confirmed = document.querySelector("dialog")).open`)
	b.click("dialog .primary", label)
	b.until(`!window.confirmed?.isConnected`)
}

// visit loads a page afresh.
func (b browserTab) visit(page string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.base+"/#/"+page))
	b.until(`document.querySelector("main[aria-busy=false]")`)
}

// count waits until a selector finds n elements.
func (b browserTab) count(selector string, n int) {
	b.t.Helper()
	b.until(`document.querySelectorAll(%s).length === %s`, selector, n)
}

// doubleClick presses an element twice, as a person's double click does.
func (b browserTab) doubleClick(selector, text string) {
	b.t.Helper()
	xy := serveDecode[[2]float64](b.t, b.reach(selector, text))
	b.do(chromedp.MouseClickXY(xy[0], xy[1]), chromedp.MouseClickXY(xy[0], xy[1], chromedp.ClickCount(2)))
}

// back is the browser's button.
func (b browserTab) back() {
	b.t.Helper()
	b.until(`!history.back()`)
}

// browserCard selects a memory's card.
func browserCard(id string) string { return ".card[data-id='" + id + "']" }

// browserColumn selects the cards in a column of the inbox.
func browserColumn(state string) string { return ".column[data-state=" + state + "] .card" }

type browserMemory struct {
	Content, Type, Status, Stale string
	ReviewState                  string `json:"review_state"`
	ApprovedBy                   string `json:"approved_by"`
	ReviewNote                   string `json:"review_note"`
	Tags                         []string
	AppliesTo                    []string `json:"applies_to"`
	Guard                        memex.Guard
}

// browserGet asks the command line what the pages have done.
func browserGet(s sandbox.Shell, id string) (m browserMemory) {
	s.JSON(&m, "get", id)
	return m
}
