package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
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
	// ws is nil until the command opens one.
	ws *store.Workspace
	// warned counts the warnings that standard error has had.
	warned int
}

func newCall(flags *cli.Context) *call {
	streams := Streams{flags.App.Reader, flags.App.Writer, flags.App.ErrWriter}
	return &call{ctx: flags.Context, flags: flags, args: flags.Args().Slice(), streams: streams}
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
	return c.ws.Abs(typed)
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
