package clients

import (
	"cmp"
	"os"
	"path/filepath"
)

// hookSeconds is far more than a hook takes. Claude Code's default for the end
// of a session is short enough to cut off a digest on a busy machine.
const hookSeconds = 10

func (s Site) claude() layout {
	dir := s.pick(".claude", s.folder("CLAUDE_CONFIG_DIR", ".claude"))
	approval := "trust the folder when it asks, and allow the memory tools at their first use"
	if !s.Global {
		approval = "trust the folder and approve the open-memex server when it asks, and allow the memory tools at their first use"
	}
	return layout{
		command: "claude", dir: dir, approval: approval,
		marks: []string{s.pick("CLAUDE.md", s.Home, ".claude.json")},
		files: []file{
			sharedFile{
				path: s.pick(".mcp.json", cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), s.Home), ".claude.json"), holds: "MCP server",
				// Without alwaysLoad the model must search for the tools before it can call one.
				entries: []entry{server{section: "mcpServers", kind: "stdio", command: s.command("mcp"), extraKey: "alwaysLoad", extraValue: true}},
			},
			sharedFile{
				path: filepath.Join(dir, "settings.json"), holds: "hooks",
				entries: s.hooks(Claude, hookSeconds, "SessionStart", "UserPromptSubmit", "Stop", "SessionEnd"),
			},
			s.slashCommand(filepath.Join(dir, "commands", "memex.md"), "$ARGUMENTS"),
			skill(dir),
		},
	}
}

func (s Site) codex() layout {
	dir := s.pick(".codex", s.folder("CODEX_HOME", ".codex"))
	return layout{
		command: "codex", dir: dir,
		approval: "start it, and trust the folder and the hooks when it asks; until then `codex exec` skips them without a word",
		files: []file{
			sharedFile{
				path: filepath.Join(dir, "config.toml"), holds: "MCP server",
				// Codex drops other variables, so the server would open another store than the hooks.
				entries: []entry{server{section: "mcp_servers", command: s.command("mcp"), extraKey: "env_vars", extraValue: s.Variables}},
			},
			sharedFile{
				path: filepath.Join(dir, "hooks.json"), holds: "hooks",
				// Codex warns at every start if the end of a session is given more than three seconds.
				entries: append(s.hooks(Codex, hookSeconds, "SessionStart", "UserPromptSubmit", "Stop"), s.hooks(Codex, 3, "SessionEnd")...),
			},
			skill(dir),
		},
	}
}

func (s Site) gemini() layout {
	dir := s.pick(".gemini", s.folder("GEMINI_CLI_HOME", ""), ".gemini")
	return layout{
		command: "gemini", dir: dir,
		approval: "trust the folder when it asks, and allow the memory tools at their first use (with -p, pass --allowed-tools)",
		files: []file{
			sharedFile{
				path: filepath.Join(dir, "settings.json"), holds: "MCP server and hooks",
				entries: append([]entry{server{section: "mcpServers", command: s.command("mcp")}},
					s.hooks(Gemini, hookSeconds*1000, "SessionStart", "BeforeAgent", "AfterAgent", "SessionEnd")...),
			},
			s.slashCommand(filepath.Join(dir, "commands", "memex.toml"), "{{args}}"),
			skill(dir),
		},
	}
}
