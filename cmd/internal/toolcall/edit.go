package toolcall

import (
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/memex/anchor"
)

func (t Tree) edit(c Call) []Step {
	path, ok := t.fromTop(c.Path)
	if !ok {
		return nil
	}
	before, after := tame(c.Old), tame(c.New)
	step := Step{Action: Edit, Path: path, Lines: parseLines(c.Lines)}
	file := tame(t.text(path))
	if before+after == "" {
		if c.Lines != "" || c.Action == Write {
			step.Code, step.Lines = cut(file, step.Lines)
		}
		return []Step{step}
	}
	first := step.Lines.First
	if first == 0 {
		first = lineOf(file, after, before)
	}
	before, after = wholeLines(file, before, after)
	context := 50 // what an edit quotes is what the agent works on
	if c.Action == Write {
		context = 1
	}
	changed := difference(before, after, first, context)
	step.Added = changed.added
	step.Code = changed.code
	if first > 0 {
		step.Lines = changed.lines
	}
	return []Step{step}
}

// tame bounds a text, and gives it the line ends that files are compared with.
func tame(text string) string {
	text, _ = textutil.Clip(text, maxFileBytes)
	return strings.ReplaceAll(text, "\r\n", "\n")
}

// wholeLines widens an edit that replaced a part of a line, if its place in the file is certain.
func wholeLines(file, before, after string) (string, string) {
	if after == "" || strings.Count(file, after) != 1 {
		return before, after
	}
	above, below, _ := strings.Cut(file, after)
	lead := above[strings.LastIndexByte(above, '\n')+1:]
	rest, _, _ := strings.Cut(below, "\n")
	if strings.HasSuffix(after, "\n") {
		rest = ""
	}
	return lead + before + rest, lead + after + rest
}

// lineOf returns the line of file on which the first of texts that is there starts, or 0.
func lineOf(file string, texts ...string) int {
	for _, text := range texts {
		if at := strings.Index(file, text); at >= 0 && strings.TrimSpace(text) != "" {
			return 1 + strings.Count(file[:at], "\n")
		}
	}
	return 0
}

type change struct {
	lines anchor.Span
	code  string
	added []Line
}

// difference compares a text with its replacement, which starts on the line first.
// Up to context unchanged lines at each end count as part of the change.
func difference(before, after string, first, context int) change {
	old, now := strings.Split(before, "\n"), strings.Split(after, "\n")
	head, tail, shorter := 0, 0, min(len(old), len(now))
	for before != after && head < shorter && old[head] == now[head] {
		head++
	}
	for before != after && tail < shorter-head && old[len(old)-1-tail] == now[len(now)-1-tail] {
		tail++
	}
	head, tail = max(0, head-context), max(0, tail-context)
	old, now = old[head:len(old)-tail], now[head:len(now)-tail]

	c := change{lines: anchor.Span{First: first + head, Last: first + head + len(now) - 1}}
	unmatched := map[string]int{}
	for _, line := range old {
		unmatched[line]++
	}
	var code strings.Builder
	for i, line := range now {
		if unmatched[line] > 0 || line == "" {
			unmatched[line]--
			continue
		}
		c.added = append(c.added, Line{Number: min(first, 1) * (c.lines.First + i), Text: line})
		code.WriteString(line + "\n")
	}
	c.code = code.String() + strings.Join(old, "\n")
	return c
}

const patchStart = "*** Begin Patch"

// isPatch tells the patches of Codex and its kin, which may come within a shell command.
func isPatch(command string) bool {
	before, _, found := strings.Cut(command, patchStart)
	return found && (strings.TrimSpace(before) == "" || strings.Contains(before, "apply_patch"))
}

// patch returns an edit for each hunk.
func (t Tree) patch(text string, failed bool) (steps []Step) {
	var path string
	var before, after strings.Builder
	hunks := 0
	flush := func(always bool) {
		if path != "" && (always || before.Len()+after.Len() > 0) {
			hunks++
			steps = append(steps, t.Steps(Call{Action: Edit, Path: path, Old: before.String(), New: after.String(), Failed: failed})...)
		}
		before.Reset()
		after.Reset()
	}
	for line := range strings.Lines(tame(text)) {
		switch heading, name, _ := strings.Cut(strings.TrimSpace(line), ": "); {
		case hunks >= maxSteps:
			return steps
		case line[0] == '*' && heading == "*** Move to":
			path = name
		case line[0] == '*' && strings.HasSuffix(heading, " File") && name != "":
			flush(false)
			path = name
			flush(heading == "*** Delete File")
		case line[0] == '*' || line[0] == '@':
			flush(false)
		case line[0] == '-':
			before.WriteString(line[1:])
		case line[0] == '+':
			after.WriteString(line[1:])
		case line[0] == ' ' || line[0] == '\n':
			before.WriteString(strings.TrimPrefix(line, " "))
			after.WriteString(strings.TrimPrefix(line, " "))
		}
	}
	flush(false)
	return steps
}
