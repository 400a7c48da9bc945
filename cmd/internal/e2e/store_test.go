package e2e

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/sandbox"
	"github.com/open-memex/open-memex/cmd/internal/sandbox/long"
	"github.com/open-memex/open-memex/memex"
)

func TestStoreScripts(t *testing.T) {
	t.Parallel()
	sandbox.Scripts(t, "store", nil)
}

func TestParallelWritersLoseNothing(t *testing.T) {
	long.Only(t)
	t.Parallel()
	s := sandbox.NewRepo(t)
	var writers sync.WaitGroup
	for writer := range 4 {
		writers.Go(func() {
			s.Try("add", "Every writer knows this")
			for n := range 25 {
				if r := s.Try("add", fmt.Sprintf("Writer %d saved note %d", writer, n)); r.Status != 0 {
					t.Errorf("add: %s", r.Stderr)
				}
			}
		})
	}
	writers.Wait()
	var page struct {
		memories.Page
		Warnings []string
	}
	if s.JSON(&page, "list"); page.Total != 101 || len(page.Warnings) > 0 {
		t.Errorf("got %d memories and warnings %q, want 100 notes and the shared one once", page.Total, page.Warnings)
	}
}

func TestContentOverTheLimitIsRefusedEverywhere(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	const refusal = "the memory has 32769 bytes of content; the limit is 32768"
	longest := strings.Repeat("x", memex.MaxContentBytes)
	if r := s.Input(longest+"x").Try("add", "-"); r.Status != 1 || !strings.Contains(r.Stderr, refusal) {
		t.Errorf("command line: %+v", r)
	}
	if reply, failed := s.MCP().Try("memory_add", sandbox.Args{"content": longest + "x"}); !failed || !strings.Contains(reply, refusal) {
		t.Errorf("MCP: %s", reply)
	}
	if files := s.FilesHolding(s.Root, "xxxxxxxx"); len(files) > 0 {
		t.Errorf("written all the same: %v", files)
	}
	var got memex.Memory
	if s.JSON(&got, "get", s.Input(longest).Add("-")); got.Content != longest {
		t.Errorf("text at the limit came back with %d bytes", len(got.Content))
	}
}

func TestControlCharactersNeverReachTheTerminal(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	const text = "title \x1b]0;owned\a back\rspace \u009b31m \u202egnp"
	id := s.Add(text, "--tag", text)
	for _, args := range [][]string{{"list"}, {"get", id}, {"search", "title"}, {"get", id, "--json"}} {
		if out := s.Run(args...); strings.ContainsAny(out, "\x1b\a\r\u009b\u202e") || !strings.Contains(out, "owned") {
			t.Errorf("%v printed %q", args, out)
		}
	}
	var got memex.Memory
	if s.JSON(&got, "get", id); got.Content != text {
		t.Errorf("JSON gives %q", got.Content)
	}
}

func TestTheDataDirectoryIsPrivate(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	s := sandbox.NewRepo(t)
	s.Add("A draft")
	s.Add("A draft")
	s.Add("A personal note", "--scope", "personal")
	s.Run("reindex")
	err := filepath.WalkDir(s.Data, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
