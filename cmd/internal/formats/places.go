package formats

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// The agent clients whose own files we know.
const (
	claude    = "claude"
	codex     = "codex"
	copilot   = "copilot"
	cursorIDE = "cursor"
	gemini    = "gemini"
	opencode  = "opencode"
)

// place is a file or folder in which a tool keeps the rules for the folder that holds it.
type place struct {
	name string
	// atTop are the clients that load it at the top of the work tree, and below those that do in any folder.
	atTop, below []string
}

var places = []place{
	{"AGENTS.md", []string{codex}, []string{copilot, cursorIDE, opencode}},
	{".claude/CLAUDE.md", []string{claude}, nil},
	{"CLAUDE.md", nil, []string{claude}},
	{"CLAUDE.local.md", nil, []string{claude}},
	{".claude/rules", []string{claude}, nil},
	{"GEMINI.md", nil, []string{gemini}},
	{".cursorrules", []string{cursorIDE}, nil},
	{".cursor/rules", nil, []string{cursorIDE}},
	{".github/copilot-instructions.md", []string{copilot}, nil},
	{".github/instructions", []string{copilot}, nil},
	{name: ".windsurfrules"},
	{name: ".windsurf/rules"},
	{name: ".clinerules"},
	{name: ".roo/rules"},
	{name: ".kiro/steering"},
	{name: ".junie/guidelines.md"},
	{name: ".serena/memories"},
	{name: "memory-bank"},
}

// placed is a place in a folder, which is empty for the top.
type placed struct{ dir, name string }

// placeOf returns the place that a file is, or lies in.
func placeOf(file string) (placed, bool) {
	file = "/" + filepath.ToSlash(file) + "/"
	for _, p := range places {
		if dir, _, found := strings.Cut(file, "/"+p.name+"/"); found {
			return placed{strings.TrimPrefix(dir, "/"), p.name}, true
		}
	}
	return placed{}, false
}

// holdsRules reports whether a hidden file or folder of this name may be a place, or hold one.
func holdsRules(name string) bool {
	return slices.ContainsFunc(places, func(p place) bool { return strings.HasPrefix(p.name+"/", name+"/") })
}

// isLocal reports whether a file is kept out of git on purpose, as CLAUDE.local.md is.
func isLocal(file string) bool { return strings.HasSuffix(strings.ToLower(file), ".local.md") }

// inTree returns a path as it reads from the top of the work tree, if it lies there.
func (m Machine) inTree(file string) (string, bool) {
	if m.Root == "" || !Within(m.Root, file) {
		return "", false
	}
	rel, err := filepath.Rel(m.Root, file)
	return filepath.ToSlash(rel), err == nil
}

// Within reports whether file is in the work tree at root, of which git's own files are no part.
func Within(root, file string) bool {
	rel, err := filepath.Rel(root, file)
	parts := strings.Split(strings.ToLower(filepath.ToSlash(rel)), "/")
	return err == nil && filepath.IsLocal(rel) && !slices.Contains(parts, ".git")
}

// userDir returns the folder of a client's settings for this user, if we know it.
func (m Machine) userDir(client string) string {
	below := func(dir, name string) string {
		if dir == "" {
			return ""
		}
		return filepath.Join(dir, name)
	}
	switch client {
	case claude:
		return cmp.Or(m.Getenv("CLAUDE_CONFIG_DIR"), below(m.Home, ".claude"))
	case codex:
		return cmp.Or(m.Getenv("CODEX_HOME"), below(m.Home, ".codex"))
	case opencode:
		return below(cmp.Or(m.Getenv("XDG_CONFIG_HOME"), below(m.Home, ".config")), "opencode")
	case gemini:
		return below(cmp.Or(m.Getenv("GEMINI_CLI_HOME"), m.Home), ".gemini")
	case copilot:
		return cmp.Or(m.Getenv("COPILOT_HOME"), below(m.Home, ".copilot"))
	}
	return ""
}

// userFiles returns the rules that a client loads in every project.
func (m Machine) userFiles(client string) []Candidate {
	names := map[string][]string{
		claude: {"CLAUDE.md", "rules"}, codex: {"AGENTS.md"}, opencode: {"AGENTS.md"},
		gemini: {"GEMINI.md"}, copilot: {"copilot-instructions.md"},
	}
	return existing(memex.Personal, m.userDir(client), names[client]...)
}

// Loaded returns the rule files that a client loads by itself: the user's, those
// at the top of the work tree, and those beside file, a path from that top.
func (m Machine) Loaded(client, file string) []Candidate {
	dir := path.Dir(file)
	if at, ok := placeOf(file); ok {
		dir = path.Clean(at.dir)
	}
	var names []string
	for _, p := range places {
		if slices.Contains(p.atTop, client) || slices.Contains(p.below, client) {
			names = append(names, p.name)
		}
		if slices.Contains(p.below, client) && dir != "." {
			names = append(names, path.Join(dir, p.name))
		}
	}
	// These two read the other's file where they find none of their own.
	switch lacks := func(name string) bool { return existing(memex.Project, m.Root, name) == nil }; {
	case client == claude && lacks("CLAUDE.md") && lacks(".claude/CLAUDE.md"):
		names = append(names, "AGENTS.md")
	case client == opencode && lacks("AGENTS.md"):
		names = append(names, "CLAUDE.md")
	}
	return append(existing(memex.Project, m.Root, names...), m.userFiles(client)...)
}
