package cli

import (
	"embed"
	"strings"
	"text/template"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/catalog"
	"github.com/open-memex/open-memex/cmd/internal/cli/show"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/memex"
)

//go:embed templates
var templates embed.FS

type completionArguments struct {
	Shell string `arg:"SHELL" choices:"bash zsh fish powershell"`
}

var completionOp = ops.Op[completionArguments, ops.None]{
	Command: "completion",
	Summary: "Print the completion script for bash, zsh, fish or powershell",
	About:   "The script holds every command and flag, so pressing Tab never runs open-memex.",
	Examples: []string{
		"source <(open-memex completion bash)",
		`open-memex completion zsh > "${fpath[1]}/_open-memex"`,
		"open-memex completion fish > ~/.config/fish/completions/open-memex.fish",
		"open-memex completion powershell | Out-String | Invoke-Expression",
	},
}

func runCompletion(c *call, args completionArguments) error {
	shells := completionOp.Untyped().Fields(ops.CLI)[0].Choices
	shell, err := memex.Choose("shell", strings.Replace(args.Shell, "pwsh", "powershell", 1), shells)
	if err != nil {
		return err
	}
	return c.printTemplate("completion." + shell)
}

var manOp = ops.Op[ops.None, ops.None]{
	Command:  "man",
	Summary:  "Print the manual page",
	Examples: []string{"open-memex man > ~/.local/share/man/man1/open-memex.1"},
}

func runMan(c *call, _ ops.None) error { return c.printTemplate("man.roff") }

// printTemplate describes the program's own commands, so neither scripts nor manual can go out of date.
func (c *call) printTemplate(name string) error {
	page, err := template.New(name).Funcs(template.FuncMap{
		"join": strings.Join, "roff": roff, "fish": fishQuote,
		"lines": func(s string) []string { return strings.Split(s, "\n") },
	}).ParseFS(templates, "templates/"+name)
	if err != nil {
		return err
	}
	program := newProgram(c.streams, func(string) bool { return true }) // as it is before urfave/cli adds to it
	root := &cli.Command{Usage: program.Usage, Description: program.Description, Flags: program.Flags, Subcommands: program.Commands}
	var text strings.Builder
	if err := page.Execute(&text, outlineOf(root, "", declaredFields())); err != nil {
		return err
	}
	return c.print(map[string]string{"text": text.String()}, func(p *show.Printer) { p.Text("%s", text.String()) })
}

// commandOutline is one command, for a template.
type commandOutline struct {
	*cli.Command
	// Path is the words that lead to it, each after a space. The program itself has none.
	Path string
	// Words are its subcommands, or the values that its argument takes.
	Words   []string
	Options []flagOutline
}

// flagOutline is one flag, for a template.
type flagOutline struct {
	Names                 []string
	Value, Usage, Default string
	Choices               []string
	// Global is set where a command repeats a flag of the program.
	Global bool
}

// FlagNames lists every spelling of every flag.
func (o commandOutline) FlagNames() []string {
	names := []string{"--help"}
	for _, option := range o.Options {
		names = append(names, option.Names...)
	}
	return names
}

// declaredFields returns the fields of each command, by its path.
func declaredFields() map[string][]ops.Field {
	fields := map[string][]ops.Field{}
	for _, section := range catalog.Sections() {
		for _, cmd := range commandsOf(section) {
			if cmd.run != nil {
				fields[" "+cmd.Command] = cmd.Fields(ops.CLI)
			}
		}
	}
	return fields
}

// outlineOf lists command and then everything below it.
func outlineOf(command *cli.Command, path string, fields map[string][]ops.Field) []commandOutline {
	outline := commandOutline{Command: command, Path: path, Words: commandNames(command)}
	choices := map[string][]string{}
	for i, f := range fields[path] {
		choices[f.Name] = f.Choices
		if i == 0 && f.Arg != "" {
			outline.Words = f.Choices
		}
	}
	for _, flag := range command.VisibleFlags() {
		option := outlineOfFlag(flag)
		option.Choices = choices[flag.Names()[0]]
		option.Global = path != "" && isGlobal(flag.Names()[0])
		outline.Options = append(outline.Options, option)
	}
	all := []commandOutline{outline}
	for _, sub := range command.VisibleCommands() {
		all = append(all, outlineOf(sub, path+" "+sub.Name, fields)...)
	}
	return all
}

func outlineOfFlag(flag cli.Flag) flagOutline {
	var option flagOutline
	for _, name := range flag.Names() {
		option.Names = append(option.Names, "--"[:min(len(name), 2)]+name)
	}
	doc := flag.(cli.DocGenerationFlag) // as all of flagsOf's are
	option.Usage = strings.ReplaceAll(doc.GetUsage(), "`", "")
	if !doc.TakesValue() {
		return option
	}
	option.Default = doc.GetDefaultText()
	_, rest, _ := strings.Cut(doc.GetUsage(), "`")
	option.Value, _, _ = strings.Cut(rest, "`")
	return option
}

// roff escapes one line of a manual page.
func roff(line string) string {
	return `\&` + strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "~", `\(ti`, `"`, `\(dq`).Replace(line)
}

func fishQuote(s string) string {
	return "'" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(s) + "'"
}
