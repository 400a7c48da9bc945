package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/importexport"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

func scopesCommand() *cli.Command {
	return &cli.Command{
		Name: "scopes", Usage: "List the personal store and every project's outbox",
		Description: examples("A * marks this project.", "open-memex scopes"),
		Action: action(0, 0, func(c *call) error {
			folders, err := importexport.Scopes(c.ws)
			if err != nil {
				return err
			}
			return c.print(struct {
				Scopes []importexport.Folder `json:"scopes"`
			}{folders}, func(p *printer) { printFolders(p, folders) })
		}),
	}
}

func printFolders(p *printer, folders []importexport.Folder) {
	for _, f := range folders {
		mark := " "
		if f.Current {
			mark = "*"
		}
		p.text("%s %6d  %s", mark, f.Memories, cyan(f.Key))
		if f.TypeScript > 0 {
			p.text("  %s", dim("and "+store.Plural(f.TypeScript, "file", "files")+" of the TypeScript open-memex"))
		}
		p.line("")
	}
}

func migrateCommand() *cli.Command {
	return &cli.Command{
		Name: "migrate", Usage: "Move private memories from one project key to another",
		Description: examples("For drafts left under an old key, as after a repository was renamed and cloned anew.\n"+
			"A key is one that `open-memex scopes` lists, the name in one, personal, or project for this one.",
			"open-memex migrate --from billing --dry-run",
			"open-memex migrate --from project__billing__2b5c0b9fad08 --to project"),
		Flags: []cli.Flag{
			stringFlag("from", "move the memories of `KEY`"),
			&cli.StringFlag{Name: "to", Usage: "move them to `KEY`", DefaultText: "this project"},
			switchFlag("dry-run", "count them, and move nothing"),
		},
		Action: action(0, 0, runMigrate),
	}
}

func runMigrate(c *call) error {
	result, err := importexport.Migrate(c.ctx, c.ws, importexport.MigrateRequest{From: c.flags.String("from"), To: c.flags.String("to"), DryRun: c.flags.Bool("dry-run")})
	if err != nil {
		return err
	}
	err = c.print(result, func(p *printer) {
		c.printProblems(result.Problems)
		verb := "moved"
		if result.DryRun {
			verb = "would move"
		}
		p.line("%s %s from %s to %s", verb, store.Plural(result.Moved, "memory", "memories"), result.From, result.To)
	})
	return failIf(result.Skipped > 0, exitConflict, err)
}
