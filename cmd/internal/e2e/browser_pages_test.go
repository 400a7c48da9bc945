//go:build browser

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

func TestBrowserSearchesAsYouType(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	s.Add("🎉 Café payments carry an idempotency key", "--type", "constraint", "--tag", "billing")
	s.Add("I like idempotent scripts", "--scope", "personal", "--type", "preference")
	s.Add("Staging is restored on Mondays")
	b := browserOpen(t, s)
	const cards = `document.querySelectorAll("#results .card").length === %s`

	b.click("nav a", "Search")
	b.until(cards, 3)
	b.press("idemp")
	b.until(cards, 2)
	b.until(`[...document.querySelectorAll("mark")].map((e) => e.textContent).sort().join() === "idempotency,idempotent"`)
	b.do(chromedp.SendKeys("[name=type]", "pref"))
	b.until(cards, 1)
	b.see("#results", "scripts")

	b.do(chromedp.Reload()) // the address holds the search
	b.until(cards+` && document.querySelector("[name=q]").value === "idemp"`, 1)
	b.fill("[name=tag]", "billing")
	b.see(".empty", "Nothing matches")

	b.visit("search")
	b.fill("[name=tag]", "bil")
	b.click(".suggestions button", "billing")
	b.until(cards, 1)
	b.see("#results", "payments")
}

func TestBrowserEditsSupersedesAndForgets(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	s.Write("pay/retry.go", "package pay\n\nconst attempts = 3\n")
	id := s.Add("We retry three times", "--anchor", "pay/retry.go:3")
	s.Run("submit", id)
	b := browserOpen(t, s)

	b.click(".card a", "We retry")
	b.see(".listing [data-line='3']", "const attempts = 3")
	b.click("article button", "Edit")
	b.fill("dialog textarea", "We retry five times")
	s.Run("edit", id, "We retry four times")
	s.Run("submit", id)
	b.click("dialog .primary", "Save")
	b.see("dialog .problem", "has changed")
	b.see("dialog .choice", "We retry four times")
	if m := browserGet(s, id); m.Content != "We retry four times" {
		t.Fatalf("the refused edit left %+v", m)
	}
	b.click("dialog .choice", "We retry five times")
	b.confirm("Save")
	b.see("h1", "We retry five times")

	b.click("article button", "Supersede")
	b.fill("dialog textarea", "We retry seven times")
	b.confirm("Supersede")
	b.see("h1", "We retry seven times")
	b.until(`[...document.querySelectorAll(".diff")].map((e) => e.querySelector("del").textContent + ">" + e.querySelector("ins").textContent).join()
		=== "five>seven,four>five,three>four"`)

	b.click("article button", "Discard")
	b.click("dialog button", "Cancel")
	b.gone("dialog")
	if len(s.FilesHolding(s.Data, "seven")) == 0 {
		t.Fatal("forgotten without a confirmation")
	}
	b.click("article button", "Discard")
	b.confirm("Discard")
	b.see("h1", "Inbox")
	if files := s.FilesHolding(s.Data, "seven"); len(files) > 0 {
		t.Errorf("still in %v", files)
	}
}

func TestBrowserGraphFitsStaysPutAndShowsStatus(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	for i := range 50 {
		s.Write(fmt.Sprintf(".memex/memories/m%02d.yaml", i), fmt.Sprintf("content: Rule %d\nlinks: [{type: refines, to: m%02d}]\n", i, (i/4+49)%50))
	}
	s.Write(".memex/memories/m00.yaml", "content: The old rule\nstatus: superseded\nsuperseded_by: m01\n")
	b := browserOpen(t, s)
	// A canvas has no elements, so cytoscape is asked what it drew.
	const drawn = `((canvas, cy = canvas?._cyreg?.cy) => cy && canvas.style.height && `
	const end = `)(document.querySelector(".canvas"))`
	for _, width := range []int64{375, 1400} {
		b.do(chromedp.EmulateViewport(width, 900))
		b.visit("graph")
		b.until(drawn + `cy.zoom() === 1 && cy.nodes().length === 30 && cy.nodes().every((node) => {
			const box = node.renderedBoundingBox();
			const alone = cy.nodes().filter((other) => Math.abs(other.position().x - node.position().x) < 130 && other.position().y === node.position().y).length === 1;
			return alone && box.x1 >= 0 && box.y1 >= 0 && box.x2 <= canvas.clientWidth && box.y2 <= canvas.clientHeight;
		})` + end)
	}
	b.visit("graph/m04")
	b.until(drawn + `cy.$("#m00").data("label").startsWith("SUPERSEDED") && cy.$("#m00").style("border-style") === "dashed"` + end)

	const where = drawn + `(({ x, y }, box) => [box.x + x, box.y + y])(cy.$("#m00").renderedPosition(), canvas.getBoundingClientRect())` + end
	point := b.until(where)
	b.clickAt(point)
	b.see(".caption a", "The old rule")
	if now := b.until(where); now != point {
		t.Errorf("it moved from %s to %s", point, now)
	}
	b.clickAt(point)
	b.see("h1", "The old rule")
	b.see(".links li", "refined by")
}

func TestBrowserCountsOpenWhatTheyCount(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	s.Write(".memex/memories/own.yaml", "content: Restart the workers first\ntype: runbook\n")
	s.Run("supersede", s.Add("Refunds are updates", "--type", "decision"), "Refunds are reversals")
	b := browserOpen(t, s)
	b.click("nav a", "Statistics")
	b.until(`((width) => width("runbook") > 10 && Math.abs(width("decision") - 2 * width("runbook")) < 1)(
		(type) => document.querySelector("a[href$='" + type + "'] .bar")?.getBoundingClientRect().width)`)
	for name, n := range map[string]int{"runbook": 1, "decision": 2, "superseded": 1} {
		b.click(".bars a", name)
		b.count("#results .card", n)
		b.back()
	}
}

func TestBrowserGoesBackToTheSamePlace(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	for i := range 70 {
		s.Write(fmt.Sprintf(".memex/memories/m%02d.yaml", i), fmt.Sprintf("content: Ledger rule %d\ncreated_at: 2026-01-01\n", i))
	}
	b := browserOpen(t, s)
	b.visit("search")
	b.press("ledger")
	b.count("mark", 30)
	const ids = `[...document.querySelectorAll(".card")].map((e) => e.dataset.id)`
	all := serveDecode[[]string](t, b.until(ids))
	for _, extent := range []string{"31–60", "61–70"} {
		b.click(".pager a", "Next")
		b.see(".pager", extent)
		all = append(all, serveDecode[[]string](t, b.until(ids))...)
	}
	if slices.Sort(all); len(slices.Compact(all)) != 70 {
		t.Errorf("the pages held %v", all)
	}

	b.click(".pager a", "Previous")
	b.see(".pager", "31–60")
	const place = `[scrollY, document.activeElement.textContent]`
	b.reach(".card:nth-child(20) > a", "")
	b.until(`!document.querySelector(".card:nth-child(20) > a").focus()`)
	before := b.until(`scrollY > 500 && ` + place)
	b.press(kb.Enter)
	b.see("h1.statement", "Ledger rule")
	b.back()
	b.until(`JSON.stringify(`+place+`) === %s`, before)
}

func TestBrowserShowsWhetherItIsHelping(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	for _, file := range []string{"pay/refund/refund.go", "pay/gateway/send.go", "docs/intro.md"} {
		s.Write(file, "text\n")
	}
	s.Git("add", "-A")
	s.Git("commit", "-q", "-m", "Code")
	s.Add("Refunds are reversals", "--applies-to", "pay/refund", "--importance", "5")
	for i := range 10 {
		s.Add(fmt.Sprint("The gateway has quirk ", i), "--applies-to", "pay/gateway")
	}
	s.Input(`{"event":"tool","session_id":"s","action":"edit","path":"pay/refund/refund.go"}`).Run("hook", "opencode")

	b := browserOpen(t, s)
	b.click("nav a", "Is it helping?")
	b.see(".conversation li", "editRefunds are reversalsA file it applies to was edited")
	b.see("[aria-label='Never shown']", "10 memories")
	b.see("[data-path=docs]", "bare")
	b.click("[data-path=pay] button", "pay")
	b.see("[data-path='pay/gateway']", "crowded")
	b.click("[data-path='pay/refund'] a", "1")
	b.count("#results .card", 1)
	b.see("#results", "Refunds are reversals")

	guest := browserStart(t, serveStart(t, s, "serve").URL+"/#/helping")
	guest.fill("[name=token]", serveToken(s, "guest")+kb.Enter)
	guest.see("main", "Conversations are private")
	guest.see("[data-path=pay]", "11")
	guest.gone(".conversation")
}

func TestBrowserPagesHoldTenThousandMemoriesInANarrowWindow(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	for i := range 10_000 {
		s.Write(fmt.Sprintf(".memex/memories/m%05d.yaml", i), fmt.Sprintf(
			"content: Rule number%d %s\ncreated_at: 2026-01-01\nlinks: [{type: refines, to: m%05d}]\n", i, strings.Repeat("w", i%90), (i/3+9_999)%10_000))
	}
	b := browserOpen(t, s)
	b.do(chromedp.EmulateViewport(360, 720))

	for page, selector := range map[string]string{
		"inbox": ".card", "search": ".card", "attention": ".empty", "graph": "canvas", "stats": ".bar", "helping": ".panel", "memory/m00089": ".links",
	} {
		b.visit(page)
		b.see(selector, "")
		size := serveDecode[struct{ Elements, Width int }](t, b.until(`{elements: document.querySelectorAll("*").length, width: document.documentElement.scrollWidth}`))
		if size.Elements > 2000 || size.Width > 360 {
			t.Errorf("%s: %+v", page, size)
		}
	}
	b.visit("inbox")
	b.see(".column .count", "10,000")
	b.click(".column a", "Next")
	b.see(".card :focus", "number9969")
	b.visit("search")
	b.press("number7777")
	b.see(".card:first-child mark", "number7777")
}
