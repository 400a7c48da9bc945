package cli

import (
	"bytes"
	"encoding/json"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/importexport"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

func exportCommand() *cli.Command {
	return &cli.Command{
		Name: "export", Usage: "Write memories out with every field, as JSON Lines or an archive",
		Description: examples("Retired memories go too, so that links stay whole. Personal ones go only when asked for.",
			"open-memex export --type decision | jq -r .content",
			"open-memex export --all -o ~/backup.tar.gz"),
		Flags: append(filterFlags(),
			scopeFlag("project"),
			switchFlag("all", "also personal memories, and those submitted on other branches"),
			&cli.StringFlag{Name: "format", Usage: "`FORMAT`: jsonl or tar", DefaultText: "by the file's name, or jsonl"},
			outputFlag("write to `FILE`", "standard output"),
		),
		Action: action(0, 0, runExport),
	}
}

func runExport(c *call) error {
	req := importexport.ExportRequest{
		Scope: c.flags.String("scope"), Type: c.flags.String("type"), Tags: c.tags(), All: c.flags.Bool("all"),
		Format: c.flags.String("format"), Path: c.flags.String("output"), Stdout: c.streams.Out,
	}
	toFile := req.Path != "" && req.Path != "-"
	// --json promises one value, and a terminal must not get control characters.
	var held bytes.Buffer
	if !toFile && (c.flags.Bool("json") || isTerminal(c.streams.Out)) {
		if req.IsArchive() {
			return c.usageError("an archive needs -o FILE, or a pipe")
		}
		req.Stdout = &held
	}
	result, err := importexport.Export(c.ws, req)
	switch {
	case err != nil:
		return err
	case toFile:
		return c.print(result, func(p *printer) {
			p.line("exported %s (%d personal) to %s", store.Plural(result.Exported, "memory", "memories"), result.Personal, result.Path)
		})
	case req.Stdout != &held:
		return nil
	}
	lines := []json.RawMessage{}
	for line := range bytes.Lines(held.Bytes()) {
		lines = append(lines, line)
	}
	return c.print(struct {
		importexport.Exported
		Memories []json.RawMessage `json:"memories"`
	}{result, lines}, func(p *printer) { p.text("%s", held.String()) })
}
