package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/memex"
)

func flagsOf(fields []ops.Field) []cli.Flag {
	var flags []cli.Flag
	for _, f := range fields {
		// To urfave/cli, the word in backquotes names the flag's value.
		usage := strings.Replace(strings.Replace(f.Help, "<", "`", 1), ">", "`", 1)
		switch {
		case f.Help == "":
		case f.Kind == ops.Switch:
			flags = append(flags, &cli.BoolFlag{Name: f.Name, Aliases: f.Aliases, Usage: f.Help, DisableDefaultText: true})
		case f.Kind == ops.Number:
			flags = append(flags, &cli.IntFlag{Name: f.Name, Aliases: f.Aliases, Usage: usage, DefaultText: f.Default})
		case f.Kind == ops.List:
			flags = append(flags, &cli.StringSliceFlag{Name: f.Name, Aliases: f.Aliases, Usage: usage, DefaultText: f.Default})
		default:
			flags = append(flags, &cli.StringFlag{Name: f.Name, Aliases: f.Aliases, Usage: usage, DefaultText: f.Default})
		}
	}
	return flags
}

func argumentNames(fields []ops.Field) string {
	var names []string
	for _, f := range fields {
		switch {
		case f.Arg == "":
		case f.Kind == ops.List:
			names = append(names, f.Arg)
		default: // many words are one text
			names = append(names, strings.Replace(f.Arg, "...", "", 1))
		}
	}
	return strings.Join(names, " ")
}

// bind fills a request from the flags and arguments that were given.
func (c *call) bind(request any, fields []ops.Field) error {
	args, err := c.shareArguments(fields)
	if err != nil {
		return err
	}
	for i, f := range fields {
		if len(args[i]) == 0 && !c.flags.IsSet(f.Name) {
			continue
		}
		value, err := c.value(f, args[i])
		if err != nil {
			return err
		}
		f.Set(request, value)
		if f.Kind == ops.Text {
			c.warnOfStrayValues(args[i], fields)
		}
	}
	return nil
}

// warnOfStrayValues notices words after a quoted text that were meant for a flag, as when the shell expands a glob.
func (c *call) warnOfStrayValues(words []string, fields []ops.Field) {
	i := slices.IndexFunc(fields, func(f ops.Field) bool { return f.Repeat && c.flags.IsSet(f.Name) })
	if i < 0 || len(words) < 2 || !strings.Contains(words[0], " ") {
		return
	}
	c.notes().Warnings([]memex.Problem{{
		Message: fmt.Sprintf("%.60q counts as part of the text", strings.Join(words[1:], " ")),
		Hint:    fmt.Sprintf("give --%s once for each value, and put a glob in quotes", fields[i].Name),
	}})
}

// shareArguments returns the arguments of each field.
func (c *call) shareArguments(fields []ops.Field) ([][]string, error) {
	shares := make([][]string, len(fields))
	rest := c.args
	for i, f := range fields {
		switch {
		case f.Required && len(rest) == 0:
			return nil, c.usageError("%s needs %s", c.flags.Command.Name, c.flags.Command.ArgsUsage)
		case f.Arg == "" || len(rest) == 0:
		case strings.Contains(f.Arg, "..."):
			shares[i], rest = rest, nil
		default:
			shares[i], rest = rest[:1], rest[1:]
		}
	}
	if len(rest) > 0 {
		return nil, c.usageError("unexpected argument %.40q; text with spaces goes in quotes", rest[0])
	}
	return shares, nil
}

func (c *call) value(f ops.Field, args []string) (any, error) {
	switch f.Kind {
	case ops.Switch:
		return c.flags.Bool(f.Name), nil
	case ops.Number:
		return c.flags.Int(f.Name), nil
	case ops.List:
		return append(c.items(f), args...), nil
	}
	text := strings.Join(args, " ")
	if len(args) == 0 {
		text = c.flags.String(f.Name)
	}
	switch {
	case f.Verbatim:
		return c.fileOrInput(text)
	case f.Stdin || strings.Contains(f.Arg, "..."):
		return c.textOrInput(text)
	case f.IsFormat:
		return c.format(text, f.Choices)
	}
	return text, nil
}

// items returns the values of a list's flag. They are empty, and not nil, if it was given as "".
func (c *call) items(f ops.Field) []string {
	if f.Repeat {
		return c.flags.StringSlice(f.Name)
	}
	items := []string{}
	for _, value := range c.flags.StringSlice(f.Name) {
		items = append(items, f.Split(value)...)
	}
	return items
}

func (c *call) format(typed string, choices []string) (string, error) {
	if typed == "" {
		return "", nil
	}
	format, err := memex.Choose("format", typed, choices)
	if format == "json" {
		err = c.flags.Set("json", "true")
	}
	return format, err
}
