package index_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/index/internal/scan"
	"github.com/open-memex/open-memex/memex"
)

// now is a Wednesday.
func now() time.Time { return time.Date(2026, time.June, 17, 12, 0, 0, 0, time.UTC) }

// store is a directory of memories and its cache.
type store struct {
	testing.TB
	dir   memex.Dir
	cache string
	// clock is the earliest time that its indexes take it to be, in Unix nanoseconds.
	clock *atomic.Int64
}

func newStore(t testing.TB) store {
	root := t.TempDir()
	dir := memex.Dir{Path: filepath.Join(root, "memories"), Location: memex.InRepo}
	return store{t, dir, filepath.Join(root, "cache"), new(atomic.Int64)}
}

// holding returns a store with a memory for each "id: content", which may go on with more keys.
func holding(t testing.TB, memories ...string) store {
	s := newStore(t)
	for _, m := range memories {
		id, rest, _ := strings.Cut(m, ": ")
		s.put(id, rest)
	}
	return s
}

func (s store) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s store) path(name string) string { return filepath.Join(s.dir.Path, name) }

func (s store) write(name, data string) {
	s.Helper()
	s.must(os.MkdirAll(s.dir.Path, 0o700))
	s.must(os.WriteFile(s.path(name), []byte(data), 0o600))
}

// put writes a memory whose first line is the content, and whose others are keys.
func (s store) put(id, lines string) {
	s.Helper()
	content, keys, _ := strings.Cut(lines, "\n")
	if !strings.Contains(keys, "created_at") {
		keys += "\ncreated_at: 2026-01-05T10:00:00Z"
	}
	s.write(id+".yaml", fmt.Sprintf("content: %q\n%s\n", content, keys))
}

// fill adds count unremarkable memories.
func (s store) fill(count int) {
	for i := range count {
		s.put(fmt.Sprint("filler-", i), fmt.Sprintf("Widget %c%c is stored on shelf %d", 'a'+i%26, 'a'+i/26%26, i))
	}
}

// settle sets the clock so that the stamps of the files so far are trusted, and
// those of later files are not.
func (s store) settle() {
	latest := s.fileTime()
	next := latest
	for !next.After(latest) {
		next = s.fileTime()
	}
	s.clock.Store(next.Add(scan.Tick).UnixNano())
}

// fileTime returns the time that the file system gives a file now.
func (s store) fileTime() time.Time {
	path := filepath.Join(filepath.Dir(s.dir.Path), "clock")
	s.must(os.WriteFile(path, []byte("tick"), 0o600))
	info, err := os.Stat(path)
	s.must(err)
	return info.ModTime()
}

// open is a new process's index.
func (s store) open(opts index.Options) *index.Index {
	x := index.New(s.dir, s.cache, opts)
	x.SetClock(func() time.Time { return time.Unix(0, max(s.clock.Load(), time.Now().UnixNano())) })
	s.Cleanup(func() { s.must(x.Close()) })
	return x
}

func (s store) read(indexes ...*index.Index) *index.Snapshot {
	s.Helper()
	if indexes == nil {
		indexes = append(indexes, s.open(index.Options{}))
	}
	snapshot, err := index.Read(indexes...)
	s.must(err)
	s.Cleanup(snapshot.Close)
	return snapshot
}

func (s store) search(q index.Query) index.Result {
	s.Helper()
	q.Now = now()
	result, err := s.read().Search(q)
	s.must(err)
	return result
}

// expect checks the ids of all hits, in order.
func (s store) expect(q index.Query, want string) {
	s.Helper()
	if got := idsOf(s.search(q).Hits); got != want {
		s.Errorf("%q found %q, want %q", q.Text, got, want)
	}
}

func (s store) expectFirst(text, want string) {
	s.Helper()
	if got := idsOf(s.search(index.Query{Text: text}).Hits); !strings.HasPrefix(got+" ", want+" ") {
		s.Errorf("%q found %q, want %q first", text, got, want)
	}
}

func idsOf[T index.Hit | index.Entry](items []T) string {
	var ids []string
	for _, item := range items {
		switch item := any(item).(type) {
		case index.Hit:
			ids = append(ids, string(item.ID))
		case index.Entry:
			ids = append(ids, string(item.ID))
		}
	}
	return strings.Join(ids, " ")
}

func (s store) cached(pattern string) []string {
	s.Helper()
	paths, err := filepath.Glob(filepath.Join(s.cache, pattern))
	s.must(err)
	return paths
}

// observed is all that a caller can learn from a snapshot.
type observed struct {
	Entries  map[memex.ID]index.Entry
	Problems []memex.Problem
	Hits     map[string][]index.Hit
	Found    map[string]string
}

func (s store) observe(x *index.Index) observed {
	s.Helper()
	snapshot, err := index.Read(x)
	s.must(err)
	defer snapshot.Close()
	o := observed{map[memex.ID]index.Entry{}, snapshot.Problems(), map[string][]index.Hit{}, map[string]string{}}
	for e := range snapshot.Entries() {
		if _, again := o.Entries[e.ID]; again {
			s.Errorf("%s is listed twice", e.ID)
		}
		o.Entries[e.ID] = e
	}
	for _, text := range []string{"billing retries", "deploy cach", `"queue worker" invoices`, "migrtion locking", "数据库 shelf", "ledger in January"} {
		result, err := snapshot.Search(index.Query{Text: text, Limit: 12, Now: now()})
		s.must(err)
		for i, hit := range result.Hits {
			s.expectFile(hit)
			result.Hits[i].File = nil // there is none of a file that has only just changed
		}
		o.Hits[text] = result.Hits
		o.Found[text] = idsOf(snapshot.Similar(text)) + "/" + idsOf(snapshot.Equal(text))
	}
	o.Found["referrers"] = idsOf(snapshot.Referrers("m1"))
	return o
}

// expectFile checks that a hit's File, if it has one, is what the file holds.
func (s store) expectFile(hit index.Hit) {
	s.Helper()
	if hit.File == nil {
		return
	}
	want, err := s.dir.ReadFile(hit.Name)
	s.must(err)
	if diff := cmp.Diff(want, *hit.File); diff != "" {
		s.Fatalf("the hit differs from %s (-file +hit):\n%s", hit.Name, diff)
	}
}

// fresh observes an index that starts from nothing.
func (s store) fresh() observed {
	s.Helper()
	defer func() { s.must(os.RemoveAll(s.cache + "-fresh")) }()
	return s.observe(index.New(s.dir, s.cache+"-fresh", index.Options{}))
}

func (s store) expectSame(what string, want, got observed) {
	s.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		s.Fatalf("%s differs from a fresh rebuild (-fresh +got):\n%s", what, diff)
	}
}
