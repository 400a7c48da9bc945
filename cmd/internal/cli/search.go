package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/search"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

func searchCommand() *cli.Command {
	return &cli.Command{
		Name: "search", Usage: "Find memories by any of their words", ArgsUsage: "QUERY",
		Description: examples("A query is plain text in any language. Only double quotes mean something: a phrase.",
			`open-memex search "why are amounts in cents?"`,
			`open-memex search '"connection pool" last week' --explain`,
			"open-memex search retry.go --type gotcha"),
		Flags: append(filterFlags(),
			scopeFlag("both"), recallLimitFlag(),
			stringFlag("state", "only memories in this review `STATE`"),
			switchFlag("all-words", "require every word"),
			&cli.StringFlag{Name: "rank", Usage: "`ORDER`: relevance, or salience for relevance times salience", DefaultText: "relevance"},
			switchFlag("explain", "show why each memory ranks where it does"),
		),
		Action: action(1, unlimited, runSearch),
	}
}

func recallLimitFlag() cli.Flag {
	return intFlag("limit", "show at most `N`", "the setting recall_limit, 8")
}

func runSearch(c *call) error {
	query, err := c.text(0)
	if err != nil {
		return err
	}
	found, err := search.Search(c.ws, search.SearchRequest{
		Query: query, Scope: c.flags.String("scope"), Type: c.flags.String("type"), Tags: c.tags(), State: c.flags.String("state"),
		Limit: c.flags.Int("limit"), AllWords: c.flags.Bool("all-words"), Rank: c.flags.String("rank"),
		Explain: c.flags.Bool("explain"), Highlight: c.highlights(),
	})
	if err != nil {
		return err
	}
	return c.print(found, func(p *printer) {
		for _, m := range found.Memories {
			p.match(m)
		}
		if len(found.Memories) == 0 {
			c.notes().line("no memory matches; try other words, or `open-memex list --scope both`")
		}
	})
}

// highlights reports whether the output will show them.
func (c *call) highlights() bool { return !c.flags.Bool("json") && newPrinter(c.streams.Out).colour }

// match is memory, with the matching words marked and the score explained.
func (p *printer) match(m search.Match) {
	p.heading(m.View)
	p.text("  ")
	shown := 0
	for _, span := range m.Highlights {
		p.text("%s%s", indent(m.Content[shown:span.Start], "  "), styled{"1;31", m.Content[span.Start:span.End]})
		shown = span.End
	}
	p.line("%s", indent(m.Content[shown:], "  "))
	if m.Replaces != "" {
		p.line("  %s", dim("found through "+m.Replaces+", which it replaced"))
	}
	for _, reason := range m.Explain {
		words := reason.Query
		if reason.Match != "" {
			words += " → " + reason.Match
		}
		p.line("  %+7.2f  %-10s %s", reason.Points, dim(reason.Kind), words)
	}
	if len(m.Explain) > 0 {
		p.line("  %7.2f  %s", m.Score, dim("score"))
	}
}

func askCommand() *cli.Command {
	return &cli.Command{
		Name: "ask", Usage: "Find the memories that answer a question, or say that none does", ArgsUsage: "QUESTION",
		Description: examples("Each memory is graded high, medium or low. Those that only share a word with the question are left out.",
			`open-memex ask "which database do the tests use?"`),
		Flags:  []cli.Flag{scopeFlag("both"), recallLimitFlag()},
		Action: action(1, unlimited, runAsk),
	}
}

func runAsk(c *call) error {
	question, err := c.text(0)
	if err != nil {
		return err
	}
	answer, err := search.Ask(c.ws, search.AskRequest{
		Query: question, Scope: c.flags.String("scope"), Limit: c.flags.Int("limit"), Highlight: c.highlights(),
	})
	if err != nil {
		return err
	}
	return c.print(answer, func(p *printer) {
		p.line("confidence: %s", bold(answer.Confidence))
		for _, m := range answer.Memories {
			p.text("%-7s ", bold(m.Confidence))
			p.match(m)
		}
		if answer.Abstained {
			p.line("no memory seems to answer this; `open-memex search` also shows weak matches")
		}
	})
}

func reindexCommand() *cli.Command {
	return &cli.Command{
		Name: "reindex", Usage: "Build the search index anew",
		Description: examples("The index follows the files and repairs itself. This only does the work ahead of the next search.",
			"open-memex reindex"),
		Action: action(0, 0, func(c *call) error {
			result, err := search.Reindex(c.ws)
			if err != nil {
				return err
			}
			return c.print(result, func(p *printer) { p.line("indexed %s", store.Plural(result.Memories, "memory", "memories")) })
		}),
	}
}
