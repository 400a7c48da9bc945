package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/typed"
)

// call is one run of a command.
type call struct {
	ctx     context.Context
	flags   *cli.Context
	args    []string
	streams Streams
	// ws is nil in a bareAction.
	ws *store.Workspace
	// buffered is standard output while a result is rendered.
	buffered *bufio.Writer
	// warned counts the warnings that standard error has had.
	warned int
}

// unlimited is the most arguments of a command that takes any number.
const unlimited = math.MaxInt

// action runs a command that takes from least to most arguments, in a workspace.
func action(least, most int, run func(*call) error) cli.ActionFunc {
	return bareAction(least, most, func(c *call) (err error) {
		gateway := store.NewGateway(store.GatewayOptions{Progress: c.progress("indexing")})
		defer gateway.Close()
		if c.ws, err = gateway.Open(c.options()); err != nil {
			return err
		}
		defer c.ws.Close()
		defer c.printWarnings()
		return run(c)
	})
}

// bareAction is action for a command that opens no workspace, or its own.
func bareAction(least, most int, run func(*call) error) cli.ActionFunc {
	return func(flags *cli.Context) error {
		c := &call{
			ctx: flags.Context, flags: flags, args: flags.Args().Slice(),
			streams: Streams{flags.App.Reader, flags.App.Writer, flags.App.ErrWriter},
		}
		switch {
		case len(c.args) < least:
			return c.usageError("%s needs %s", flags.Command.Name, flags.Command.ArgsUsage)
		case len(c.args) > most:
			return c.usageError("unexpected argument %.40q; text with spaces goes in quotes", c.args[most])
		}
		return run(c)
	}
}

func (c *call) usageError(format string, args ...any) error {
	command := c.flags.Command
	return memex.Errorf(memex.CodeUsage, format, args...).
		WithHint("usage: %s; --help has examples", strings.TrimSpace(command.HelpName+" "+command.ArgsUsage))
}

// options are those that the global flags give.
func (c *call) options() store.Options {
	return store.Options{Dir: c.flags.String("C"), Namespace: c.flags.String("namespace")}
}

// arg returns the argument at i, or "".
func (c *call) arg(i int) string {
	if i < len(c.args) {
		return c.args[i]
	}
	return ""
}

// text returns the arguments from i on as one text; a lone "-" is standard input.
func (c *call) text(i int) (string, error) {
	return c.textOrInput(strings.Join(c.args[i:], " "))
}

func (c *call) textOrInput(text string) (string, error) {
	if text != "-" {
		return text, nil
	}
	data, err := io.ReadAll(io.LimitReader(c.streams.In, store.MaxRequestBytes+1))
	if err != nil {
		return "", err
	}
	if len(data) > store.MaxRequestBytes {
		return "", memex.Errorf(memex.CodeLimit, "standard input is over the limit of %d bytes", store.MaxRequestBytes).WithHint("pass less text")
	}
	data, err = typed.Text(data)
	return string(data), err
}

// path resolves a path that the user typed, as if we ran in the directory of -C.
func (c *call) path(typed string) string {
	if typed == "" || typed == "-" || filepath.IsAbs(typed) {
		return typed
	}
	if c.ws == nil {
		return filepath.Join(c.flags.String("C"), typed)
	}
	return filepath.Join(c.ws.Dir, typed)
}

// list returns a repeatable flag's values, each split at sep. It is nil if the
// flag was not given, and empty if it was given as "".
func (c *call) list(flag, sep string) []string {
	if !c.flags.IsSet(flag) {
		return nil
	}
	items := []string{}
	for _, value := range c.flags.StringSlice(flag) {
		for item := range strings.SplitSeq(value, sep) {
			if item = strings.TrimSpace(item); item != "" {
				items = append(items, item)
			}
		}
	}
	return items
}

// optionalInt is nil if the flag was not given.
func (c *call) optionalInt(flag string) *int {
	if !c.flags.IsSet(flag) {
		return nil
	}
	return new(c.flags.Int(flag))
}

// fileOrInput reads a small file, or standard input for "-". A pipe will do, as from <(…).
func (c *call) fileOrInput(path string) ([]byte, error) {
	if path != "-" {
		file, err := os.Open(c.path(path))
		if errors.Is(err, fs.ErrNotExist) {
			return nil, memex.Errorf(memex.CodeNotFound, "there is no file %.80q", path).WithHint("give a file's path, or - for standard input")
		} else if err != nil {
			return nil, err
		}
		defer file.Close()
		c.streams.In = file
	}
	text, err := c.textOrInput("-")
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return nil, memex.Errorf(memex.CodeInvalid, "%w", err).WithHint("give a file's path, or - for standard input")
	}
	return []byte(text), err
}
