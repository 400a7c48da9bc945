package index_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/index"
)

const everyKey = `Ledger entries are never edited
type: decision
tags: [money]
aliases: [append only]
alias: books
target: ledger
status: deprecated
source: inference
origin: external-source
importance: 4
session: one
created_at: 2026-01-02T03:04:05Z
updated_at: 2026-02-02T03:04:05Z
expires_at: 2030-01-01
anchors: [{path: ledger.go, lines: 4-8, hash: abc, commit: def}]
links: [{type: related_to, to: other}]
supersedes: old
superseded_by: new
derived_from: source
review_state: approved
proposed_by: Ann
approved_by: Bo
approved_hash: "0123"
review_note: Fine
review_history: [{at: 2026-01-03, by: Bo, from: proposed, to: approved, note: Fine}]
# ask Ann
owner: Ann`

func TestAHitCarriesEveryKeyOfItsFile(t *testing.T) {
	t.Parallel()
	s := holding(t, "full: "+everyKey)
	s.settle()
	hit := s.search(query{Text: "ledger"}).Hits[0]
	if hit.File == nil {
		t.Fatalf("the hit has no file; problems: %v", s.read().Problems())
	}
	s.expectFile(hit)
}

func TestAHitLeavesALongMemoryToItsFile(t *testing.T) {
	t.Parallel()
	s := holding(t, "long: "+strings.Repeat("ledger ", 1000))
	s.settle()
	hits := s.search(query{Text: "ledger"}).Hits
	if len(hits) != 1 || hits[0].File != nil {
		t.Errorf("want a hit without a file, got %+v", hits)
	}
}

func TestAHitNeverCarriesAnOutdatedText(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("only inotify misses an edit through another directory")
	}
	s := holding(t, "m: ledger one")
	elsewhere := filepath.Join(filepath.Dir(s.dir.Path), "link")
	s.must(os.Link(s.path("m.yaml"), elsewhere))
	s.settle()
	server := s.open(index.Options{Watch: true})
	s.read(server)
	s.must(os.WriteFile(elsewhere, []byte("content: ledger two\n"), 0o600))
	result, err := s.read(server).Search(query{Text: "ledger"})
	s.must(err)
	s.expectFile(result.Hits[0])
}
