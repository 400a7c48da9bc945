package clients

import (
	"path/filepath"
	"runtime"

	"github.com/open-memex/open-memex/cmd/internal/clients/confedit"
)

// followingWords stands for the arguments of a command where the editor has no
// placeholder, and sends what the user typed after the prompt.
const followingWords = "whatever follows the command in my message"

func (s Site) cursor() layout {
	dir := s.pick(".cursor", s.Home, ".cursor")
	command := s.editorCommand("mcp") // the global server learns the project from Cursor's roots
	if !s.Global {
		command = s.editorCommand("mcp", "-C", workspaceFolder)
	}
	// Cursor only logs a hook that cannot start.
	hooks := s.hooks(Cursor, map[string]shell{"command": anyShell})
	hooks.command, hooks.flat = s.editorCommand("hook", string(Cursor)), true
	return layout{
		command: "cursor", dir: dir,
		approval: "reload the window, and switch open-memex on under Settings > Tools & MCP",
		server: serverFile{
			path:  filepath.Join(dir, "mcp.json"),
			entry: server{section: "mcpServers", kind: "stdio", command: command},
		},
		hooks: hooksFile{filepath.Join(dir, "hooks.json"), hooks},
		files: []file{s.slashCommand(filepath.Join(dir, "commands", "memex.md"), followingWords), skill(dir)},
	}
}

// workspaceFolder is the editors' placeholder for the open project.
const workspaceFolder = "${workspaceFolder}"

// vscode has two agents: its own, and Copilot's harness, which reads only Copilot CLI's files.
func (s Site) vscode() layout {
	dir := s.pick(".vscode", s.desktopSettings(), "Code", "User")
	harness := s.copilot()
	prompt := s.slashCommand(filepath.Join(s.pick(".github", dir), "prompts", "memex.prompt.md"), followingWords)
	return layout{
		command: "code", dir: dir,
		approval: "reload the window, and trust the open-memex server when it asks",
		server:   serverFile{path: filepath.Join(dir, "mcp.json"), entry: s.studioServer()},
		hooks:    harness.hooks,
		files:    append(harness.files, harness.server.file(), prompt),
	}
}

func (s Site) visualStudio() layout {
	l := layout{
		command:  "devenv",
		dir:      s.pick(".vs", s.folder("LOCALAPPDATA", "AppData/Local"), "Microsoft", "VisualStudio"),
		approval: "in Copilot's agent mode, tick the open-memex tools, which start switched off",
		server: serverFile{
			path: s.pick(portableFile, s.Home, portableFile), entry: s.studioServer(),
			beside: []entry{requiredSection(portableSection)},
		},
		files: []file{skill(s.copilotDir())},
	}
	if runtime.GOOS == "windows" && !s.Global {
		l.marks = []string{filepath.Join(s.Root, "*.sln*")}
	}
	return l
}

func (s Site) studioServer() server {
	return server{section: "servers", kind: "stdio", command: s.editorCommand("mcp")}
}

// requiredSection is an object without which Claude Code calls a file malformed. It may be empty.
type requiredSection string

func (requiredSection) survey(*confedit.Doc) found { return 0 }

func (r requiredSection) install(doc *confedit.Doc) {
	if path := (confedit.Path{string(r)}); doc.Get(path) == nil {
		doc.Set(path, map[string]any{})
	}
}

func (r requiredSection) remove(doc *confedit.Doc) {
	if path := (confedit.Path{string(r)}); doc.Len(path) == 0 {
		doc.Delete(path)
	}
}

// desktopSettings is os.UserConfigDir for the Site's home.
func (s Site) desktopSettings() string {
	switch runtime.GOOS {
	case "windows":
		return s.folder("APPDATA", "AppData/Roaming")
	case "darwin":
		return filepath.Join(s.Home, "Library", "Application Support")
	}
	return s.folder("XDG_CONFIG_HOME", ".config")
}
