package formats

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/open-memex/open-memex/internal/lazy"
	"github.com/open-memex/open-memex/internal/plaintext"
	"github.com/open-memex/open-memex/memex"
)

// Machine says where to look for sources. Any field but Getenv may be empty.
type Machine struct {
	Home string
	// Root is the top of the project.
	Root string
	// PersonalDir and OutboxDir are our own, which the TypeScript open-memex also wrote to.
	PersonalDir, OutboxDir string
	Getenv                 func(string) string
	// Opened has the pages that were read. None is read twice, so a cycle of includes ends.
	Opened map[string]bool
}

// Candidate is a place where another tool keeps memories.
type Candidate struct {
	Path string
	// Scope is for the records that name none.
	Scope memex.Scope
}

// existing returns those of the names below base that exist.
func existing(scope memex.Scope, base string, names ...string) (found []Candidate) {
	for _, name := range names {
		file := filepath.Join(base, filepath.FromSlash(name))
		if _, err := os.Lstat(file); err == nil && base != "" {
			found = append(found, Candidate{file, scope})
		}
	}
	return found
}

// Discover returns the well-known places that exist on m, and those among the
// work tree's files. It opens none of them.
func (m Machine) Discover(files []string) []Candidate {
	var names []string
	for _, p := range places {
		names = append(names, p.name)
	}
	return slices.Concat(
		existing(memex.Project, m.Root, m.typeScriptDir()),
		existing(memex.Project, m.Root, slices.DeleteFunc(names, isLocal)...),
		existing(memex.Project, m.Root, nestedSources(files)...),
		existing(memex.Project, m.Root, "memory.jsonl", "engram-export.json"),
		existing(memex.Project, m.OutboxDir, "."),
		m.PersonalPlaces(),
	)
}

// PersonalPlaces returns the places that hold what is the user's own.
func (m Machine) PersonalPlaces() []Candidate {
	found := slices.Concat(existing(memex.Personal, m.PersonalDir, "."), existing(memex.Personal, m.Root, "CLAUDE.local.md"))
	for _, client := range []string{claude, codex, gemini, opencode, copilot} {
		found = append(found, m.userFiles(client)...)
	}
	found = append(found, existing(memex.Personal, m.autoMemoryDir(), ".")...)
	if file := m.Getenv("MEMORY_FILE_PATH"); filepath.IsAbs(file) {
		found = append(found, existing(memex.Personal, file, ".")...)
	}
	if m.Home != "" {
		// Unless told otherwise, the reference server writes beside its own code.
		const server = ".npm/_npx/*/node_modules/@modelcontextprotocol/server-memory/dist/memory.json*"
		files, _ := filepath.Glob(filepath.Join(m.Home, server))
		for _, file := range files {
			found = append(found, Candidate{file, memex.Personal})
		}
	}
	return found
}

// nestedSources returns the rule files and folders below the top, and the folders of decision records.
func nestedSources(files []string) (sources []string) {
	for _, file := range files {
		at, isRule := placeOf(file)
		switch {
		case !isRule && !isRecordFile(file), othersCode().MatchString(file):
		case !isRule:
			sources = append(sources, path.Dir(file))
		case at.dir != "":
			sources = append(sources, path.Join(at.dir, at.name))
		}
	}
	slices.Sort(sources)
	return slices.Compact(sources)
}

var othersCode = lazy.Regexp(`(?:^|/)(?:vendor|third_party|node_modules|testdata|fixtures|__fixtures__)/`)

// autoMemoryDir returns where Claude Code keeps its notes on the project.
func (m Machine) autoMemoryDir() string {
	dir := m.userDir(claude)
	if dir == "" || m.Root == "" {
		return ""
	}
	chosen := setting(filepath.Join(dir, "settings.json"), "/autoMemoryDirectory")
	if rest, ok := strings.CutPrefix(chosen, "~/"); ok {
		return filepath.Join(m.Home, rest)
	}
	return cmp.Or(chosen, filepath.Join(dir, "projects", notInFolderName().ReplaceAllString(m.Root, "-"), "memory"))
}

var notInFolderName = lazy.Regexp(`[^a-zA-Z0-9]`)

// typeScriptDir returns where in the repository that tool's settings put shared memories.
func (m Machine) typeScriptDir() string {
	if dir := setting(filepath.Join(m.Home, ".config", "opencode", "open-memex.jsonc"), "/memoryDir"); filepath.IsLocal(dir) {
		return dir
	}
	return ".ai/open-memex"
}

// setting returns a string from another tool's settings, or "" if there is none to read.
func setting(file, pointer string) string {
	data, _, err := memex.ReadRegular(file, memex.MaxFileBytes)
	if err != nil {
		return ""
	}
	settings, err := hujson.Parse(plaintext.Lines(data))
	if err != nil {
		return ""
	}
	if v := settings.Find(pointer); v != nil {
		if value, ok := v.Value.(hujson.Literal); ok && value.Kind() == '"' {
			return strings.TrimSpace(value.String())
		}
	}
	return ""
}
