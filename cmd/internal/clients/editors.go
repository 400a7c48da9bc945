package clients

import (
	"path/filepath"
	"runtime"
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
	return layout{
		command: "cursor", dir: dir,
		approval: "reload the window, and switch open-memex on under Settings > Tools & MCP",
		files: []file{
			serverFile(filepath.Join(dir, "mcp.json"), server{section: "mcpServers", kind: "stdio", command: command}),
			s.slashCommand(filepath.Join(dir, "commands", "memex.md"), followingWords),
			skill(dir),
		},
	}
}

// workspaceFolder is the editors' placeholder for the open project.
const workspaceFolder = "${workspaceFolder}"

func (s Site) vscode() layout {
	dir := s.pick(".vscode", s.desktopSettings(), "Code", "User")
	return layout{
		command: "code", dir: dir,
		approval: "reload the window, and trust the open-memex server when it asks",
		files: []file{
			serverFile(filepath.Join(dir, "mcp.json"), s.copilotServer()),
			s.slashCommand(filepath.Join(s.pick(".github", dir), "prompts", "memex.prompt.md"), followingWords),
			s.copilotSkill(),
		},
	}
}

func (s Site) visualStudio() layout {
	l := layout{
		command:  "devenv",
		dir:      s.pick(".vs", s.folder("LOCALAPPDATA", "AppData/Local"), "Microsoft", "VisualStudio"),
		approval: "in Copilot's agent mode, tick the open-memex tools, which start switched off",
		files:    []file{serverFile(s.pick(".mcp.json", s.Home, ".mcp.json"), s.copilotServer()), s.copilotSkill()},
	}
	if runtime.GOOS == "windows" && !s.Global {
		l.marks = []string{filepath.Join(s.Root, "*.sln*")}
	}
	return l
}

func (s Site) copilotServer() server {
	return server{section: "servers", kind: "stdio", command: s.editorCommand("mcp")}
}

func (s Site) copilotSkill() file { return skill(s.pick(".github", s.Home, ".copilot")) }

func serverFile(path string, s server) file {
	return sharedFile{path: path, holds: "MCP server", entries: []entry{s}}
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
