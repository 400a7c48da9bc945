//go:build model

package pages

import (
	"flag"
	"os"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
	"github.com/open-memex/open-memex/memex"
)

var modelFile = flag.String("model.file", "", "an installed model's encoder file")

func TestThePagesSearchByMeaning(t *testing.T) {
	s := storetest.New(t)
	for _, text := range []string{"A golden retriever sleeps in the office", "Staging is wiped every Monday", "The logo is teal"} {
		s.Put(memex.InOutbox, memex.Memory{Content: text})
	}
	query := SearchRequest{Query: "which pet lives at work"}
	if hits := storetest.Run(s, Search, query).Hits; len(hits) > 0 {
		t.Fatalf("words alone find %q", hits[0].Memory.Content)
	}
	model, err := os.ReadFile(*modelFile)
	if err != nil {
		t.Fatal(err)
	}
	s.Must(func(ws *store.Workspace) error { return ws.SaveModel(model) })
	s.Open().Embed(t.Context())

	hits := storetest.Run(s, Search, query).Hits
	if len(hits) == 0 || hits[0].Excerpt[0].Text != "A golden retriever sleeps in the office" || !storetest.Run(s, About, ops.None{}).ByMeaning {
		t.Errorf("found %+v", hits)
	}
}
