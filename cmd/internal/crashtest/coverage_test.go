package crashtest

import (
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/catalog"
	"github.com/open-memex/open-memex/cmd/internal/ops"
)

func TestNoWritingOperationIsLeftOut(t *testing.T) {
	excused := map[string]string{
		"pull":      "git writes the files",
		"push":      "git writes the files",
		"pr-status": "it needs a forge, and writes as promote does",
	}
	tried := operations()
	for _, op := range catalog.All() {
		if _, ok := tried[op.Command]; op.Effect != ops.Reads && op.Command != "" && !ok && excused[op.Command] == "" {
			t.Errorf("%s writes, so it needs a line in operations()", op.Command)
		}
	}
}
