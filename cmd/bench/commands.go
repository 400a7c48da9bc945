package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// againstSearch prints how whole processes compare with a search in s.
func (l *lab) againstSearch(title string, s *store, rounds int, commands ...named) error {
	rows := append([]named{{"`search`", s.search}}, commands...)
	times, err := race(rounds, rows)
	if err != nil {
		return err
	}
	l.table(fmt.Sprintf("%s, %s memories", title, thousands(len(s.memories))), "Command", "Time", "÷ search")
	l.againstFirst(rows, times)
	return nil
}

func upkeepSuite(l *lab) error {
	s, err := l.store(l.size)
	if err != nil {
		return err
	}
	return l.againstSearch("Links and upkeep", s, min(9, l.rounds),
		named{"`graph`", func(round int) error {
			linked := min(10*round+9, len(s.memories)-1)
			return answered(s.memex("graph", string(s.memories[linked].ID)))
		}},
		named{"`stats`", func(int) error { return answered(s.memex("stats")) }},
		named{"`tidy`", func(int) error { return answered(s.memex("tidy")) }},
	)
}

func hookSuite(l *lab) error {
	s, err := l.store(l.size)
	if err != nil {
		return err
	}
	// A hook succeeds whatever happens, so only its output shows that it worked.
	recalled := false
	hook := func(event string) task {
		return func(round int) error {
			cmd := s.hook(l.binary, object{
				"hook_event_name": event, "session_id": fmt.Sprint("bench-", round), "cwd": s.dir, "source": "startup", "prompt": s.query(round).question,
			})
			if event == "SessionStart" {
				return answered(cmd)
			}
			out, err := output(cmd)
			recalled = recalled || strings.Contains(out, "id=")
			return err
		}
	}
	err = l.againstSearch("Hooks", s, l.rounds,
		named{"`hook claude`, SessionStart", hook("SessionStart")}, named{"`hook claude`, UserPromptSubmit", hook("UserPromptSubmit")})
	if err == nil && !recalled {
		l.printf("\nNo prompt recalled a memory.\n")
	}
	return err
}

func trustSuite(l *lab) error {
	plain, err := l.store(l.size)
	if err != nil {
		return err
	}
	s, err := l.newStore(l.size)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(s.dir, ".memex", "config.yaml"), []byte("trust: default-branch\n"), 0o600); err != nil {
		return err
	}
	remote := filepath.Join(s.home, "remote.git")
	for _, args := range [][]string{
		{"init", "-q", "--bare", "-b", "main", remote},
		{"add", ".memex"},
		{"commit", "-q", "-m", "Add the memories"},
		{"remote", "add", "origin", remote},
		{"push", "-q", "-u", "origin", "main"},
		{"remote", "set-head", "origin", "main"},
	} {
		if err := s.git(args...); err != nil {
			return err
		}
	}
	return l.againstSearch("Trust", plain, l.rounds, named{"`search` with `trust: default-branch`", func(round int) error {
		out, err := output(s.memex("search", s.query(round).question))
		if err == nil && (!strings.Contains(out, "  published  ") || strings.Contains(out, "  proposed  ")) {
			err = fmt.Errorf("not every merged memory reads as published:\n%s", out)
		}
		return err
	}})
}
