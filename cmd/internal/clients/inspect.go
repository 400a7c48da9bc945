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

	command, env []string
}

// Inspect reads a client's entry. A file that cannot be read holds none; a Plan says why.
func (s Site) Inspect(c Client) State {
	f, _ := s.layout(c).files[0].(sharedFile)
	entry, _ := f.entries[0].(server)
	state := State{Path: f.path}
	data, _ := readFile(f.path)
	doc, err := f.parse(data)
	if err != nil {
		return state
	}
	whose := entry.owner(doc, entry.path())
	state.Installed, state.Foreign, state.command = whose == foundOurs, whose == foundForeign, commandAt(doc, entry.path())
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

// Mentioned reports whether any of a client's files names us or the predecessor,
// even one that cannot be parsed.
func (s Site) Mentioned(c Client) bool {
	return slices.ContainsFunc(s.layout(c).files, func(f file) bool {
		path, _ := f.about()
		data, _ := readFile(path)
		whose, err := f.survey(data)
		_, shared := f.(sharedFile)
		return shared && (whose != 0 || err != nil && strings.Contains(string(data), name))
	})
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
