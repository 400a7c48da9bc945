package clients

import (
	"cmp"
	"os"
	"path/filepath"
)

func (s Site) claude() layout {
	dir := s.pick(".claude", s.folder("CLAUDE_CONFIG_DIR", ".claude"))
	l := layout{
		command: "claude", dir: dir,
		marks:    []string{s.pick("CLAUDE.md", s.Home, ".claude.json")},
		approval: "trust the folder and approve the open-memex server when it asks, and allow the memory tools at their first use",
		server:   s.portableServer(),
		hooks:    hooksFile{filepath.Join(dir, "settings.json"), s.hooks(Claude, map[string]shell{"command": posixShell})},
		files:    []file{s.slashCommand(filepath.Join(dir, "commands", "memex.md"), "$ARGUMENTS"), skill(dir)},
	}
	if s.Global {
		l.server.path = filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), s.Home), ".claude.json")
		l.approval = "trust the folder when it asks, and allow the memory tools at their first use"
	}
	return l
}

// portableServer is a project's entry for both Claude Code and Copilot.
func (s Site) portableServer() serverFile {
	return serverFile{path: filepath.Join(s.Root, portableFile), entry: server{
		section: portableSection, kind: "stdio", command: s.command("mcp"),
		// Without it Claude Code's model must search for the tools before it can call one.
		extraKey: "alwaysLoad", extraValue: true,
	}}
}

const (
	portableFile    = ".mcp.json"
	portableSection = "mcpServers"
)

func (s Site) codex() layout {
	dir := s.pick(".codex", s.folder("CODEX_HOME", ".codex"))
	hooks := s.hooks(Codex, map[string]shell{"command": posixShell, "commandWindows": anyShell})
	hooks.endTimeout = 3 // with more, Codex warns at every start
	return layout{
		command: "codex", dir: dir,
		approval: "start it, and trust the folder and the hooks when it asks; until then `codex exec` skips them without a word",
		server: serverFile{path: filepath.Join(dir, "config.toml"), entry: server{
			section: "mcp_servers", command: s.command("mcp"),
			// Codex drops other variables, so the server would open another store than the hooks.
			extraKey: "env_vars", extraValue: s.Variables,
		}},
		hooks: hooksFile{filepath.Join(dir, "hooks.json"), hooks},
		files: []file{skill(dir)},
	}
}

func (s Site) gemini() layout {
	dir := s.pick(".gemini", s.folder("GEMINI_CLI_HOME", ""), ".gemini")
	settings := filepath.Join(dir, "settings.json")
	hooks := s.hooks(Gemini, map[string]shell{"command": eitherShell})
	hooks.timeout *= 1000
	return layout{
		command: "gemini", dir: dir,
		approval: "trust the folder when it asks, and allow the memory tools at their first use (with -p, pass --allowed-tools)",
		server:   serverFile{path: settings, entry: server{section: "mcpServers", command: s.command("mcp")}},
		hooks:    hooksFile{settings, hooks},
		files:    []file{s.slashCommand(filepath.Join(dir, "commands", "memex.toml"), "{{args}}"), skill(dir)},
	}
}

// copilot is Copilot CLI, and Copilot's harness inside VS Code.
func (s Site) copilot() layout {
	dir := s.copilotDir()
	s.Program.OnPath = false // VS Code's PATH is not the shell's
	hooks := s.hooks(Copilot, nil)
	hooks.lines = map[string]shell{"bash": posixShell, "powershell": powerShell}
	hooks.notice, hooks.flat = `{"type": "progress", "message": %q}`, true
	l := layout{
		command: "copilot", dir: s.pick(".github/copilot", dir),
		approval: "trust the folder when it asks, and allow the memory tools at their first use (with -p, pass --allow-tool open-memex)",
		server:   s.portableServer(),
		hooks:    hooksFile{filepath.Join(dir, "hooks", name+".json"), hooks},
		files:    []file{s.slashCommand(filepath.Join(dir, "skills", "memex", "SKILL.md"), followingWords), skill(dir)},
	}
	if s.Global {
		l.server.path = filepath.Join(dir, "mcp-config.json")
		l.server.entry.extraKey, l.server.entry.extraValue = "tools", []string{"*"}
	}
	return l
}

func (s Site) copilotDir() string { return s.pick(".github", s.folder("COPILOT_HOME", ".copilot")) }
