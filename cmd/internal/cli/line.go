package cli

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/memex"
)

// line is a command line, sorted into its parts. urfave/cli takes flags only
// between the command and its arguments; people put them anywhere.
type line struct {
	path, flags, arguments []string
	json                   bool
}

func (l line) args() []string {
	args := slices.Concat([]string{programName}, l.path, l.flags)
	if len(l.arguments) > 0 {
		args = append(append(args, "--"), l.arguments...)
	}
	return args
}

func (l line) isHook() bool { return len(l.path) > 0 && l.path[0] == "hook" }

func (l line) name() string { return strings.Join(append([]string{programName}, l.path...), " ") }

// parseLine goes on after a fault, so that the line still says which command
// failed and whether to report it as JSON.
func parseLine(program *cli.App, args []string) (l line, err error) {
	command := &cli.Command{Subcommands: program.Commands, Flags: program.Flags}
	help, ended := false, false
	for i := 0; i < len(args); i++ {
		var fault error
		switch arg := args[i]; {
		case !ended && arg == "--":
			ended = true
		case !ended && (arg == "-h" || arg == "--help" || arg == "help" && len(l.path) == 0):
			help = true
		case !ended && len(l.path) == 0 && (arg == "--version" || arg == "-v"):
			return line{flags: []string{arg}}, nil
		case !ended && looksLikeFlag(arg):
			var used int
			used, fault = l.takeFlag(command, args[i:])
			i += used
		case len(command.Subcommands) > 0 && len(l.arguments) == 0:
			var sub *cli.Command
			if sub, fault = l.subcommand(command, arg); fault == nil {
				command = sub
				l.path = append(l.path, sub.Name)
			}
		default:
			l.arguments = append(l.arguments, arg)
		}
		err = cmp.Or(err, fault)
	}
	switch {
	case err == nil && !help && len(l.arguments) == 0 && slices.Equal(l.path, []string{"status"}):
		l.path = []string{"sync-status"}
	case err == nil && help:
		l.flags, l.arguments = []string{"--help"}, nil
	case err == nil && command.Action == nil:
		err = memex.Errorf(memex.CodeUsage, "%s needs a command", l.name()).WithHint("use one of: %s", strings.Join(commandNames(command), ", "))
	}
	return l, err
}

// looksLikeFlag leaves "-", "-1" and sentences such as "- first point" as arguments.
func looksLikeFlag(arg string) bool {
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return strings.HasPrefix(arg, "-") && name != "" && unicode.IsLetter(rune(name[0])) && !strings.ContainsFunc(name, unicode.IsSpace)
}

// takeFlag takes the flag at args[0], and returns how many more arguments it used.
func (l *line) takeFlag(command *cli.Command, args []string) (int, error) {
	name, value, hasValue := strings.Cut(strings.TrimLeft(args[0], "-"), "=")
	flags := slices.Concat(command.Flags, globalFlags())
	at := slices.IndexFunc(flags, func(f cli.Flag) bool { return slices.Contains(f.Names(), name) })
	if at < 0 {
		var names []string
		for _, f := range flags {
			names = append(names, f.Names()[0])
		}
		hint := "see `" + l.name() + " --help`; text that starts with '-' goes after `--`"
		if near, ok := memex.Nearest(name, names); ok {
			hint = "did you mean --" + near + "? Otherwise " + hint
		}
		return 0, memex.Errorf(memex.CodeUsage, "%s has no flag %.60s", l.name(), args[0]).WithHint("%s", hint)
	}
	// By its first name, since urfave/cli refuses two forms of one flag.
	flag, used := "--"+flags[at].Names()[0], 0
	if _, isSwitch := flags[at].(*cli.BoolFlag); !isSwitch && !hasValue {
		if len(args) < 2 {
			return 0, memex.Errorf(memex.CodeUsage, "%s needs a value", args[0]).WithHint("see `%s --help`", l.name())
		}
		value, hasValue, used = args[1], true, 1
	}
	if _, isNumber := flags[at].(*cli.IntFlag); isNumber { // which urfave/cli would read as octal after a zero
		n, err := strconv.Atoi(value)
		if err != nil {
			return used, memex.Errorf(memex.CodeUsage, "%s takes a whole number, not %.40q", flag, value).WithHint("see `%s --help`", l.name())
		}
		value = strconv.Itoa(n)
	}
	if hasValue {
		flag += "=" + value
	}
	l.flags = append(l.flags, flag)
	l.json = l.json || name == "json" && value != "false"
	return used, nil
}

func (l *line) subcommand(command *cli.Command, name string) (*cli.Command, error) {
	if sub := command.Command(name); sub != nil {
		return sub, nil
	}
	hint := "`" + l.name() + " --help` lists the commands"
	if near, ok := memex.Nearest(name, commandNames(command)); ok {
		hint = "did you mean " + near + "? " + hint
	}
	return nil, memex.Errorf(memex.CodeUsage, "%s has no command %.60q", l.name(), name).WithHint("%s", hint)
}

func commandNames(command *cli.Command) []string {
	var names []string
	for _, sub := range command.VisibleCommands() {
		names = append(names, sub.Name)
	}
	return names
}
