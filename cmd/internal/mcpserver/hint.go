package mcpserver

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/open-memex/open-memex/cmd/internal/ops"
)

// inTools rewrites the commands that a hint names as calls of tools. A command
// that none of the tools can do stays, for the agent's shell or for the user.
func inTools(hint string, tools []tool) string {
	commands := regexp.MustCompile("`open-memex [^`]+`|(^|: )open-memex [^`]+$")
	return commands.ReplaceAllStringFunc(hint, func(found string) string {
		lead, command, _ := strings.Cut(strings.Trim(found, "`"), "open-memex ")
		words, _ := shellquote.Split(command) // with an open quote, no tool fits
		for _, t := range tools {
			if call, ok := t.callFor(words); ok {
				return lead + "`" + call + "`"
			}
		}
		return found
	})
}

// callFor spells `list --scope both` as `memory_list scope=both`.
func (t tool) callFor(words []string) (call string, ok bool) {
	command := strings.Fields(t.Command)
	if len(command) == 0 || len(words) < len(command) || !slices.Equal(words[:len(command)], command) {
		return "", false
	}
	call = t.Tool
	arguments := t.arguments()
	for words = words[len(command):]; len(words) > 0; words = words[1:] {
		flag, isFlag := strings.CutPrefix(words[0], "--")
		param, known := t.paramOf(flag)
		switch {
		case !isFlag && len(arguments) > 0:
			call += " " + arguments[0].Name + "=" + words[0]
			arguments = arguments[1:]
		case isFlag && known && param.Kind == ops.Switch:
			call += " " + param.Name + "=true"
		case isFlag && known && len(words) > 1:
			words = words[1:]
			call += " " + param.Name + "=" + words[0]
		default:
			return "", false
		}
	}
	return call, true
}

// arguments are the parameters that a command line gives by position. A tool
// that stands for several commands takes the command's name first.
func (t tool) arguments() []ops.Field {
	arguments := slices.DeleteFunc(slices.Clone(t.params), func(f ops.Field) bool { return f.Arg == "" })
	if len(arguments) == 0 {
		return t.params
	}
	return arguments
}

// paramOf finds the parameter of a flag, which names a list by one item.
func (t tool) paramOf(flag string) (ops.Field, bool) {
	name := strings.ReplaceAll(flag, "-", "_")
	for _, param := range t.params {
		if param.Name == name || param.Name == name+"s" {
			return param, true
		}
	}
	return ops.Field{}, false
}
