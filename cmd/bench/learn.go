package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
)

const historyCommits = 30_000

// learnSuite times learn in a made-up history, and in the clone that -history names.
func learnSuite(l *lab) error {
	u, err := l.newUser()
	if err != nil {
		return err
	}
	if err := u.makeHistory(); err != nil {
		return err
	}
	l.table("`learn --no-forge`", "History", "Commits", "Time", "`git log --name-only`", "Ratio", "Memory, with git's")
	if err := u.timeLearn("Made up"); err != nil || l.history == "" {
		return err
	}
	u.dir = l.history
	return u.timeLearn(filepath.Base(l.history))
}

func (u *user) timeLearn(name string) error {
	count, err := output(u.command("git", "rev-list", "--count", "HEAD"))
	if err != nil {
		return err
	}
	commits, _ := strconv.Atoi(strings.TrimSpace(count)) // git printed it
	peak := 0
	learn := func(round int) (err error) {
		cmd := u.memex("learn", "--no-forge")
		if round > 0 {
			return answered(cmd)
		}
		peak, err = runWatched(cmd) // in the round that is not timed
		return err
	}
	log := func(int) error { return answered(u.command("git", "log", "--name-only")) }
	times, err := interleave(min(3, u.lab.rounds), learn, log)
	if err == nil {
		u.lab.row(name, thousands(commits), duration(times[0]), duration(times[1]), ratio(times[0], times[1]), megabytes(peak))
	}
	return err
}

// makeHistory commits to 2,000 files over ten years. One commit in five is a fix, and one in a hundred a revert.
func (u *user) makeHistory() error {
	random := rand.New(rand.NewPCG(1, 1))
	var stream bytes.Buffer
	data := func(text string) { fmt.Fprintf(&stream, "data %d\n%s\n", len(text), text) }
	for n := range historyCommits {
		message := fmt.Sprintf("Add option %d\n\nCallers asked for it, and it keeps the old default.\n\nCloses #%d\n", n, n)
		switch {
		case n%100 == 99:
			message = fmt.Sprintf("Revert \"Add option %d\"\n\nIt breaks old clients, since they cannot parse it.\n", n-1)
		case n%5 == 4:
			message = fmt.Sprintf("Fix option %d\n\nIt must be read first, because the rest depends on it.\n\nFollow-up to #%d\n", n-1, n-1)
		}
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter Ann <ann@example.com> %d +0000\n", 1_450_000_000+n*10_000)
		data(message)
		for range 1 + random.IntN(5) {
			file := random.IntN(2000)
			fmt.Fprintf(&stream, "M 644 inline part%d/file%d.c\n", file%40, file)
			data(fmt.Sprintf("int option_%d = %d;\n", file, n))
		}
	}
	build := u.command("git", "fast-import", "--quiet")
	build.Stdin = &stream
	if _, err := output(build); err != nil {
		return err
	}
	return u.git("reset", "--quiet", "--hard")
}
