package outline

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// cut gives "line: text" for each passage, and "line- what" for each part that is left out.
func cut(text string) (lines []string) {
	page := Parse(text, "x.md", 1)
	for _, d := range page.TakeDecisions(nil, false, "") {
		lines = append(lines, fmt.Sprintf("%d: %s", d.Line, d.Text))
	}
	for _, p := range page.Passages(nil) {
		lines = append(lines, fmt.Sprintf("%d: %s", p.Line, p.Text()))
	}
	for _, o := range page.LeftOut {
		lines = append(lines, fmt.Sprintf("%d- %s", o.Line, o.What))
	}
	return lines
}

// check takes for each case a page, and then what it is cut into.
func check(t *testing.T, cases map[string][]string) {
	t.Helper()
	t.Parallel()
	for name, c := range cases {
		if diff := cmp.Diff(c[1:], append([]string{}, cut(c[0])...)); diff != "" {
			t.Errorf("%s: -want +got:\n%s", name, diff)
		}
	}
}

func TestAProhibitionStaysOne(t *testing.T) {
	check(t, map[string][]string{
		"in Spanish":  {"## Prohibido\n- Hacer push directo a main", "2: Prohibido: Hacer push directo a main"},
		"in Japanese": {"## やってはいけないこと\n- 本番で直接実行する\n- 秘密を記録する", "2: やってはいけないこと: 本番で直接実行する", "3: やってはいけないこと: 秘密を記録する"},
		"further down": {
			"## Don't\n### Go\n- Use global state\n## Do\n- Pass a context",
			"3: Don't > Go: Use global state", "5: Do: Pass a context",
		},
		"in the title":     {"# Ask first\n\nAdd a dependency.", "3: Ask first: Add a dependency."},
		"after a sentence": {"The following are forbidden.\n\n- Push to main", "3: The following are forbidden.\n- Push to main"},
		"above labels": {
			"## Git\nThese are forbidden.\n\n**Push**\n- With force.\n\n**Tags**\n- Moving one.",
			"5: Git: These are forbidden.\n**Push**: With force.", "8: Git: These are forbidden.\n**Tags**: Moving one.",
		},
		"above headings": {"# T\nThese are forbidden.\n## Git\n- Push to main", "4: T: These are forbidden.\nGit: Push to main"},
		"at the end of prose": {
			"## A\nOne.\n\nNever do these:\n### Git\n- Push to main",
			"2: A: One.", "6: A: Never do these: Git: Push to main",
		},
		"above prose without a heading": {"Never:\n\nPush to main.\n\nDrop a table.", "1: Never:\n\nPush to main.", "5: Never: Drop a table."},
		"in details": {
			"## A\n<details>\n<summary><b>Rejected</b></summary>\n\n# Stores\n- Use MongoDB\n</details>\n\n- Use Postgres",
			"6: A > Rejected > Stores:\n- Use MongoDB", "9: A: Use Postgres",
		},
		"in details on one line": {"<details><summary>Never</summary>\n- Push to main\n</details>", "2: Never: Push to main"},
		"in a tag":               {"<never_do>\n- Push to main\n</never_do>\n- Open a request", "2: never do: Push to main", "4: Open a request"},
		"with no blank line":     {"Do:\n- Test it.\nDon't:\n- Push it.", "2: Do: Test it.", "4: Don't: Push it."},
		"as a bullet":            {"- Test it.\n- Never:\n- Push it.", "1: Test it.", "3: Never: Push it."},
		"with no-break spaces":   {"##\u00a0Never\n•\u00a0Use global\u00a0state", "2: Never: Use global\u00a0state"},
		"after a long lead-in": {
			strings.Repeat("Words. ", 250) + "So never:\n- Call the network.",
			"1: " + strings.Repeat("Words. ", 250) + "So never:", "2: So never: Call the network.",
		},
	})
}

func TestWhatBelongsTogetherStaysTogether(t *testing.T) {
	check(t, map[string][]string{
		"separate notes":  {"One line\nand more.\n\nAnother.", "1: One line\nand more.", "4: Another."},
		"separate rules":  {"# CLAUDE.md\n* Run the tests\n* Push after review", "2: Run the tests", "3: Push after review"},
		"two subjects":    {"## Web\n- Restart it\n## API\n- Restart it", "2: Web: Restart it", "4: API: Restart it"},
		"a warning":       {"```\nmake reset\n```\n\nThis wipes all local data.", "1: ```\nmake reset\n```\n\nThis wipes all local data."},
		"a reason":        {"## Money\nUse cents.\n\nFloats drift.", "2: Money: Use cents.\n\nFloats drift."},
		"an exception":    {"- Skip TLS.\n- Skip auth.\n\nOnly in tests.", "1: - Skip TLS.\n- Skip auth.\n\nOnly in tests."},
		"sub-bullets":     {"- Deploy with care\n  - not on Fridays\n- Other rule here", "1: Deploy with care\n- not on Fridays", "3: Other rule here"},
		"one sentence":    {"Comment only on:\n- a reason that is not clear\n- a trap", "1: Comment only on:\n\n- a reason that is not clear\n- a trap"},
		"steps":           {"## Release\n1. Tag it\n2. Push the tag", "2: Release:\n1. Tag it\n2. Push the tag"},
		"numbered rules":  {"## Rules\n1. Tag each release\n2. Never push to main", "2: Rules: Tag each release", "3: Rules: Never push to main"},
		"names":           {"## Stack\n- Go\n- Postgres 16", "2: Stack:\n- Go\n- Postgres 16"},
		"markup in code":  {"A\n=\n```\n# x\n<!-- y -->\n<a>\n</a>\n```", "3: A:\n```\n# x\n<!-- y -->\n<a>\n</a>\n```"},
		"a table":         {"## Ports\n| a | 1 |\n|---|---|\n| b | 2 |", "2: Ports:\n| a | 1 |\n|---|---|\n| b | 2 |"},
		"dashes as rules": {"One rule.\n---\nAnother.", "1: One rule.", "3: Another."},
	})
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	check(t, map[string][]string{
		"a rule as a heading": {"## Always use pnpm, never npm\n## Notes", "1: Always use pnpm, never npm", "2- an empty section"},
		"furniture": {
			"[![ci](a.svg)](b)\n\n## On this page\n- [Top](#top)\n\n## A\n<!-- a\n\nb -->\n\n[x]: http://y\n\nReal.",
			"13: A: Real.", "7- a comment", "1- an image", "4- a table of contents", "11- a link's address", "3- an empty section",
		},
	})
}

func TestADecisionRecordIsOnePassage(t *testing.T) {
	check(t, map[string][]string{
		"without the options that lost": {
			"# 2. Store\nDate: 2024-01-02\n## Status\nSuperseded by 5\n## Context\nWe join.\n## Considered Options\n* MongoDB\n## Decision\nPostgres.",
			"1: 2. Store\nStatus: Superseded by 5\n\nDecision: Postgres.\n\nContext: We join.", "7- the options that lost",
		},
		"several on a page": {
			"# Log\n## Queue\n- **Estado**: aceptada\n- **Decisión**: NATS\n## Cache\n| Status | rejected |\n|-|-|\n### Decision\nRedis.",
			"2: Log > Queue\nStatus: aceptada\n\n- **Decisión**: NATS", "5: Log > Cache\nStatus: rejected\n\nDecision: Redis.",
		},
		"a status alone makes none": {"# App\n## Status\nIn beta.", "3: App > Status: In beta."},
	})
}

func TestALongTableKeepsItsHeadInEachPart(t *testing.T) {
	t.Parallel()
	const head, row = "| Never | Instead |\n|---|---|", "\n| something old | something new |"
	parts := Parse("# T\n"+head+strings.Repeat(row, 200), "", 1).Passages(nil)
	rows := 0
	for _, p := range parts {
		rows += strings.Count(p.Body, row)
		if !strings.HasPrefix(p.Body, head) || len(p.Body) > wholeSize {
			t.Errorf("line %d: %q", p.Line, p.Body)
		}
	}
	if rows != 200 {
		t.Errorf("%d rows in %d parts", rows, len(parts))
	}
}
