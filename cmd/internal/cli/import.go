package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/importexport"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

func importCommand() *cli.Command {
	return &cli.Command{
		Name: "import", Usage: "Bring in memories from an export, from notes or from another tool", ArgsUsage: "[PATH]",
		Description: examples("Reads JSON Lines, tar archives, CLAUDE.md, AGENTS.md, Cursor rules, folders of Markdown, and the data of the\n"+
			"TypeScript open-memex, the MCP memory server and engram. Without a path it looks for these.\n"+
			"They become private drafts. No source and no existing memory is changed, so a second run adds nothing.",
			"open-memex import",
			"open-memex import CLAUDE.md --dry-run",
			"open-memex import .ai/open-memex --keep-review"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "scope", Usage: "`SCOPE` of all of them: project or personal", DefaultText: "as the source says, or project"},
			switchFlag("dry-run", "show what would come in, and write nothing"),
			switchFlag("keep-review", "keep review states and approvers, for submit to carry in"),
			&cli.StringFlag{Name: "project", Usage: "from a source with several projects, take `NAME`", DefaultText: "this one"},
			yesFlag("without a path, take every source that is found"),
		},
		Action: action(0, 1, runImport),
	}
}

func runImport(c *call) error {
	req := importexport.ImportRequest{
		Path: c.arg(0), Stdin: c.streams.In, Scope: c.flags.String("scope"), Project: c.flags.String("project"),
		KeepReview: c.flags.Bool("keep-review"), DryRun: c.flags.Bool("dry-run"), Progress: c.progress("importing"),
	}
	if len(c.args) == 0 {
		return runDiscover(c, req)
	}
	if req.Path == "" {
		return c.usageError("the path is empty")
	}
	result, err := importexport.Import(c.ctx, c.ws, req)
	if err == nil {
		err = c.print(result, func(p *printer) { printImported(c, p, result) })
	}
	return failIf(result.Refused > 0, exitUsage, err)
}

func runDiscover(c *call, req importexport.ImportRequest) error {
	result, err := importexport.Discover(c.ctx, c.ws, req, func(f importexport.Found) bool {
		return req.DryRun || c.flags.Bool("yes") ||
			c.interactive() && c.confirm(fmt.Sprintf("Import %s (%s, %s)?", f.Path, store.Plural(f.New, "new memory", "new memories"), f.Scope))
	})
	if err != nil {
		return err
	}
	err = c.print(result, func(p *printer) {
		taken, waiting := false, false
		for _, f := range result.Sources {
			p.line("%s  %s", cyan(f.Path), dim(fmt.Sprintf("%s, %s: %d new, %d here already", join(f.Formats, " and "), f.Scope, f.New, f.Known)))
			taken, waiting = taken || f.Taken, waiting || !f.Taken && f.New > 0
		}
		if taken {
			printImported(c, p, result.Imported)
		} else {
			c.printProblems(result.Problems)
		}
		switch {
		case len(result.Sources) == 0:
			p.line("found nothing to import")
			p.hint("name a file, a folder or - for standard input: open-memex import PATH")
		case waiting:
			p.hint("take them all with `open-memex import --yes`; --dry-run shows what would come in")
		}
	})
	return failIf(result.Refused > 0, exitUsage, err)
}

func printImported(c *call, p *printer, r importexport.Imported) {
	for _, m := range r.Memories {
		p.line("%s  %s  %s", m.Type, dim(m.Scope), dim(strings.Join(append([]string{""}, m.Tags...), " #")))
		p.line("  %s", indent(m.Content, "  "))
	}
	c.printProblems(r.Problems)
	verb := "imported"
	if r.DryRun {
		verb = "would import"
	}
	p.text("%s %s", verb, store.Plural(r.Imported, "memory", "memories"))
	if r.Personal > 0 {
		p.text(" (%d personal)", r.Personal)
	}
	if r.Skipped > 0 {
		p.text(", skipped %d", r.Skipped)
	}
	if r.Refused > 0 {
		p.text(", %s", red(fmt.Sprintf("refused %d", r.Refused)))
	}
	p.line("")
	p.redacted(r.Redacted)
	if r.Unreviewed > 0 {
		p.line("%s had a review record, which only --keep-review keeps", store.Plural(r.Unreviewed, "memory", "memories"))
	}
	if r.Imported > r.Personal && !r.DryRun {
		p.hint("they are private drafts: read them with `open-memex list`, share them with `open-memex submit --all`")
	}
}
