package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/catalog"
	"github.com/open-memex/open-memex/cmd/internal/cli/show"
)

// group is one section of helpTemplate's list of commands.
type group struct {
	Title    string
	Commands []*cli.Command
}

// helpTemplate lists the groups in our order, where urfave/cli would sort them by name.
const helpTemplate = `{{.Name}}: {{.Usage}}

Usage: {{.UsageText}}

{{.Description}}
{{range .Metadata.groups}}{{if .Commands}}
{{.Title}}:{{range .Commands}}{{if not .Hidden}}
  {{printf "%-15s" .Name}} {{.Usage}}{{end}}{{end}}
{{end}}{{end}}
Flags, before or after any command:{{range .VisibleFlags}}
  {{.}}{{end}}
`

// examples returns a command's description: what it does, then lines to try.
func examples(about string, lines ...string) string {
	if about != "" {
		about += "\n\n"
	}
	about += "Examples:"
	for _, line := range lines {
		about += "\n  " + line
	}
	return about
}

// firstScreen is what the program alone prints.
func firstScreen(p *show.Printer) {
	p.Line("%s: %s\n", programName, purpose)
	all := catalog.All()
	for _, name := range []string{"init", "import", "add", "search", "list", "review", "submit", "doctor"} {
		i := slices.IndexFunc(all, func(e catalog.Entry) bool { return e.Command == name })
		p.Line("  %-8s %s", name, all[i].Summary)
	}
	p.Line("\n`%s help` lists all commands, and `%[1]s COMMAND --help` has examples.", programName)
}
