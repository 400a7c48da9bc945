package store_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
	"github.com/open-memex/open-memex/memex"
)

func TestEachErasedMemoryHasItsOwnRemains(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	s.Put(memex.InRepo, memex.Memory{ID: "quote", Content: "Mind that amounts are integer cents, also in tests"})
	s.Put(memex.InRepo, memex.Memory{ID: "alias", Content: "See the wiki", Aliases: []string{"deploys are on Tuesdays"}})
	s.Put(memex.InRepo, memex.Memory{ID: "reworded", Content: "On Fridays Ann visits the dentist in Leeds"})
	erased := func(at memex.Location, text string) memex.File {
		return memex.File{Memory: memex.Memory{ID: memex.NewID(), Content: text}, Location: at}
	}
	got := s.Open().Remains(t.Context(),
		erased(memex.InOutbox, "Amounts are integer cents"),
		erased(memex.InOutbox, "Deploys are on Tuesdays"),
		erased(memex.InPersonal, "Ann visits a Leeds dentist every Friday"),
		erased(memex.InOutbox, "Ann visits a Leeds dentist every Friday"))
	want := [][]string{{"the memory quote (repo)"}, {"the memory alias (repo)"}, {"the memory reworded (repo)"}, nil}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
