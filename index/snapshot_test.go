package index_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

func TestAnEntryKeepsEveryField(t *testing.T) {
	t.Parallel()
	s := holding(t, `full: Everything
type: gotcha
created_at: 1200-01-05T10:00:00.123456789Z
updated_at: 2026-02-01
expires_at: 9999-01-01
session: s
tags: [a, b]
links: [{type: refines, to: other}]
anchors: [{path: a/b.go}]
applies_to: [a/**]
guard: {forbid: x, with: [y], command: z}
supersedes: older
superseded_by: newer`)
	f, err := s.dir.Read("full")
	s.must(err)
	got, _ := s.read().Entry("full")
	if diff := cmp.Diff(index.EntryOf(f), got); diff != "" {
		t.Error(diff)
	}
	for field, value := range reflect.ValueOf(got).Fields() {
		if value.IsZero() && field.Name != "Slot" {
			t.Errorf("this test does not cover %s", field.Name)
		}
	}
}

func TestLookUps(t *testing.T) {
	t.Parallel()
	s := holding(t,
		"a: Invoices are rendered by the nightly worker in batches",
		"a-1: invoices ARE rendered  by the nightly worker in batches\nstatus: archived\nsupersedes: a",
		"near: Invoices are rendered by the nightly worker in small batches\nlinks: [{type: refines, to: a}]",
		"far: Invoices are numbered without gaps\nlinks: [{type: refines, to: a-1}]")
	s.fill(50)
	snapshot := s.read()
	const text = "Invoices are rendered by the nightly worker in batches"
	for _, c := range [][2]string{
		{idsOf(snapshot.Equal(text)), "a-1 a"}, {idsOf(snapshot.Equal(text + ".")), ""},
		{idsOf(snapshot.Similar(text)), "a-1 a near"}, {idsOf(snapshot.Similar("the of")), ""},
		{idsOf(snapshot.Referrers("a")), "a-1 near"}, {idsOf(snapshot.Referrers("near")), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
	for id, want := range map[memex.ID]bool{"a": true, "a-1": true, "a-": false, "": false, "zz": false} {
		if e, ok := snapshot.Entry(id); ok != want || ok && e.ID != id {
			t.Errorf("Entry(%q) = %s, %v", id, e.ID, ok)
		}
	}
}

func TestTheRepoHidesTheOutbox(t *testing.T) {
	t.Parallel()
	repo, outbox, personal := holding(t, "same: kiwi"), holding(t, "same: kiwi", "draft: kiwi"), holding(t, "same: kiwi")
	outbox.dir.Location, personal.dir.Location = memex.InOutbox, memex.InPersonal
	watch := index.Options{Watch: true}
	indexes := []*index.Index{repo.open(watch), outbox.open(watch), personal.open(watch)}
	expect := func(want string) {
		t.Helper()
		result, err := repo.read(indexes...).Search(query{Text: "kiwi"})
		repo.must(err)
		got := ""
		for _, hit := range result.Hits {
			got += string(hit.Location) + "/" + string(hit.ID) + " "
		}
		if got != want {
			t.Errorf("found %q, want %q", got, want)
		}
	}
	expect("repo/same outbox/draft personal/same ")
	if got := idsOf(slices.Collect(repo.read(indexes...).EntriesAt(memex.InOutbox))); got != "draft" {
		t.Errorf("the outbox shows %q", got)
	}
	repo.must(os.Remove(repo.path("same.yaml")))
	expect("outbox/same outbox/draft personal/same ")
}

func TestBadFilesAreReportedOnEveryRead(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	s.fill(20)
	s.write("broken.yaml", "content: x\ntags: [a")
	s.write("empty.yaml", "")
	s.write("hash.yaml", "content: widget fixed in PR #12")
	s.write("notes.txt", "no memory")
	s.must(os.Mkdir(s.path("folder.yaml"), 0o700))
	s.settle()
	for range 2 { // from the files, then from the cache
		var got []string
		for _, p := range s.read().Problems() {
			got = append(got, filepath.Base(p.Path)+" "+string(p.Severity))
		}
		if diff := cmp.Diff([]string{"broken.yaml error", "empty.yaml error", "folder.yaml error", "hash.yaml warning"}, got); diff != "" {
			t.Error(diff)
		}
		if n := len(s.search(query{Text: "widget", Limit: 100}).Hits); n != 21 {
			t.Errorf("found %d memories, want 21", n)
		}
	}
}

func TestASnapshotOutlivesChanges(t *testing.T) {
	t.Parallel()
	s := holding(t, "old: kiwi")
	s.fill(20)
	s.settle()
	x := s.open(index.Options{Watch: true})
	before := s.read(x)
	s.must(os.Remove(s.path("old.yaml")))
	s.must(x.Purge())
	s.must(x.Close())
	result, err := before.Search(query{Text: "kiwi"})
	if got := idsOf(result.Hits); got != "old" || err != nil {
		t.Errorf("found %q, %v", got, err)
	}
}
