package trust_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/store/trust"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

type clone struct {
	testing.TB
	root, cache string
}

func newClone(t testing.TB) clone {
	c := clone{t, t.TempDir(), filepath.Join(t.TempDir(), "cache")}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	c.git("", "init", "--quiet")
	c.git("", "remote", "add", "origin", "elsewhere")
	return c
}

func (c clone) git(stdin string, args ...string) {
	cmd := exec.CommandContext(c.Context(), "git", args...)
	cmd.Dir, cmd.Stdin = c.root, strings.NewReader(stdin)
	if out, err := cmd.CombinedOutput(); err != nil {
		c.Fatalf("%v: %s", err, out)
	}
}

// fetch makes files the whole of the remote's default branch.
func (c clone) fetch(files map[string]string) {
	var stream strings.Builder
	stream.WriteString("commit refs/remotes/origin/main\ncommitter A <a@example.com> 0 +0000\ndata 0\n")
	for name, text := range files {
		fmt.Fprintf(&stream, "M 644 inline m/%s\ndata %d\n%s\n", name, len(text), text)
	}
	c.git(stream.String(), "fast-import", "--quiet", "--force")
}

func (c clone) has(id memex.ID, text string) bool {
	texts, err := trust.Load(c.Context(), gitsync.Open(c.root), "m", c.cache)
	if err != nil {
		c.Fatal(err)
	}
	return texts.Has(id, memex.ContentHash(text))
}

func TestTextsFollowTheBranchWhateverTheCacheHolds(t *testing.T) {
	c := newClone(t)
	c.fetch(map[string]string{"a.yaml": "content: A", "b.yml": "content: B", "c.yaml": "id: d\ncontent: C", "broken.yaml": "{"})
	if !c.has("a", "A") || !c.has("b", "B") || c.has("a", "B") || c.has("c", "C") || c.has("d", "C") {
		t.Error("wrong after the first fetch")
	}
	c.fetch(map[string]string{"a.yaml": "content: A", "b.yml": "content: B\nreview_state: rejected", "e.yaml": "content: A"})
	if !c.has("a", "A") || c.has("b", "B") || !c.has("e", "A") {
		t.Error("wrong after the second fetch")
	}
	good, err := os.ReadFile(c.cache)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(good); i += 5 {
		flipped := append([]byte(nil), good...)
		flipped[i] ^= 0xff
		for _, damaged := range [][]byte{flipped, good[:i]} {
			if err := os.WriteFile(c.cache, damaged, 0o600); err != nil || !c.has("a", "A") || !c.has("e", "A") {
				t.Fatalf("wrong with the cache damaged at byte %d: %v", i, err)
			}
		}
	}
}

// BenchmarkLoad is what the setting adds to a search of 10,000 memories.
func BenchmarkLoad(b *testing.B) {
	c, files := newClone(b), map[string]string{}
	for i := range 10_000 {
		files[fmt.Sprintf("m%d.yaml", i)] = fmt.Sprintf("content: Memory %d", i)
	}
	c.fetch(files)
	c.git("", "symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main")
	for _, name := range []string{"cold", "cached"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if name == "cold" {
					_ = os.Remove(c.cache) // there is none the first time
				}
				if !c.has("m7", "Memory 7") {
					b.Fatal("not found")
				}
			}
		})
	}
}
