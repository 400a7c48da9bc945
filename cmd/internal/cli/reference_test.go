package cli

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/open-memex/open-memex/cmd/internal/catalog"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store/settings"
)

var update = flag.Bool("update", false, "write docs/reference.md anew")

const regenerate = "go test ./cmd/internal/cli -run Reference -update"

func TestTheReferenceMatchesTheDeclarations(t *testing.T) {
	t.Parallel()
	const path = "../../../docs/reference.md"
	var page reference
	page.line("<!-- Written by `%s`. Change the declarations instead. -->\n", regenerate)
	page.line("# Reference\n")
	page.line("Every [command](#commands), [setting](#settings), [MCP tool](#mcp-tools) and [route](#routes).")
	page.commands()
	page.settings(t)
	page.tools()
	page.routes()
	if *update {
		if err := os.WriteFile(path, []byte(page.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	saved, err := os.ReadFile(path)
	if diff := gocmp.Diff(strings.ReplaceAll(string(saved), "\r", ""), page.String()); err != nil || diff != "" {
		t.Errorf("docs/reference.md is out of date; run `%s`\n%v\n%s", regenerate, err, diff)
	}
}

type reference struct{ strings.Builder }

func (r *reference) line(format string, args ...any) { _, _ = fmt.Fprintf(r, format+"\n", args...) }

func (r *reference) table(columns ...string) {
	r.line("\n| %s |\n%s|", strings.Join(columns, " | "), strings.Repeat("|---", len(columns)))
}

func (r *reference) row(cells ...string) {
	for _, cell := range cells {
		_, _ = fmt.Fprintf(r, "| %s ", strings.ReplaceAll(cell, "|", `\|`))
	}
	r.line("|")
}

func (r *reference) commands() {
	r.line("\n## Commands\n")
	r.line("Each also takes `-C DIR`, `--namespace NAME` and [`--json`](formats.md#json), and shows examples with `--help`.")
	r.line("`--` ends the flags, and `-` in place of a text or a file is standard input.")
	for _, section := range catalog.Sections() {
		commands := commandsOf(section)
		if len(commands) > 0 {
			r.line("\n### %s", section.Title)
		}
		for _, cmd := range commands {
			if !cmd.hidden {
				r.command(cmd)
			}
		}
	}
}

func (r *reference) command(cmd command) {
	var fields []ops.Field
	if cmd.run != nil {
		fields = cmd.Fields(ops.CLI)
	}
	r.line("\n#### `%s`\n", strings.TrimSpace(cmd.Command+" "+cmp.Or(cmd.Usage, argumentNames(fields))))
	r.line("%s.%s", cmd.Summary, codes(" Also called %s.", cmd.Aliases))
	if cmd.About != "" {
		r.line("%s", ops.Expand(cmd.About))
	}
	for i, f := range flagsOf(fields) {
		if i == 0 {
			r.table("Flag", "Meaning", "Default")
		}
		option := outlineOfFlag(f)
		r.row("`"+strings.TrimSpace(strings.Join(option.Names, ", ")+" "+option.Value)+"`", option.Usage, option.Default)
	}
}

func (r *reference) settings(t *testing.T) {
	t.Helper()
	defaults, err := settings.Load(settings.Files{}, func(string) string { return "" })
	if err != nil {
		t.Fatal(err)
	}
	r.line("\n## Settings\n")
	r.line("A value comes from the first of these that sets it: the variable `OPEN_MEMEX_<KEY>`, the repository's `%s`,", settings.RepoFile)
	r.line("and `config.yaml` in your data directory. The items of a list add up instead.")
	r.table("Key", "Default", "A repository may set it", "Meaning")
	for _, s := range defaults.All() {
		if s.Key.Meaning() == "" {
			t.Errorf("the setting %s has no meaning", s.Key)
		}
		r.row("`"+string(s.Key)+"`", codes("%s", []string{fmt.Sprint(s.Value)}), map[bool]string{true: "yes"}[s.Key.OpenToRepo()], s.Key.Meaning())
	}
}

func (r *reference) tools() {
	r.line("\n## MCP tools\n")
	r.line("A parameter in bold is required. `mcp --tools` chooses the sets. There are also two prompts, `learn` and `review`.")
	r.table("Set", "Tool", "Parameters", "As the command")
	for _, set := range ops.Sets() {
		for _, entry := range catalog.All() {
			if entry.Set == set {
				r.row(string(set), "`"+entry.Tool+"`", keys(entry.Fields(ops.MCP)), codes("%s", []string{entry.Command}))
			}
		}
	}
}

func (r *reference) routes() {
	r.line("\n## Routes\n")
	r.line("A `POST` takes its keys as one JSON object, and a `GET` takes them in its address.")
	r.line("[The server](guides/serve-many-agents.md) also has routes for MCP, hooks and the pages.")
	r.table("Route", "Keys", "As the command")
	for _, entry := range catalog.All() {
		if entry.Route != "" {
			r.row("`"+entry.Route+"`", keys(entry.Fields(ops.Web)), codes("%s", []string{entry.Command}))
		}
	}
}

// codes formats names as code, or gives nothing if there are none.
func codes(format string, names []string) string {
	if strings.Join(names, "") == "" {
		return ""
	}
	return fmt.Sprintf(format, "`"+strings.Join(names, "`, `")+"`")
}

func keys(fields []ops.Field) string {
	var names []string
	for _, f := range fields {
		name := f.Name
		if f.Required {
			name = "**" + name + "**"
		}
		if len(f.Fields) > 0 {
			name += " (" + keys(f.Fields) + ")"
		}
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}
