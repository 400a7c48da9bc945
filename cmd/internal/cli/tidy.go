package cli

import (
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/cmd/internal/ops/tidy"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

func tidyCommand() *cli.Command {
	return &cli.Command{
		Name: "tidy", Usage: "Report duplicates, contradictions and memories past their time",
		Description: examples("Each finding comes with the command that settles it. Tidy never deletes, and never changes the repository.",
			"open-memex tidy", "open-memex tidy --apply"),
		Flags: []cli.Flag{
			switchFlag("apply", "archive exact duplicates and expired drafts, and close abandoned sessions"),
			scopeFlag("both"),
			intFlag("limit", "describe up to `N` findings of each kind", strconv.Itoa(tidy.DefaultLimit)),
		},
		Action: action(0, 0, runTidy),
	}
}

func runTidy(c *call) error {
	result, err := tidy.Run(c.ctx, c.ws, tidy.Request{
		Scope: c.flags.String("scope"), Apply: c.flags.Bool("apply"), Limit: c.flags.Int("limit"), CloseSessions: session.CloseAbandoned,
	})
	if err != nil {
		return err
	}
	return c.print(result, func(p *printer) {
		for _, id := range result.Archived {
			p.line("archived %s", cyan(id))
		}
		if len(result.Archived) > 0 {
			p.hint("`open-memex status ID active` brings one back")
		}
		if result.SessionsClosed > 0 {
			p.line("closed %s", store.Plural(result.SessionsClosed, "abandoned session", "abandoned sessions"))
		}
		for _, f := range result.Findings {
			p.finding(f)
		}
		p.tidySummary(result)
	})
}

func (p *printer) finding(f tidy.Finding) {
	p.line("%s %s", yellow(kindWords(f.Kind)+":"), f.Reason)
	for _, v := range f.Memories {
		p.line("  %s", oneLine(v))
	}
	p.line("  %s %s", dim("run:"), f.Command)
	p.line("  %s %s\n", dim(" or:"), f.Otherwise)
}

func (p *printer) tidySummary(result tidy.Result) {
	var counts []string
	total := 0
	for _, kind := range tidy.Kinds() {
		if n := result.Counts[kind]; n > 0 {
			counts, total = append(counts, kindWords(kind)+" "+strconv.Itoa(n)), total+n
		}
	}
	if total == 0 {
		p.line("nothing to tidy")
		return
	}
	p.line("%s: %s", store.Plural(total, "finding", "findings"), strings.Join(counts, ", "))
	if hidden := total - len(result.Findings); hidden > 0 {
		p.line("%d not shown; raise --limit", hidden)
	}
	if result.Safe > 0 {
		p.line("`open-memex tidy --apply` settles %d of them", result.Safe)
	}
}

func kindWords(kind tidy.Kind) string { return strings.ReplaceAll(string(kind), "_", " ") }
