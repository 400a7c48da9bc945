package pages

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/open-memex/open-memex/cmd/internal/ops/stale"
	"github.com/open-memex/open-memex/cmd/internal/ops/stats"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
	"github.com/open-memex/open-memex/memex"
)

func TestEveryCountListsWhatItCounted(t *testing.T) {
	t.Parallel()
	s := storetest.NewRepo(t)
	for id, rest := range map[string]string{
		"own":      "type: runbook\ntags: [DB, db, '#ci']\nsource: import",
		"rejected": "review_state: rejected\ntags: [db]",
		"archived": "status: archived\ntype: decision\ntags: [db]",
		"expired":  "expires_at: 2026-01-01\ntags: [ci]",
		"anchored": "anchors: [{path: gone.go}]\nreview_state: published",
	} {
		s.Write(".memex/memories/"+id+".yaml", "content: It is "+id+"\ncreated_at: 2027-02-20\n"+rest+"\n")
	}
	s.Put(memex.InPersonal, memex.Memory{Content: "Mine", Tags: []string{"db"}})
	s.Put(memex.InOutbox, memex.Memory{Content: "A draft"})
	s.Put(memex.InOutbox, memex.Memory{Content: "A digest", Type: memex.TypeDigest})

	all := storetest.Run(s, stats.Collect, stats.Request{})
	counts := map[string]int{"total": all.Total, "live": all.Live, "stale": all.Stale, "slots": all.Slots}
	note(counts, "type", all.ByType)
	note(counts, "state", all.ByReviewState)
	note(counts, "status", all.ByStatus)
	note(counts, "source", all.BySource)
	note(counts, "location", all.ByLocation)
	for chart, bars := range map[string][]stats.Count[string]{"tag": all.Tags, "week": all.Weeks} {
		for _, bar := range bars {
			counts[chart+":"+bar.Name] = bar.Count
		}
	}
	if counts["total"] != 8 || counts["tag:db"] != 2 || counts["stale"] != 1 || counts["week:2027-02-15"] != 5 {
		t.Fatal(counts)
	}
	for count, want := range counts {
		if hits := storetest.Run(s, Search, SearchRequest{Count: count}); hits.Total != want || len(hits.Hits) != want {
			t.Errorf("%s is %d, and lists %d", count, want, len(hits.Hits))
		}
	}
	if hits := storetest.Run(s, Search, SearchRequest{Type: "runbook"}); hits.Total != 1 {
		t.Errorf("a file's own type finds %d", hits.Total)
	}
}

func note[Name ~string](counts map[string]int, chart string, bars map[Name]int) {
	for name, n := range bars {
		counts[chart+":"+string(name)] = n
	}
}

func TestActions(t *testing.T) {
	t.Parallel()
	s := storetest.NewRepo(t)
	for _, state := range memex.ReviewStates()[1:] {
		s.Write(".memex/memories/"+string(state)+".yaml", "content: Text\nreview_state: "+string(state)+"\n")
	}
	s.Write(".memex/memories/retracted.yaml", "content: Text\nstatus: retracted\n")
	s.Put(memex.InOutbox, memex.Memory{ID: "draft", Content: "Text"})
	s.Put(memex.InPersonal, memex.Memory{ID: "personal", Content: "Text"})
	check := func(access store.Access, want map[string]string) {
		t.Helper()
		for id, actions := range want {
			cards, err := Current(t.Context(), s.OpenAs(store.Options{Access: access}), CardsRequest{IDs: []string{id, "nothing"}})
			if err != nil || len(cards.Memories) != 1 || fmt.Sprint(cards.Memories[0].Actions) != actions {
				t.Errorf("%s with %+v: %v, %v", id, access, cards.Memories, err)
			}
		}
	}
	check(store.Access{}, map[string]string{
		"draft":     "[submit keep_private edit supersede forget]",
		"personal":  "[propose edit supersede forget]",
		"proposed":  "[approve reject edit supersede forget]",
		"approved":  "[publish reject edit supersede forget]",
		"published": "[edit supersede forget]",
		"rejected":  "[resubmit edit supersede forget]",
		"retracted": "[forget]",
	})
	check(store.Access{ReadOnly: true}, map[string]string{"proposed": "[]"})
	check(store.Access{Scope: memex.Personal}, map[string]string{"personal": "[edit supersede forget]"})
	s.Env["OPEN_MEMEX_TRUST"] = "default-branch"
	check(store.Access{}, map[string]string{"proposed": "[reject edit supersede forget]"})
}

func TestMergeForm(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	shown := formOf(s.Put(memex.InOutbox, memex.Memory{ID: "retries", Content: "Three", Tags: []string{"old", "pay"}}).Memory)
	s.Put(memex.InOutbox, memex.Memory{ID: "retries", Content: "Four", Tags: []string{"old", "pay", "theirs"}, Guard: memex.Guard{Forbid: "a"}})
	typed := shown
	typed.Content, typed.Tags, typed.Guard.Command = "Five", []string{"pay"}, "b"

	merged := storetest.Run(s, MergeForm, MergeRequest{ID: "retries", Shown: shown, Typed: typed})
	want := typed
	want.Tags, want.Guard.Forbid = []string{"pay", "theirs"}, "a"
	if diff := cmp.Diff(want, merged.Mine); diff != "" {
		t.Error(diff)
	}
	want.Content = "Four"
	if diff := cmp.Diff(want, merged.Theirs); diff != "" {
		t.Error(diff)
	}
}

func TestARevalidationSettlesOnlyWhatWasShown(t *testing.T) {
	t.Parallel()
	changes := map[string]func(*storetest.Store){
		"nothing":  func(*storetest.Store) {},
		"the code": func(s *storetest.Store) { s.Write("README.md", "Yet another shop\n") },
		"a flag":   func(s *storetest.Store) { storetest.Run(s, stale.Flag, stale.FlagRequest{ID: "shop", Reason: "No"}) },
	}
	for name, change := range changes {
		s := storetest.NewRepo(t)
		anchors, err := s.Open().Anchor([]string{"README.md"})
		if err != nil {
			t.Fatal(err)
		}
		s.Put(memex.InOutbox, memex.Memory{ID: "shop", Content: "We sell things", Anchors: anchors, CreatedAt: s.Now.Add(-time.Hour)})
		s.Write("README.md", "Another shop\n")
		card := storetest.Run(s, NeedsAttention, AttentionRequest{}).Stale[0]
		change(s)
		_, err = stale.Revalidate(t.Context(), s.Open(), stale.RevalidateRequest{IDs: []string{card.Ref()}, Seen: card.Seen})
		if refused := memex.HasCode(err, memex.CodeRevisionConflict); refused != (name != "nothing") || !refused && err != nil {
			t.Errorf("after a change of %s: %v", name, err)
		}
	}
}

func TestFoldersCountWhatTheyList(t *testing.T) {
	t.Parallel()
	s := storetest.NewRepo(t)
	for _, file := range []string{"pay/a.go", "pay/a_test.go", "pay/refund/b.go", "pay-old/c.go", "docs/d.md"} {
		s.Write(file, "text\n")
	}
	s.Git("add", ".")
	for _, scope := range [][]string{nil, {"pay/**"}, {"*_test.go"}, {"pay/refund"}, {"pay/**", "!pay/refund"}, {"docs/*.txt"}} {
		s.Put(memex.InOutbox, memex.Memory{Content: fmt.Sprint("For ", scope), AppliesTo: scope})
	}
	s.Put(memex.InOutbox, memex.Memory{Content: "Anchored", Anchors: []memex.Anchor{{Path: "pay-old/c.go"}}})

	top := storetest.Run(s, FoldersIn, FoldersRequest{})
	got := slices.Concat(top.Folders, storetest.Run(s, FoldersIn, FoldersRequest{Path: "pay"}).Folders)
	want := []Folder{
		{Path: "docs", Files: 1, Bare: true},
		{Path: "pay", Files: 3, Memories: 4, Own: 3, HasFolders: true},
		{Path: "pay-old", Files: 1, Memories: 1, Own: 1},
		{Path: "pay/refund", Files: 1, Memories: 2, Own: 1},
	}
	if diff := cmp.Diff(want, got); diff != "" || top.Everywhere != 1 {
		t.Errorf("%s\n%d hold everywhere", diff, top.Everywhere)
	}
	for _, folder := range got {
		if hits := storetest.Run(s, Search, SearchRequest{Folder: folder.Path}); hits.Total != folder.Memories {
			t.Errorf("%s lists %d", folder.Path, hits.Total)
		}
	}
}

func TestARememberedDoubtEndsWithItsCause(t *testing.T) {
	t.Parallel()
	s := storetest.NewRepo(t)
	age := time.Hour
	write := func(text string) { // long ago, so that the verdict is remembered
		s.Write("README.md", text)
		age -= time.Minute
		if err := os.Chtimes(filepath.Join(s.Dir, "README.md"), time.Time{}, time.Now().Add(-age)); err != nil {
			t.Fatal(err)
		}
	}
	anchors, err := s.Open().Anchor([]string{"README.md"})
	if err != nil {
		t.Fatal(err)
	}
	s.Put(memex.InOutbox, memex.Memory{Content: "We sell things", Anchors: anchors})
	for _, step := range []struct {
		text  string
		stale int
	}{{"A shop\n", 0}, {"A ship\n", 1}, {"A shop\n", 0}} {
		write(step.text)
		for range 2 {
			if low := storetest.Run(s, NeedsAttention, AttentionRequest{}).Counts.Low; low != step.stale {
				t.Errorf("with %q, %d are stale", step.text, low)
			}
		}
	}
}

func TestUncommittedSaysWhatChanged(t *testing.T) {
	t.Parallel()
	s := storetest.NewRepo(t)
	write := func(id, text string) { s.Write(".memex/memories/"+id+".yaml", text) }
	write("edited", "content: Use port 80\ntags: [web]\n")
	write("gone", "content: Old\n")
	write("repaired", "{")
	s.Git("add", ".")
	s.Git("commit", "--message=Memories")
	s.Git("rm", "-q", ".memex/memories/gone.yaml")
	write("edited", "content: Use port 443\ntags: [web, tls]\n")
	write("repaired", "content: Whole\n")
	write("added", "content: New\n")
	write("broken", "{")

	pending := storetest.Run(s, Uncommitted, PendingRequest{})
	var got []string
	for _, e := range pending.Edits {
		got = append(got, fmt.Sprint(e.ID, " ", e.Change, " ", e.Content))
	}
	want := []string{
		"added added [{insert New}]",
		"edited modified [{ Use port } {delete 80} {insert 443}]",
		"gone deleted [{delete Old}]",
		"repaired modified [{insert Whole}]",
	}
	if diff := cmp.Diff(want, got); diff != "" || pending.Total != 5 {
		t.Fatalf("%s\nof %d", diff, pending.Total)
	}
	if fields := fmt.Sprint(pending.Edits[1].Fields); fields != "[{tags [{ [web} {insert , tls} { ]}]}]" {
		t.Error(fields)
	}
}
