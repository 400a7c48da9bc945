package hook

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/clients"
	"github.com/open-memex/open-memex/cmd/internal/toolcall"
	"github.com/open-memex/open-memex/internal/lazy"
)

// nativeCall is the part of an event that tells of a tool call.
type nativeCall struct {
	Tool  string           `json:"tool_name"`
	Input loose[arguments] `json:"tool_input"`
	// Command stands alone in Cursor's event before a shell command.
	Command string `json:"command"`

	// What the tool returned, as most clients, Copilot CLI and Cursor name it.
	Response loose[result] `json:"tool_response"`
	Result   loose[result] `json:"tool_result"`
	Output   loose[result] `json:"tool_output"`

	Error        string `json:"error"`
	ErrorMessage string `json:"error_message"`
	Interrupted  bool   `json:"is_interrupt"`
}

// loose is an object that may also come inside a string, or be plain text.
// A member of an unexpected type is left out.
type loose[T any] struct {
	value T
	text  string
}

func (l *loose[T]) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		_ = json.Unmarshal(data, &l.text)
		data = []byte(l.text)
	}
	_ = json.Unmarshal(data, &l.value)
	return nil
}

// arguments are a tool's input. Its lists are arrays, so that decoding drops what no hook would look at.
type arguments struct {
	place
	Edits        [toolcall.MaxCalls]*place `json:"edits"`
	Replacements [toolcall.MaxCalls]*place `json:"replacements"`

	Command string `json:"command"`
	Patch   string `json:"input"`

	DirPath    string `json:"dir_path"`
	WorkingDir string `json:"working_directory"`
}

// place has each client's names for what is read or written in a file, one meaning a paragraph.
type place struct {
	FilePath     string `json:"file_path"`
	CamelPath    string `json:"filePath"`
	Path         string `json:"path"`
	NotebookPath string `json:"notebook_path"`

	Offset     int    `json:"offset"`
	Limit      int    `json:"limit"`
	StartLine  int    `json:"start_line"`
	EndLine    int    `json:"end_line"`
	CamelStart int    `json:"startLine"`
	CamelEnd   int    `json:"endLine"`
	ViewRange  [2]int `json:"view_range"`

	OldString string `json:"old_string"`
	CamelOld  string `json:"oldString"`
	OldStr    string `json:"old_str"`

	NewString string `json:"new_string"`
	CamelNew  string `json:"newString"`
	NewStr    string `json:"new_str"`
	NewSource string `json:"new_source"`
	Content   string `json:"content"`
	FileText  string `json:"file_text"`
	Code      string `json:"code"`
}

func (a place) path() string { return cmp.Or(a.FilePath, a.CamelPath, a.Path, a.NotebookPath) }

func (a place) lines() string {
	first := cmp.Or(a.Offset, a.StartLine, a.CamelStart, a.ViewRange[0])
	last := cmp.Or(a.EndLine, a.CamelEnd, a.ViewRange[1])
	if a.Limit > 0 {
		last = max(first, 1) + a.Limit - 1
	}
	return span(first, last)
}

// span words a range of lines, of which either end may be unknown.
func span(first, last int) string {
	switch {
	case last > 0:
		return fmt.Sprintf("%d-%d", max(first, 1), last)
	case first > 0:
		return fmt.Sprintf("%d-", first)
	}
	return ""
}

// result has each client's names for what a tool returned.
type result struct {
	Stdout   string `json:"stdout"`
	Stderr   string `json:"stderr"`
	Output   string `json:"output"`
	ForModel string `json:"llmContent"`
	ForLLM   string `json:"text_result_for_llm"`

	ExitCode int                       `json:"exitCode"`
	Error    *struct{ Message string } `json:"error"`

	// What a file held before it was written, from Claude Code and from Gemini CLI.
	OriginalFile string `json:"originalFile"`
	Display      struct {
		OriginalContent string `json:"originalContent"`
	} `json:"returnDisplay"`
}

// commands returns the shell command that is about to run, if the call is one.
func (n nativeCall) commands(protocol clients.Protocol, dir string) []toolcall.Call {
	command := cmp.Or(n.Command, n.Input.value.Command)
	if command == "" || n.Tool != "" && protocol.Tools[n.Tool] != toolcall.Run {
		return nil
	}
	return []toolcall.Call{{Action: toolcall.Run, Dir: dir, Command: command}}
}

// calls returns what a finished tool call did: one Call for each place that it touched.
func (n nativeCall) calls(c clients.Client, dir string, failed bool) []toolcall.Call {
	action, known := c.Protocol().Tools[n.Tool]
	if !known || n.Interrupted {
		return nil
	}
	in := n.Input.value
	returned := cmp.Or(n.Response, n.Result, n.Output)
	call := toolcall.Call{
		Action: action, Dir: from(dir, cmp.Or(in.DirPath, in.WorkingDir)),
		Failed: failed || returned.value.Error != nil || returned.value.ExitCode != 0,
	}
	if action == toolcall.Run || call.Failed {
		call.Output = cmp.Or(n.Error, n.ErrorMessage, printed(returned))
	}
	parts := slices.DeleteFunc(slices.Concat(in.Edits[:], in.Replacements[:]), func(p *place) bool { return p == nil })
	switch {
	case action == toolcall.Run:
		call.Command = in.Command
		call.Failed = call.Failed || reportsFailure(c, call.Output)
		return []toolcall.Call{call}
	case in.path() == "" && len(parts) == 0: // a patch, which names its own files
		call.Action, call.Command = toolcall.Run, cmp.Or(in.Command, in.Patch, n.Input.text)
		return []toolcall.Call{call}
	case action == toolcall.Write:
		in.OldString = cmp.Or(in.OldString, returned.value.OriginalFile, returned.value.Display.OriginalContent)
	}
	if len(parts) == 0 {
		parts = []*place{&in.place}
	}
	var calls []toolcall.Call
	for _, part := range parts {
		call.Path, call.Lines = cmp.Or(part.path(), in.path()), part.lines()
		call.Old = cmp.Or(part.OldString, part.CamelOld, part.OldStr)
		call.New = cmp.Or(part.NewString, part.CamelNew, part.NewStr, part.NewSource, part.Content, part.FileText, part.Code)
		calls = append(calls, call)
	}
	return calls
}

// from returns the folder that a tool was told to work in, which may be relative or missing.
func from(dir, told string) string {
	if filepath.IsAbs(told) {
		return told
	}
	return filepath.Join(dir, told)
}

func printed(returned loose[result]) string {
	r := returned.value
	return cmp.Or(strings.Trim(r.Stdout+"\n"+r.Stderr, "\n"), r.Output, r.ForModel, r.ForLLM, returned.text)
}

// reportsFailure reads a command's output, for the clients that tell of a failure nowhere else.
func reportsFailure(c clients.Client, output string) bool {
	const enough = 4096
	end := output[max(0, len(output)-enough):]
	switch c {
	case clients.Gemini:
		return exitedBadly(end, "\nExit Code: ")
	case clients.Copilot:
		return exitedBadly(end, "with exit code ")
	case clients.Codex: // which gives no exit code at all
		return complaint().MatchString(end)
	}
	return false
}

func exitedBadly(output, label string) bool {
	i := strings.LastIndex(output, label)
	return i >= 0 && !strings.HasPrefix(output[i+len(label):], "0")
}

// complaint matches how compilers, test runners and shells begin or end a line about a failure.
var complaint = lazy.Regexp(`(?m)^(?:--- FAIL| ?FAIL|ERROR|Traceback|npm (?:error|ERR!)|make.*\*\*\*` +
	`|(?:[\w.]*Error|error(?:\[\w+\])?|fatal|panic): |\S+:\d+:\d+: |\S+ error TS)` +
	`|(?:not found|No such file or directory|Permission denied)$`)
