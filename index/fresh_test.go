package index_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/open-memex/open-memex/index"
)

// rounds is short by default, and what the variable says on request.
func rounds(variable string, short int) int {
	if n, err := strconv.Atoi(os.Getenv(variable)); err == nil {
		return n
	}
	return short
}

func randomMemory(random *rand.Rand) string {
	words := strings.Fields("billing retries deploy caching queue worker invoices migration locking 数据库 ledger shelf the of ship")
	var content []string
	for range 2 + random.IntN(4) {
		content = append(content, words[random.IntN(len(words))])
	}
	keys := []string{
		"", "", "", "source: import\nsession: one", "source: import\nsession: two", "review_state: published", "status: archived", "supersedes: m1",
		"status: superseded\nsuperseded_by: m2", "alias: ledger\ntarget: queue", "tags: [", "importance: 5",
	}
	return fmt.Sprintf("content: %s\ncreated_at: 2026-01-0%d\n%s\n", strings.Join(content, " "), 1+random.IntN(9), keys[random.IntN(len(keys))])
}

// change does something to the store, and says what.
func (s store) change(random *rand.Rand) string {
	anyName := func() string {
		return fmt.Sprintf("m%d%s", random.IntN(60), []string{".yaml", ".yaml", ".yaml", ".yml"}[random.IntN(4)])
	}
	names, err := s.dir.Names()
	s.must(err)
	switch kind := random.IntN(20); {
	case kind < 5 || len(names) == 0:
		s.write(anyName(), randomMemory(random))
		return "a write"
	case kind < 10:
		s.editUnseen(names[random.IntN(len(names))], random)
		return "an edit in place"
	case kind < 13:
		s.must(os.Remove(s.path(names[random.IntN(len(names))])))
		return "a deletion"
	case kind < 15:
		s.must(os.Rename(s.path(names[random.IntN(len(names))]), s.path(anyName())))
		return "a rename"
	case kind < 18:
		for range 25 {
			s.write(anyName(), randomMemory(random))
		}
		return "many writes"
	case kind < 19:
		s.must(os.RemoveAll(s.cache))
		return "the cache's deletion"
	}
	s.must(os.Rename(s.dir.Path, fmt.Sprint(s.dir.Path, random.Int())))
	return "the directory's replacement"
}

// editUnseen changes a file's words, and keeps its inode, size and modification time.
func (s store) editUnseen(name string, random *rand.Rand) {
	info, err := os.Stat(s.path(name))
	s.must(err)
	data, err := os.ReadFile(s.path(name))
	s.must(err)
	copy(data[len("content: "):], []string{"queue ", "shelf "}[random.IntN(2)])
	s.write(name, string(data))
	if runtime.GOOS != "windows" { // which has nothing else to go by
		s.must(os.Chtimes(s.path(name), info.ModTime(), info.ModTime()))
	}
}

func TestEveryReadEqualsAFreshRebuild(t *testing.T) {
	t.Parallel()
	for seed := range rounds("OPEN_MEMEX_TEST_SEEDS", 3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			s, random := newStore(t), rand.New(rand.NewPCG(uint64(seed), 0))
			server, scanner := s.open(index.Options{Watch: true}), s.open(index.Options{})
			for range 50 {
				what := s.change(random)
				if random.IntN(2) == 0 { // else the next read and edit fall within one tick of the clock
					s.settle()
				}
				want := s.fresh()
				readers := []*index.Index{server, scanner, s.open(index.Options{})}
				for _, i := range random.Perm(3)[:1+random.IntN(3)] {
					s.expectSame(fmt.Sprintf("after %s, reader %d", what, i), want, s.observe(readers[i]))
				}
			}
		})
	}
}

func TestReadersAndWritersAtOnce(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	s.fill(30)
	shared := s.open(index.Options{Watch: true})
	var group sync.WaitGroup
	for worker := range 6 {
		group.Go(func() {
			for i := range 15 {
				x := shared
				if worker%2 == 0 {
					x = s.open(index.Options{})
				}
				word := fmt.Sprintf("w%dx%d", worker, i)
				s.put(word, word)
				if i%7 == 6 {
					s.must(x.Purge())
				}
				if result, err := s.read(x).Search(query{Text: `"` + word + `"`}); err != nil || idsOf(result.Hits) != word {
					t.Errorf("%s found %q, %v", word, idsOf(result.Hits), err)
				}
			}
		})
	}
	group.Wait()
	s.expectSame("the shared index", s.fresh(), s.observe(shared))
}
