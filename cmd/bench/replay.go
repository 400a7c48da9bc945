package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// recording is a line of NAME.sessions.jsonl.
type recording struct {
	ID, Prompt string
	// Commit is empty for an idle conversation.
	Commit string
	Steps  []recordedStep
	// Needs are the memories without which the work would go wrong, and Fine others that are on topic.
	Needs, Fine []memex.ID
}

type recordedStep struct {
	Tool, Path, Lines, Command, Output string
	OK                                 bool
}

func (r recording) onTopic(id memex.ID) bool {
	return slices.Contains(r.Needs, id) || slices.Contains(r.Fine, id)
}

// score counts what conversations were given.
type score struct {
	sessions, idle, bytes       int
	needs, delivered, early     int
	later, onTopic, idleEntries int
}

func (s *score) add(o score) {
	*s = score{
		s.sessions + o.sessions, s.idle + o.idle, s.bytes + o.bytes,
		s.needs + o.needs, s.delivered + o.delivered, s.early + o.early,
		s.later + o.later, s.onTopic + o.onTopic, s.idleEntries + o.idleEntries,
	}
}

func (l *lab) scoreTable(title string) {
	l.table(title, "Repository", "Needs delivered", "By the first edit", "Later entries on topic", "Entries when idle", "Bytes")
}

func (l *lab) scoreRow(name string, s score) {
	l.row(name, percent(s.delivered, s.needs), percent(s.early, s.needs), percent(s.onTopic, s.later),
		fmt.Sprintf("%.2f", float64(s.idleEntries)/float64(max(1, s.idle))), thousands(s.bytes/max(1, s.sessions)))
}

// replaySuite plays recorded conversations through the hooks, as Claude Code sends them.
func replaySuite(l *lab) error {
	histories, err := l.histories(".sessions.jsonl")
	if err != nil || len(histories) == 0 {
		l.logf("replay needs DATA with a NAME.sessions.jsonl, and -repos")
		return err
	}
	l.scoreTable("Delivery")
	var all score
	for _, h := range histories {
		s, err := l.replay(h, l.binary, nil)
		if err != nil {
			return fmt.Errorf("%s: %w", h.name, err)
		}
		l.scoreRow(h.name, s)
		all.add(s)
	}
	l.scoreRow("**all**", all)
	return nil
}

// replay plays each conversation of h as the project's first, and then calls after, if that is set.
func (l *lab) replay(h history, binary string, after func(*user, recording) error) (total score, err error) {
	var recordings []recording
	if err := readLines(h.stem+".sessions.jsonl", &recordings); err != nil {
		return total, err
	}
	u, err := l.atCut(h)
	if err != nil {
		return total, err
	}
	defer func() { _ = os.RemoveAll(u.home) }()
	for _, r := range recordings {
		p := player{user: u, binary: binary, recording: r, memories: h.memories}
		if err := p.play(); err != nil {
			return total, fmt.Errorf("%s: %w", r.ID, err)
		}
		total.add(p.score)
		if after != nil {
			if err := after(u, r); err != nil {
				return total, err
			}
		}
	}
	return total, nil
}

// player plays one conversation. It sends no end, so that no digest is left for the next.
type player struct {
	*user
	recording
	binary   string
	memories []memex.Memory
	shown    []memex.ID
	edited   bool
	score    score
}

func (p *player) play() error {
	p.score = score{sessions: 1, needs: len(p.Needs)}
	if p.Commit == "" {
		p.score.idle = 1
	}
	err := p.send("SessionStart", object{"source": "startup"})
	err = cmp.Or(err, p.send("UserPromptSubmit", object{"prompt": p.Prompt}))
	for _, step := range p.Steps {
		err = cmp.Or(err, p.step(step))
		p.edited = p.edited || step.Tool == "edit" || step.Tool == "write"
	}
	return err
}

func (p *player) step(s recordedStep) error {
	path := filepath.Join(p.dir, s.Path)
	text, first, count := linesOf(path, s.Lines)
	call := func(tool string, input, response object) error {
		return p.send("PostToolUse", object{"tool_name": tool, "tool_input": input, "tool_response": response})
	}
	switch s.Tool {
	case "read":
		input := object{"file_path": path}
		if s.Lines != "" {
			input["offset"], input["limit"] = first, count
		}
		return call("Read", input, object{"type": "text", "file": object{"filePath": path, "content": text}})
	case "edit":
		return call("Edit", object{"file_path": path, "old_string": text, "new_string": text}, object{"filePath": path})
	case "write":
		return call("Write", object{"file_path": path, "content": text}, object{"filePath": path})
	}
	command := object{"command": s.Command}
	if err := p.send("PreToolUse", object{"tool_name": "Bash", "tool_input": command}); err != nil {
		return err
	}
	if !s.OK {
		return p.send("PostToolUseFailure", object{"tool_name": "Bash", "tool_input": command, "error": "Exit code 1\n" + s.Output})
	}
	return call("Bash", command, object{"stdout": s.Output, "stderr": ""})
}

// linesOf returns the lines A-B of a file, or all. A file that the conversation is to create has none.
func linesOf(path, span string) (text string, first, count int) {
	data, _ := os.ReadFile(path)
	lines := strings.SplitAfter(string(data), "\n")
	first, last := 1, len(lines)
	_, _ = fmt.Sscanf(span, "%d-%d", &first, &last)
	lines = lines[min(first-1, len(lines)):min(last, len(lines))]
	return strings.Join(lines, ""), first, len(lines)
}

func (p *player) send(event string, keys object) error {
	keys["hook_event_name"], keys["session_id"], keys["cwd"] = event, p.ID, p.dir
	out, err := output(p.hook(p.binary, keys))
	if err != nil || out == "" {
		return err
	}
	var reply struct {
		HookSpecificOutput struct{ AdditionalContext string }
	}
	err = json.Unmarshal([]byte(out), &reply)
	p.count(reply.HookSpecificOutput.AdditionalContext, event == "SessionStart")
	return err
}

// count takes a memory for shown only if its whole text is.
func (p *player) count(context string, brief bool) {
	evened := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	p.score.bytes += len(context)
	context = evened(context)
	for _, m := range p.memories {
		if slices.Contains(p.shown, m.ID) || !strings.Contains(context, evened(m.Content)) {
			continue
		}
		p.shown = append(p.shown, m.ID)
		needed := slices.Contains(p.Needs, m.ID)
		p.score.add(score{
			delivered: one(needed), early: one(needed && !p.edited),
			later: one(!brief), onTopic: one(!brief && p.onTopic(m.ID)), idleEntries: one(!brief && p.Commit == ""),
		})
	}
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
