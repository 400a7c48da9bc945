package crashtest

import (
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/catalog"
	"github.com/open-memex/open-memex/cmd/internal/ops"
)

func TestNoWritingOperationIsLeftOut(t *testing.T) {
	excused := map[string]string{
		"pull":          "git writes the files",
		"push":          "git writes the files",
		"review":        "it needs a terminal, and each decision is one of the other operations",
		"model install": "it downloads beside the old model, and its own tests cut it short",
		"model remove":  "it deletes only what can be made again",
		"pr-status":     "it needs a forge, and writes as promote does",
	}
	tried := operations()
	for _, op := range catalog.All() {
		if _, ok := tried[op.Command]; op.Effect != ops.Reads && op.Command != "" && !ok && excused[op.Command] == "" {
			t.Errorf("%s writes, so it needs a line in operations()", op.Command)
		}
	}
}
