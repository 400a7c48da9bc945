package main

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

// lockers makes the repository of testdata/replay: its cut, and a later commit that outdates two memories.
func lockers(t *testing.T) (*lab, history) {
	t.Helper()
	data := filepath.Join("..", "..", "testdata", "replay")
	tree, err := txtar.ParseFile(filepath.Join(data, "lockers.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	sh := sandbox.New(t).In("lockers")
	sh.Git("init", "-q")
	later := strings.NewReplacer("holdSeconds", "pulseTime", "pickSlot", "allocate", "> 2", ">= 3")
	for _, tag := range []string{"cut", "later"} {
		for i, file := range tree.Files {
			sh.Write(file.Name, string(file.Data))
			tree.Files[i].Data = []byte(later.Replace(string(file.Data)))
		}
		sh.Git("add", ".")
		sh.Git("commit", "-qm", tag)
		sh.Git("tag", tag)
	}
	l, err := newLab(t.Context(), options{data: data, repos: filepath.Dir(sh.Dir), binary: "open-memex"}, io.Discard, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.close)
	all, err := l.histories(".sessions.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	return l, all[0]
}

func TestDeliveryKeepsItsFloors(t *testing.T) {
	t.Parallel()
	l, h := lockers(t)
	s, err := l.replay(h, l.binary, nil)
	t.Logf("%+v", s)
	if err != nil || s.needs != 12 || s.delivered < 10 || 10*s.onTopic < 6*s.later || s.idleEntries > 0 || s.bytes > 1500*s.sessions {
		t.Errorf("below a floor: %+v, %v", s, err)
	}
}

func TestDoubtsFindWhatIsFalse(t *testing.T) {
	t.Parallel()
	l, h := lockers(t)
	by, err := l.judge(h)
	if err != nil || by["high"] != (verdicts{all: 2, wrong: 2}) || by["low"].all == 0 {
		t.Errorf("%+v, %v", by, err)
	}
}
