package clients

import (
	"maps"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/toolcall"
)

// Moment is a point in a conversation at which a client runs a hook.
type Moment string

// The moments, in the words that `doctor` uses for them.
const (
	AtStart      Moment = "the start"
	AtPrompt     Moment = "prompts"
	BeforeRun    Moment = "commands that are about to run"
	AfterTool    Moment = "tool calls"
	AfterFailure Moment = "failed tool calls"
	AtSubagent   Moment = "subagents"
	AtAnswer     Moment = "answers"
	AtEnd        Moment = "the end"
)

func moments() []Moment {
	return []Moment{AtStart, AtPrompt, BeforeRun, AfterTool, AfterFailure, AtSubagent, AtAnswer, AtEnd}
}

// Protocol is how a client speaks to hooks. `init` registers what it names, and
// package hook reads events by it.
type Protocol struct {
	// Events are the client's names for the moments that we listen to.
	Events map[Moment]string
	// Tools are its names for the tools that read, change or run something.
	Tools map[string]toolcall.Action
	// MaxBytes is the most context that it passes on whole; 0 is any amount.
	MaxBytes int
}

// mostContext is just under 10,000 characters, or 2,500 tokens as Codex counts
// them. Longer context is cut, dropped or swapped for the path of a file.
const mostContext = 9800

// Protocol has no events for opencode, whose plugin speaks our own protocol,
// or for a client without hooks.
func (c Client) Protocol() Protocol {
	switch c {
	case Claude:
		return claudeProtocol()
	case Copilot, VSCode:
		return copilotProtocol()
	case Codex:
		return codexProtocol()
	case Gemini:
		return geminiProtocol()
	case Cursor:
		return cursorProtocol()
	}
	return Protocol{}
}

// No protocol listens before a compaction: what a hook prints there reaches only
// the summary, while the start comes again afterwards and reaches the model.
func claudeProtocol() Protocol {
	return Protocol{
		Events: map[Moment]string{
			AtStart: "SessionStart", AtPrompt: "UserPromptSubmit", AtSubagent: "SubagentStart",
			BeforeRun: "PreToolUse", AfterTool: "PostToolUse", AfterFailure: "PostToolUseFailure",
			AtAnswer: "Stop", AtEnd: "SessionEnd",
		},
		Tools: map[string]toolcall.Action{
			"Read": toolcall.Read, "Write": toolcall.Write,
			"Edit": toolcall.Edit, "MultiEdit": toolcall.Edit, "NotebookEdit": toolcall.Edit,
			"Bash": toolcall.Run, "PowerShell": toolcall.Run,
		},
		MaxBytes: mostContext,
	}
}

// Copilot CLI gives its tools Claude Code's names. VS Code's own agent runs the
// same hooks, for all of its tools and under their own names.
func copilotProtocol() Protocol {
	p := claudeProtocol()
	p.Tools = map[string]toolcall.Action{
		"Read": toolcall.Read, "read_file": toolcall.Read,
		"Write": toolcall.Write, "create_file": toolcall.Write,
		"Edit": toolcall.Edit, "apply_patch": toolcall.Edit, "insert_edit_into_file": toolcall.Edit,
		"replace_string_in_file": toolcall.Edit, "multi_replace_string_in_file": toolcall.Edit,
		"Bash": toolcall.Run, "run_in_terminal": toolcall.Run,
	}
	return p
}

// Codex refuses a hook's wish to ask the user, and reads files through its shell.
func codexProtocol() Protocol {
	p := claudeProtocol()
	delete(p.Events, BeforeRun)
	delete(p.Events, AfterFailure)
	p.Tools = map[string]toolcall.Action{"Bash": toolcall.Run, "apply_patch": toolcall.Edit}
	return p
}

// Gemini CLI is never told to ask the user. With -p it would wait for the answer
// for ever, and a hook cannot tell that mode from the other.
func geminiProtocol() Protocol {
	return Protocol{
		Events: map[Moment]string{
			AtStart: "SessionStart", AtPrompt: "BeforeAgent", AfterTool: "AfterTool",
			AtAnswer: "AfterAgent", AtEnd: "SessionEnd",
		},
		Tools: map[string]toolcall.Action{
			"read_file": toolcall.Read, "replace": toolcall.Edit,
			"write_file": toolcall.Write, "run_shell_command": toolcall.Run,
		},
	}
}

func cursorProtocol() Protocol {
	return Protocol{
		Events: map[Moment]string{
			AtStart: "sessionStart", AtPrompt: "beforeSubmitPrompt",
			BeforeRun: "beforeShellExecution", AfterTool: "postToolUse", AfterFailure: "postToolUseFailure",
			AtAnswer: "afterAgentResponse", AtEnd: "sessionEnd",
		},
		Tools:    map[string]toolcall.Action{"Read": toolcall.Read, "Write": toolcall.Write, "Shell": toolcall.Run},
		MaxBytes: mostContext,
	}
}

// Hooked returns the clients that `open-memex hook` serves.
func Hooked() []Client {
	return slices.DeleteFunc(Clients(), func(c Client) bool { return c != OpenCode && c.Protocol().Events == nil })
}

// Moment returns what an event stands for, or "" if it is of no use to us.
func (p Protocol) Moment(event string) Moment {
	for moment, name := range p.Events {
		if name == event {
			return moment
		}
	}
	return ""
}

// CanAsk reports whether a hook can make the client ask the user before a command.
func (p Protocol) CanAsk() bool { return p.Events[BeforeRun] != "" }

// matcher names the tools for which a hook is worth starting, or is "" at a moment without tools.
func (p Protocol) matcher(moment Moment) string {
	var tools []string
	for _, tool := range slices.Sorted(maps.Keys(p.Tools)) {
		if moment == AfterTool || moment == AfterFailure || moment == BeforeRun && p.Tools[tool] == toolcall.Run {
			tools = append(tools, tool)
		}
	}
	return strings.Join(tools, "|")
}
