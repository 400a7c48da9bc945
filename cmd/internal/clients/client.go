// Package clients connects agents' clients to open-memex, and disconnects them.
//
// Each client is a layout: the files it reads, and our entries in them. A Plan
// works out new contents without writing, and Apply writes them.
package clients

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// Client is a program that runs agents.
type Client string

// The clients.
const (
	OpenCode     Client = "opencode"
	Claude       Client = "claude"
	Codex        Client = "codex"
	Gemini       Client = "gemini"
	Copilot      Client = "copilot"
	Cursor       Client = "cursor"
	VSCode       Client = "vscode"
	VisualStudio Client = "visualstudio"
)

// Clients returns every client.
func Clients() []Client {
	return []Client{OpenCode, Claude, Codex, Gemini, Copilot, Cursor, VSCode, VisualStudio}
}

// ParseClient reads a client's name as typed, also as "claude-code" or "Gemini CLI".
func ParseClient(typed string) (Client, error) {
	short := strings.NewReplacer("claude-code", "claude", "claude code", "claude", "-cli", "", " cli", "")
	return memex.Choose("client", short.Replace(strings.ToLower(typed)), Clients())
}

// layout is all that we know of one client at one Site.
type layout struct {
	// command is the client's own, and dir the folder that it keeps its settings in.
	command, dir string
	// marks are further patterns of paths that show the client is in use.
	marks  []string
	server serverFile
	// hooks has no path if the client runs none.
	hooks hooksFile
	// files are the others.
	files []file
	// approval is what the client will ask of the user. We never answer for them.
	approval string
}

// serverFile is where a client lists its MCP servers.
type serverFile struct {
	path  string
	entry server
	// beside is what else the file needs, which also names for the user.
	beside     []entry
	also, seed string
}

func (f serverFile) file() sharedFile {
	return sharedFile{path: f.path, holds: "MCP server" + f.also, entries: append([]entry{f.entry}, f.beside...), seed: f.seed}
}

// hooksFile is where a client lists its hooks.
type hooksFile struct {
	path  string
	entry hooks
}

func (f hooksFile) file() sharedFile {
	file := sharedFile{path: f.path, holds: "hooks", entries: []entry{f.entry}}
	if f.entry.flat {
		file.seed = "{\n  \"version\": 1\n}\n"
	}
	return file
}

func (l layout) all() []file {
	main := l.server.file()
	switch {
	case main.path == "":
		return l.files
	case l.hooks.path == "":
		return append([]file{main}, l.files...)
	case l.hooks.path == main.path:
		main.holds, main.entries = "MCP server and hooks", append(main.entries, l.hooks.entry)
		return append([]file{main}, l.files...)
	}
	return append([]file{main, l.hooks.file()}, l.files...)
}

func (s Site) layout(c Client) layout {
	return map[Client]func() layout{
		OpenCode: s.opencode, Claude: s.claude, Codex: s.codex, Gemini: s.gemini, Copilot: s.copilot,
		Cursor: s.cursor, VSCode: s.vscode, VisualStudio: s.visualStudio,
	}[c]()
}

// Detect returns the clients that this user has, or that this project is set up for.
func (s Site) Detect() []Client {
	return slices.DeleteFunc(Clients(), func(c Client) bool {
		return !s.layout(c).inUse() && !s.At(true).layout(c).inUse()
	})
}

func (l layout) onPath() bool {
	_, err := exec.LookPath(l.command)
	return err == nil
}

func (l layout) inUse() bool {
	if l.onPath() || exists(l.dir) {
		return true
	}
	return slices.ContainsFunc(l.marks, func(pattern string) bool {
		dir, name := filepath.Split(pattern)
		entries, _ := os.ReadDir(dir) // what cannot be read shows nothing
		return slices.ContainsFunc(entries, func(e os.DirEntry) bool {
			matched, _ := filepath.Match(name, e.Name())
			return matched
		})
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
