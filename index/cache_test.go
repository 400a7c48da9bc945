package index_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/index"
)

// counting returns an index that adds the files it reads to count.
func (s store) counting(count *int, watch bool) *index.Index {
	return s.open(index.Options{Watch: watch, Progress: func(done, total int) {
		if done == total {
			*count += total
		}
	}})
}

func (s store) filesRead() (count int) {
	s.read(s.counting(&count, false))
	return count
}

func TestOnlyChangedFilesAreRead(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	s.fill(300)
	s.settle()
	if first, second := s.filesRead(), s.filesRead(); first != 300 || second != 0 {
		t.Errorf("two reads took %d and %d files, want 300 and 0", first, second)
	}
	largest := s.cached("*.seg")[0]
	for i := range 12 {
		for j := range 8 {
			s.put(fmt.Sprint("new-", i, "-", j), "kiwi")
		}
		s.settle()
		if n := s.filesRead(); n > 8*(i+1) {
			t.Fatalf("%d files were read after %d were added", n, 8*(i+1))
		}
	}
	if segments := s.cached("*.seg"); len(segments) > 4 || !slices.Contains(segments, largest) {
		t.Errorf("the segments are %v; want few, and %s untouched", segments, largest)
	}
}

func TestOneLargeFileIsReadOnlyOnce(t *testing.T) {
	t.Parallel()
	s := holding(t, "small: kiwi", "large: kiwi\nnotes: "+strings.Repeat("x", 100_000))
	s.settle()
	if first, second := s.filesRead(), s.filesRead(); first != 2 || second != 0 {
		t.Errorf("two reads took %d and %d files, want 2 and 0", first, second)
	}
}

func TestALargeStoreSpansSegments(t *testing.T) {
	t.Parallel()
	s := holding(t, "a: kiwi\nsource: import\nsession: s", "z: its neighbour\nsource: import\nsession: s")
	s.fill(4200)
	s.settle()
	n, err := s.open(index.Options{}).Rebuild()
	if n != 4202 || err != nil || len(s.cached("*.seg")) != 2 {
		t.Fatalf("indexed %d, %v, in %v", n, err, s.cached("*.seg"))
	}
	s.expect(query{Text: "kiwi"}, "a z")
}

func TestPurgeLeavesNoOldText(t *testing.T) {
	t.Parallel()
	// These words are in the clear in a segment: as tags, and as terms that share no letters with others.
	s := holding(t, "gone: x\ntags: [qqgone]", "edited: x\ntags: [qqedited]", "kept: x\ntags: [qqkept]")
	s.fill(30)
	s.settle()
	s.read()
	holds := func(word string) bool {
		return slices.ContainsFunc(s.cached("*"), func(path string) bool {
			data, err := os.ReadFile(path)
			s.must(err)
			return bytes.Contains(data, []byte(word))
		})
	}
	s.must(os.Remove(s.path("gone.yaml")))
	s.put("edited", "x")
	s.must(os.WriteFile(filepath.Join(s.cache, "killed.tmp"), []byte("qqgone"), 0o600))
	if !holds("qqedited") {
		t.Fatal("there is nothing to purge")
	}
	s.must(s.open(index.Options{}).Purge())
	if holds("qqgone") || holds("qqedited") || !holds("qqkept") {
		t.Errorf("the cache holds gone: %v, edited: %v, kept: %v", holds("qqgone"), holds("qqedited"), holds("qqkept"))
	}
}

func TestWorksWithoutACache(t *testing.T) {
	t.Parallel()
	s := holding(t, "a: kiwi")
	s.fill(30)
	s.settle()
	s.cache = filepath.Join(s.path("a.yaml"), "below a file") // not even root can write there
	read := 0
	x := s.counting(&read, false)
	s.read(x)
	s.read(x)
	if read != 31 {
		t.Errorf("two reads took %d files, want 31", read)
	}
	s.expect(query{Text: "kiwi"}, "a")
	if _, err := x.Rebuild(); err == nil {
		t.Error("Rebuild saved nothing, and did not say so")
	}
}

func TestWhatAKilledRebuildLeavesIsCleared(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	s.fill(30)
	s.settle()
	s.read()
	data, err := os.ReadFile(s.cached("*.seg")[0])
	s.must(err)
	s.must(os.WriteFile(filepath.Join(s.cache, "ffff.seg"), data, 0o600)) // the old one was not yet deleted
	s.must(os.WriteFile(filepath.Join(s.cache, "ffff.tmp"), data[:len(data)/2], 0o600))
	s.expectSame("the next read", s.fresh(), s.observe(s.open(index.Options{})))
	if left := s.cached("*.*"); len(left) != 1 {
		t.Errorf("the cache holds %v", left)
	}
}

// damage spoils a segment, and says how.
func (s store) damage(random *rand.Rand) string {
	segments := s.cached("*.seg")
	path := segments[random.IntN(len(segments))]
	data, err := os.ReadFile(path)
	s.must(err)
	at := random.IntN(len(data))
	if random.IntN(4) == 0 {
		at = random.IntN(40) // the header
	}
	kind := []string{"flip", "flip", "zero", "noise", "truncate", "append", "shift", "directory", "link"}[random.IntN(9)]
	switch block := data[at:min(len(data), at+1+random.IntN(4096))]; kind {
	case "flip":
		data[at] ^= 1 << random.IntN(8)
	case "zero":
		clear(block)
	case "noise":
		for i := range block {
			block[i] = byte(random.Int())
		}
	case "truncate":
		data = data[:at]
	case "append":
		data = append(data, block...)
	case "shift":
		data = slices.Delete(data, at, at+1)
	default:
		s.must(os.Remove(path))
		if kind == "directory" || runtime.GOOS == "windows" {
			s.must(os.Mkdir(path, 0o700))
		} else {
			s.must(os.Symlink("nowhere", path))
		}
		return kind
	}
	s.must(os.WriteFile(path, data, 0o600))
	return fmt.Sprintf("%s at %d", kind, at)
}

func TestDamageNeverChangesAResult(t *testing.T) {
	t.Parallel()
	s, random := newStore(t), rand.New(rand.NewPCG(8, 5))
	for i := range 60 {
		s.write(fmt.Sprintf("m%d.yaml", i), randomMemory(random))
	}
	s.settle()
	want := s.fresh()
	server, scanner := s.open(index.Options{Watch: true}), s.open(index.Options{})
	s.observe(server)
	for range rounds("OPEN_MEMEX_TEST_CORRUPTIONS", 40) {
		what := s.damage(random)
		s.expectSame("a server, after "+what, want, s.observe(server))
		reader := scanner
		if random.IntN(2) == 0 {
			reader = s.open(index.Options{})
		}
		s.expectSame("a command, after "+what, want, s.observe(reader))
		if n := s.filesRead(); n != 0 || len(s.cached("*.*")) != 1 {
			t.Fatalf("after %s the cache is not repaired: %d files are read, beside %v", what, n, s.cached("*.*"))
		}
	}
}
