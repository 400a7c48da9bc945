package store_test

import (
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/ops/admin"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// repair runs the one migrate command that list must name, and returns how many drafts list then shows.
func repair(t *testing.T, s *storetest.Store) int {
	t.Helper()
	ws := s.Open()
	if _, err := memories.List(t.Context(), ws, memories.ListRequest{}); err != nil || len(ws.Warnings()) != 1 {
		t.Fatalf("list warns %v, %v", ws.Warnings(), err)
	}
	keys, _ := strings.CutPrefix(ws.Warnings()[0].Hint, "open-memex migrate --from ")
	from, to, _ := strings.Cut(keys, " --to ")
	storetest.Run(s, admin.Migrate, admin.MigrateRequest{From: from, To: to})
	if left := s.Open().StrayDrafts(); len(left) > 0 {
		t.Errorf("after the repair: %v", left)
	}
	return storetest.Run(s, memories.List, memories.ListRequest{}).Total
}

func TestDraftsOfAFolderThatBecameARepository(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	s.Put(memex.InOutbox, memex.Memory{Content: "Amounts are cents"})
	s.Git("init", "--template=")
	s.Git("remote", "add", "origin", "https://example.com/acme/shop.git")
	if n := repair(t, s); n != 1 {
		t.Errorf("%d drafts are listed", n)
	}
}

func TestOutboxesUnderAnOlderKey(t *testing.T) {
	t.Parallel()
	old := storetest.NewRepo(t)
	clone := func(url string) *storetest.Store {
		s := storetest.NewRepo(t)
		s.Home = old.Home
		s.Git("remote", "add", "origin", url)
		return s
	}
	const spelling = "ssh://ann@example.com:22/acme/shop/"
	old.Git("remote", "add", "origin", spelling)
	tree, _ := gitsync.Locate(old.Dir)
	_, former := tree.OriginKeys()
	old.Write(".git/open-memex-project", string(former))
	draft := old.Put(memex.InOutbox, memex.Memory{Content: "Amounts are cents"})

	if got := clone(spelling).Get(draft.ID); got.Path != draft.Path {
		t.Errorf("a new clone reads %s", got.Path)
	}
	other := clone("https://example.com/acme/shop.git")
	other.Put(memex.InOutbox, memex.Memory{Content: "Times are UTC"})
	if n := repair(t, old); n != 2 {
		t.Errorf("%d drafts are listed", n)
	}
	other.Get(draft.ID)
}
