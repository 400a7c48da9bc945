package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/memex"
)

// bigTree is a generated repository in which a tenth of the files changed over
// some months, each by the renaming of a function.
type bigTree struct {
	*user
	prose           []string
	files, memories int
}

const treeCommits = 20

func treePath(i int) string { return fmt.Sprintf("src/area%d/part%d/file%d.go", i%37, i%541, i) }

// source is about 2.5 KB.
func (t *bigTree) source(i int, verb string) string {
	text := fmt.Sprintf("package part%d\n", i%541)
	for n := range 6 {
		text += fmt.Sprintf("\n// %s\nfunc %sJob%d_%d(ctx context.Context, job *Job) error {\n"+
			"\tif err := job.Queue.Push(ctx, %d); err != nil {\n\t\treturn fmt.Errorf(\"step %d: %%w\", err)\n\t}\n\treturn nil\n}\n",
			t.prose[(6*i+n)%len(t.prose)], verb, i, n, i, n)
		verb = "Check"
	}
	return text
}

func (l *lab) newBigTree(files, memories int) (t *bigTree, err error) {
	l.logf("writing %s files", thousands(files))
	t = &bigTree{files: files, memories: memories}
	if t.prose, err = l.paragraphs(files); err != nil {
		return nil, err
	}
	if t.user, err = l.newUser(); err != nil {
		return nil, err
	}
	week := func(n int) time.Time { return time.Now().AddDate(0, 0, 7*(n-treeCommits-1)) }
	var stream bytes.Buffer
	for n := range treeCommits + 1 {
		verb := "Start"
		if n == 0 {
			verb = "Run"
		}
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter Ann Lee <ann@example.com> %d +0000\ndata 4\nWork\n", week(n).Unix())
		for i := range files {
			if n == 0 || i%10 == 0 && 1+i/10%treeCommits == n {
				text := t.source(i, verb)
				fmt.Fprintf(&stream, "M 100644 inline %s\ndata %d\n%s\n", treePath(i), len(text), text)
			}
		}
	}
	load := t.command("git", "fast-import", "--quiet")
	load.Stdin = &stream
	if _, err := output(load); err != nil {
		return nil, err
	}
	return t, t.remember(week)
}

// remember writes a memory for every few files, each at some time before its
// function may be renamed. Every other one is anchored, and all hold words that no file has.
func (t *bigTree) remember(week func(int) time.Time) error {
	first, err := output(t.command("git", "rev-parse", fmt.Sprint("main~", treeCommits)))
	if err != nil {
		return err
	}
	var memories []memex.Memory
	for n := range t.memories {
		i := t.fileOf(n)
		text := fmt.Sprintf("RunJob%d_0 must be idempotent, unlike vendorHook%d. %s", i, n, t.prose[n%len(t.prose)])
		m := memex.New(text, week(n%(1+i/10%treeCommits)).Add(time.Hour))
		if n/10%2 == 0 {
			m.Anchors = []memex.Anchor{{Path: treePath(i), Lines: "4-9"}}
		}
		memories = append(memories, m)
	}
	if err := t.git("checkout", "-q", strings.TrimSpace(first)); err != nil {
		return err
	}
	if err := t.publish(memories, first); err != nil {
		return err
	}
	time.Sleep(time.Second) // git reads again the files that are as young as its index
	for _, args := range [][]string{{"checkout", "-q", "main"}, {"add", ".memex"}, {"commit", "-qm", "Add memories"}} {
		if err := t.git(args...); err != nil {
			return err
		}
	}
	_, err = output(t.memex("reindex"))
	return err
}

// fileOf gives every tenth memory a file that changes.
func (t *bigTree) fileOf(memory int) int { return memory/10*(t.files/t.memories)*10 + memory%10 }

func (t *bigTree) list(int) error {
	listed, err := t.staleList()
	high := slices.DeleteFunc(listed, func(d doubted) bool { return d.Doubt != "high" })
	if want := (t.memories + 9) / 10; err == nil && (len(high) > want || len(high) < want*9/10) {
		err = fmt.Errorf("%d memories are in high doubt, and %d should be", len(high), want)
	}
	return err
}

func (t *bigTree) forget() error { return os.RemoveAll(filepath.Join(t.home, "data", "cache")) }

func (t *bigTree) edit(memory, round int) error {
	i := t.fileOf(memory)
	text := strings.Replace(t.source(i, "Run"), "return nil", fmt.Sprint("return done(", round, ")"), 1)
	return os.WriteFile(filepath.Join(t.dir, treePath(i)), []byte(text), 0o600)
}

// treeSuite times what depends on the size of the work tree, beside one git grep of it.
func treeSuite(l *lab) error {
	t, err := l.newBigTree(5*l.size, max(l.size/10, 10))
	if err != nil {
		return err
	}
	rounds := min(l.rounds, 3)
	search := func(int) error { return answered(t.memex("search", "idempotent RunJob1_0")) }
	rows := []named{
		{"`git grep`", func(int) error { return answered(t.command("git", "grep", "-w", "RunJob1_0")) }},
		{"`stale list`, the first time", func(round int) error { return cmp.Or(t.forget(), t.list(round)) }},
		{"`stale list` again", t.list},
		{"`stale list` after an edit", func(round int) error { return cmp.Or(t.edit(1, round), t.list(round)) }},
		{"`search`", search},
	}
	times, err := race(rounds, rows)
	if err != nil {
		return err
	}
	for memory := range t.memories * 4 / 9 {
		if memory/10%2 == 0 && memory%10 != 0 {
			err = cmp.Or(err, t.edit(memory, 0))
		}
	}
	check := []named{{fmt.Sprintf("`check --base`, %d anchored files changed", t.memories/5), func(int) error {
		return answered(t.memex("check", "--base", "HEAD"))
	}}}
	moved := []named{
		{"`search` after `git mv src lib`, the first time", func(round int) error { return cmp.Or(t.forget(), search(round)) }},
		{"`search` after that", search},
	}
	checkTimes, checkErr := race(rounds, check)
	if err := cmp.Or(err, checkErr, t.git("checkout", "-q", "."), t.git("mv", "src", "lib")); err != nil {
		return err
	}
	movedTimes, err := race(rounds, moved)
	if err != nil {
		return err
	}
	l.table(fmt.Sprintf("A tree of %s files, %s memories", thousands(t.files), thousands(t.memories)), "Command", "Time", "÷ git grep")
	l.againstFirst(slices.Concat(rows, check, moved), slices.Concat(times, checkTimes, movedTimes))
	return nil
}
