package formats

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/open-memex/open-memex/memex"
)

// Machine says where to look for sources. Any field may be empty.
type Machine struct {
	Home string
	// Root is the top of the project.
	Root string
	// PersonalDir and OutboxDir are our own, which the TypeScript open-memex also wrote to.
	PersonalDir, OutboxDir string
	Getenv                 func(string) string
}

// Candidate is a place where another tool keeps memories.
type Candidate struct {
	Path string
	// Scope is for the records that name none.
	Scope memex.Scope
	// Only limits a folder to files of these formats.
	Only []Format
}

// Discover returns the well-known places that exist on m. It opens none of them.
func Discover(m Machine) []Candidate {
	var found []Candidate
	look := func(scope memex.Scope, base string, names ...string) {
		for _, name := range names {
			path := filepath.Join(base, filepath.FromSlash(name))
			if _, err := os.Lstat(path); err == nil && base != "" {
				found = append(found, Candidate{path, scope, []Format{Markdown}})
			}
		}
	}
	look(memex.Project, m.Root, m.typeScriptDir(), "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", ".claude/rules", "GEMINI.md",
		".cursorrules", ".cursor/rules", ".github/copilot-instructions.md", ".github/instructions", "memory.jsonl", "engram-export.json")
	look(memex.Project, m.OutboxDir, ".")
	look(memex.Personal, m.PersonalDir, ".")
	look(memex.Personal, m.Root, "CLAUDE.local.md")
	look(memex.Personal, m.Home, ".claude/CLAUDE.md", ".codex/AGENTS.md", ".gemini/GEMINI.md", ".config/opencode/AGENTS.md")
	if path := m.Getenv("MEMORY_FILE_PATH"); filepath.IsAbs(path) {
		look(memex.Personal, path, ".")
	}
	if m.Home != "" {
		// Unless told otherwise, the reference server writes beside its own code.
		paths, _ := filepath.Glob(filepath.Join(m.Home, ".npm/_npx/*/node_modules/@modelcontextprotocol/server-memory/dist/memory.json*"))
		for _, path := range paths {
			look(memex.Personal, path, ".")
		}
	}
	return found
}

// typeScriptDir returns where in the repository that tool's settings put shared memories.
func (m Machine) typeScriptDir() string {
	const standard = ".ai/open-memex"
	data, _, err := memex.ReadRegular(filepath.Join(m.Home, ".config", "opencode", "open-memex.jsonc"), memex.MaxFileBytes)
	if err != nil {
		return standard
	}
	settings, err := hujson.Parse(lenientText(data))
	if err != nil {
		return standard
	}
	if v := settings.Find("/memoryDir"); v != nil {
		if dir, ok := v.Value.(hujson.Literal); ok && dir.Kind() == '"' && filepath.IsLocal(dir.String()) {
			return strings.TrimSpace(dir.String())
		}
	}
	return standard
}
