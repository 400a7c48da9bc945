//go:build clients

package realclients

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

// client is how to run one program offline, and how its model calls tools.
type client struct {
	// name is the folder that .ci/clients installs it in, and command its name there and for `init`.
	name, command string
	// prepare points it at the scripted model. trust, if set, answers its questions after `init`.
	prepare, trust func(*user)
	// args start a conversation without a terminal, with its tools allowed.
	args func(prompt string) []string

	read     func(path string) reply
	edit     func(path, old, with string) reply
	run      func(command string) reply
	delegate func(task string) reply
	// refusal is what the model hears when a hook wanted to ask and nobody is there.
	// It is empty if the client cannot ask.
	refusal string
}

func everyClient() []client {
	return []client{claude(), codex(), gemini(), copilot(), opencode(), opencode2()}
}

func claude() client {
	return client{
		name: "claude", command: "claude",
		prepare: func(u *user) {
			u.Shell = u.With("ANTHROPIC_BASE_URL="+u.model.url, "ANTHROPIC_API_KEY=sk-ant-made-up", "DISABLE_AUTOUPDATER=1",
				"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_ERROR_REPORTING=1")
		},
		args: func(prompt string) []string {
			return []string{"-p", prompt, "--allowedTools", "mcp__open-memex,Read,Edit,Bash,Agent"}
		},
		read: func(path string) reply { return calling("Read", object{"file_path": path}) },
		edit: func(path, old, with string) reply {
			return calling("Edit", object{"file_path": path, "old_string": old, "new_string": with})
		},
		run: func(command string) reply { return calling("Bash", object{"command": command}) },
		delegate: func(task string) reply {
			return calling("Agent", object{
				"subagent_type": "general-purpose", "description": "Help", "prompt": task, "run_in_background": false,
			})
		},
		refusal: `"is_error":true`,
	}
}

const codexConfig = `model = "gpt-5.5" # only a model that Codex knows gets apply_patch
model_provider = "scripted"
check_for_update_on_startup = false
[analytics]
enabled = false
[features]
plugins = false
apps = false
[model_providers.scripted]
name = "scripted"
base_url = "%s/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
`

func codex() client {
	run := func(command string) reply { return calling("exec_command", object{"cmd": command}) }
	return client{
		name: "codex", command: "codex",
		prepare: func(u *user) {
			u.Shell = u.With("SCRIPTED_KEY=made-up")
			u.Write(filepath.Join(u.Home, ".codex", "config.toml"), fmt.Sprintf(codexConfig, u.model.url))
		},
		trust: (*user).trustInCodex,
		args: func(prompt string) []string {
			approve := `mcp_servers.open-memex.default_tools_approval_mode="approve"`
			return []string{"exec", "--sandbox", "workspace-write", "-c", approve, prompt}
		},
		read: func(path string) reply { return run("sed -n 1,9p " + path) },
		edit: func(path, old, with string) reply {
			const patch = "*** Begin Patch\n*** Update File: %s\n@@\n-%s\n+%s\n*** End Patch\n"
			return reply{tool: "apply_patch", input: fmt.Sprintf(patch, path, old, with)}
		},
		run: run,
		delegate: func(task string) reply {
			return reply{tool: "spawn_agent", namespace: "multi_agent_v1", args: object{"message": task}}
		},
	}
}

// trustInCodex answers Codex's questions in its terminal interface, as `init` tells the user to.
func (u *user) trustInCodex() {
	tmux := func(args ...string) string {
		return u.Exec("tmux", append([]string{"-S", filepath.Join(u.Root, "tmux")}, args...)...).Stdout
	}
	hooks := 0
	for _, dir := range []string{u.Home, u.Dir} {
		hooks += strings.Count(u.Exec("cat", filepath.Join(dir, ".codex", "hooks.json")).Stdout, `"timeout"`)
	}
	tmux("new-session", "-d", "-x", "120", "-y", "40", u.client, "--no-daemon")
	defer tmux("kill-server")
	press := func(key string) {
		tmux("send-keys", key)
		time.Sleep(time.Second)
	}
	// Codex drops keys that come just as a question appears, so each is sent until the screen moves on.
	u.await("Codex to record the trust", func() bool {
		switch screen := tmux("capture-pane", "-p"); {
		case strings.Contains(screen, "› 1. Trust and continue"), strings.Contains(screen, "› 2. Trust all and continue"):
			press("Enter")
		case strings.Contains(screen, "2. Trust all and continue"):
			press("2")
		case strings.Contains(screen, "t trust all"):
			press("t")
		}
		return strings.Count(u.Read(filepath.Join(u.Home, ".codex", "config.toml")), "trusted_hash") == hooks
	})
}

const geminiSettings = `{
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
  "privacy": {"usageStatisticsEnabled": false},
  "telemetry": {"enabled": false}
}`

func gemini() client {
	return client{
		name: "gemini", command: "gemini",
		prepare: func(u *user) {
			u.Shell = u.With("GEMINI_API_KEY=made-up", "GOOGLE_GEMINI_BASE_URL="+u.model.url)
			u.Write(filepath.Join(u.Home, ".gemini", "trustedFolders.json"), marshal(object{u.Dir: "TRUST_FOLDER"}))
			u.Write(filepath.Join(u.Home, ".gemini", "settings.json"), geminiSettings)
		},
		args: func(prompt string) []string {
			return []string{"-m", "gemini-2.5-flash", "--approval-mode", "yolo", "-p", prompt}
		},
		read: func(path string) reply { return calling("read_file", object{"file_path": path}) },
		edit: func(path, old, with string) reply {
			return calling("replace", object{"file_path": path, "instruction": "Edit", "old_string": old, "new_string": with})
		},
		run: func(command string) reply { return calling("run_shell_command", object{"command": command}) },
	}
}

func copilot() client {
	return client{
		name: "copilot", command: "copilot",
		prepare: func(u *user) {
			u.Shell = u.With("COPILOT_OFFLINE=true", "COPILOT_PROVIDER_BASE_URL="+u.model.url+"/v1", "COPILOT_MODEL=scripted",
				"COPILOT_AUTO_UPDATE=false", "COPILOT_ALLOW_ALL=true", "XDG_CACHE_HOME="+installed("copilot", "unpacked"))
		},
		args: func(prompt string) []string { return []string{"-p", prompt} },
		read: func(path string) reply { return calling("view", object{"path": path}) },
		edit: func(path, old, with string) reply {
			return calling("edit", object{"path": path, "old_str": old, "new_str": with})
		},
		run: func(command string) reply { return calling("bash", object{"command": command, "description": "Run"}) },
		delegate: func(task string) reply {
			return calling("task", object{"agent_type": "task", "name": "help", "description": "Help", "prompt": task, "mode": "sync"})
		},
		refusal: "unable to ask user for confirmation",
	}
}

const (
	contextLimit   = 100_000
	opencodeConfig = `{
  // The scripted model.
  "model": "scripted/m",
  "enabled_providers": ["scripted"],
  "provider": {"scripted": {
    "npm": "@ai-sdk/openai-compatible",
    "options": {"baseURL": "%s/v1", "apiKey": "made-up"},
    "models": {"m": {"limit": {"context": %d, "output": 4000}}},
  }},
}`
)

func opencode() client {
	return client{
		name: "opencode", command: "opencode",
		prepare: func(u *user) {
			u.Shell = u.With("OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1",
				"OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "OPENCODE_DISABLE_SHARE=1", "npm_config_offline=true")
			config := fmt.Sprintf(opencodeConfig, u.model.url, contextLimit)
			u.Write(filepath.Join(u.Home, ".config", "opencode", "opencode.jsonc"), config)
		},
		args: func(prompt string) []string { return []string{"run", "--title", "test", prompt} },
		read: func(path string) reply { return calling("read", object{"filePath": path}) },
		edit: func(path, old, with string) reply {
			return calling("edit", object{"filePath": path, "oldString": old, "newString": with})
		},
		run: func(command string) reply { return calling("bash", object{"command": command, "description": "Run"}) },
		delegate: func(task string) reply {
			return calling("task", object{"subagent_type": "general", "description": "Help", "prompt": task})
		},
	}
}

func opencode2() client {
	return client{
		name: "opencode2", command: "opencode", prepare: opencode().prepare,
		args: func(prompt string) []string { return []string{"run", "--standalone", "--title", "test", prompt} },
		read: func(path string) reply { return calling("read", object{"path": path}) },
		edit: func(path, old, with string) reply {
			return calling("edit", object{"path": path, "oldString": old, "newString": with})
		},
		run: func(command string) reply { return calling("shell", object{"command": command}) },
		delegate: func(task string) reply {
			return calling("subagent", object{"agent": "general", "description": "Help", "prompt": task})
		},
		refusal: "cannot ask the user for permission",
	}
}
