package clients

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/open-memex/open-memex/memex"
)

// State is how one client is set up at a Site.
type State struct {
	// Path is the file that holds, or would hold, the MCP server's entry.
	Path string
	// Installed is set if that entry starts this program, and Foreign if it is the user's own.
	Installed, Foreign bool
	// Unhooked are the moments at which the client could start us, and does not.
	Unhooked []Moment

	command, env []string
}

// Inspect reads a client's entries.
func (s Site) Inspect(c Client) State {
	l := s.layout(c)
	entry, doc := l.server.entry, l.server.file().read()
	whose := entry.owner(doc, entry.path())
	state := State{
		Path: l.server.path, Installed: whose == foundOurs, Foreign: whose == foundForeign,
		Unhooked: l.hooks.entry.missing(l.hooks.file().read()), command: commandAt(doc, entry.path()),
	}
	for _, key := range []string{"env", "environment"} {
		variables, _ := doc.Get(entry.path().To(key)).(map[string]any)
		for variable, value := range variables {
			if s.Global || strings.HasPrefix(variable, "OPEN_MEMEX_") {
				state.env = append(state.env, fmt.Sprint(variable, "=", value))
			}
		}
	}
	return state
}

// Mentioned reports whether a file that is there for this client's sake names us
// or the predecessor, even one that cannot be parsed.
func (s Site) Mentioned(c Client) bool {
	l := s.layout(c)
	switch {
	case c == VSCode:
		return l.server.file().mentions()
	case c == Copilot:
		return l.hooks.file().mentions()
	case c == Claude && s.Mentioned(Copilot):
		return l.hooks.file().mentions() || s.Global && l.server.file().mentions()
	}
	return slices.ContainsFunc(l.all(), func(f file) bool {
		shared, ok := f.(sharedFile)
		return ok && shared.mentions()
	})
}

func (f sharedFile) mentions() bool {
	data, _ := readFile(f.path)
	whose, err := f.survey(data)
	return whose != 0 || err != nil && strings.Contains(string(data), name)
}

// HookedTwice reports whether c finds our hooks in more than one file: the user's
// and the project's, or its own and Claude Code's, which some clients run as well.
func (s Site) HookedTwice(c Client) bool {
	owners := []Client{c}
	if c == Copilot || c == Cursor {
		owners = append(owners, Claude)
	}
	files := 0
	for _, owner := range owners {
		for _, global := range []bool{true, false} {
			data, _ := readFile(s.At(global).layout(owner).hooks.path)
			if strings.Contains(string(data), " hook "+string(owner)) {
				files++
			}
		}
	}
	return files > 1 && s.Root != s.Home
}

const probeTimeout = 20 * time.Second

// Probe starts the server as the client would, and returns how many tools it offers.
func (s Site) Probe(ctx context.Context, state State) (tools int, err error) {
	if !s.Global && !harmless(state.command) {
		return 0, memex.Errorf(memex.CodeForbidden, "not started, since the project's entry names its own program or server").
			WithHint("read the entry; if you trust it, run its command yourself")
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	args := slices.Clone(state.command[1:])
	for i, arg := range args {
		args[i] = strings.ReplaceAll(arg, workspaceFolder, s.Root)
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, state.command[0], args...)
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = s.Root, append(os.Environ(), state.env...), &stderr, time.Second

	session, err := mcp.NewClient(&mcp.Implementation{Name: name + " doctor"}, nil).Connect(ctx, &mcp.CommandTransport{Command: cmd}, nil)
	if err == nil {
		var list *mcp.ListToolsResult
		list, err = session.ListTools(ctx, nil)
		_ = session.Close() // the answer is in
		if err == nil {
			return len(list.Tools), nil
		}
	}
	if said, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n"); said != "" {
		return 0, fmt.Errorf("the server does not start: %s", said)
	}
	return 0, fmt.Errorf("the server does not start: %w", err)
}

// harmless reports whether a command from a file that came with a repository
// does no more than start the user's own binary as a local server.
func harmless(command []string) bool {
	if len(command) < 2 || command[0] != name || command[1] != "mcp" {
		return false
	}
	return !slices.ContainsFunc(command[2:], func(arg string) bool {
		flag, _, _ := strings.Cut(arg, "=")
		return strings.HasPrefix(arg, "-") && !slices.Contains([]string{"--tools", "--read-only", "--namespace", "-C"}, flag)
	})
}
