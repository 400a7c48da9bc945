package cli

import "github.com/urfave/cli/v2"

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
