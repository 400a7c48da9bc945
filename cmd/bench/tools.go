package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/open-memex/open-memex/memex"
)

const handler = `package api

// Serve answers one request.
func Serve(w Writer, req *Request) error {
	if err := req.Validate(); err != nil {
		return w.Fail(err)
	}
	return w.Send(req.Lookup())
}
`

// toolSuite times the hook that follows a tool call, when it has nothing to say.
func toolSuite(l *lab) error {
	plain, err := l.newStore(l.size)
	if err != nil {
		return err
	}
	guarded, err := l.newStore(l.size)
	if err != nil {
		return err
	}
	const guards = 200
	var rules []memex.Memory
	for i := range guards {
		m := memex.New(fmt.Sprintf("Zone %d is off limits", i), time.Now())
		m.AppliesTo, m.Guard = []string{"*.go"}, memex.Guard{Forbid: fmt.Sprintf(`\b(legacy%d\.\w+\(|oldZone%d)`, i, i)}
		m.ApprovedBy, m.ApprovedHash = "Ann Lee", m.ApprovalHash()
		rules = append(rules, m)
	}
	for _, s := range []*store{plain, guarded} {
		if err := s.writeCode(); err != nil {
			return err
		}
	}
	if err := guarded.publish(rules, ""); err != nil {
		return err
	}
	edit := object{"file_path": "api.go", "old_string": "w.Send(nil)", "new_string": "w.Send(req.Lookup())"}
	rows := []named{
		{"`--version`", func(int) error { return answered(plain.memex("--version")) }},
		{"A read", plain.silentHook("Read", object{"file_path": "api.go"})},
		{"A command", plain.silentHook("Bash", object{"command": "git status --short"})},
		{"An edit", plain.silentHook("Edit", edit)},
		{fmt.Sprintf("An edit under %d guards", guards), guarded.silentHook("Edit", edit)},
	}
	times, err := race(3*l.rounds, rows)
	if err != nil {
		return err
	}
	l.table(fmt.Sprintf("A tool hook with nothing to say, %s memories", thousands(l.size)), "After", "Time", "÷ --version")
	l.againstFirst(rows, times)
	return nil
}

// writeCode gives the repository enough files for *.go to be a broad scope.
func (s *store) writeCode() error {
	for i := range 300 {
		name := strings.Replace(fmt.Sprintf("api%d.go", i), "api0", "api", 1)
		if err := os.WriteFile(filepath.Join(s.dir, name), []byte(handler), 0o600); err != nil {
			return err
		}
	}
	return s.git("add", "*.go")
}

// silentHook repeats a call in one conversation, which soon has been told all that the call brings.
func (s *store) silentHook(tool string, input object) task {
	const settled = 12
	return func(round int) error {
		cmd := s.hook(s.lab.binary, object{
			"hook_event_name": "PostToolUse", "session_id": tool, "cwd": s.dir, "tool_name": tool, "tool_input": input,
		})
		out, err := cmd.CombinedOutput()
		if len(out) > 0 && round > settled {
			return fmt.Errorf("the hook said %s", out)
		}
		return err
	}
}
