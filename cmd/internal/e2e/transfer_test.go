package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/ops/importexport"
	"github.com/open-memex/open-memex/cmd/internal/sandbox"
	"github.com/open-memex/open-memex/cmd/internal/sandbox/long"
	"github.com/open-memex/open-memex/memex"
)

func TestTransferScripts(t *testing.T) { sandbox.Scripts(t, "transfer", nil) }

func TestImportRefusesWhatIsTooLargeAndTakesTheRest(t *testing.T) {
	t.Parallel()
	sh := sandbox.NewRepo(t)
	long := "toolong" + strings.Repeat("x", memex.MaxContentBytes-6)
	wide := `{"content":"wide","x_blob":"toolong` + strings.Repeat("x", memex.MaxFileBytes) + `"}`
	sh.Write("in.jsonl", `{"content":"first"}`+"\n"+`{"content":"`+long+`"}`+"\n"+wide+"\n"+`{"content":"`+long[1:]+`"}`)

	byAdd := sh.Input(long).Try("add", "-")
	byImport := sh.Try("import", "in.jsonl")
	refusal := strings.Replace(byAdd.Stderr, "error: ", "error: in.jsonl:2: ", 1)
	if byAdd.Status == 0 || byImport.Status != byAdd.Status || !strings.Contains(byImport.Stderr, refusal) {
		t.Errorf("add gave %+v, and import %+v", byAdd, byImport)
	}
	if !strings.Contains(byImport.Stderr, "in.jsonl:3: the memory's file is over the limit") || !strings.Contains(byImport.Stdout, "imported 2 memories, refused 2") {
		t.Errorf("import gave %+v", byImport)
	}
	if files := sh.FilesHolding(sh.Data, "toolong"); len(files) > 0 {
		t.Errorf("refused text is in %v", files)
	}
}

func TestRacingImportsAddEachRecordOnce(t *testing.T) {
	long.Only(t)
	t.Parallel()
	const records = 1200 // more than one batch
	sh := sandbox.NewRepo(t)
	var lines strings.Builder
	for i := range records / 2 {
		fmt.Fprintf(&lines, "{\"id\":\"n%d\",\"content\":\"Thanks\"}\n{\"content\":\"Note %d\"}\n", i, i)
	}
	sh.Write("in.jsonl", lines.String())

	var results [2]sandbox.Result
	var group sync.WaitGroup
	for i := range results {
		group.Go(func() { results[i] = sh.Exec("open-memex", "import", "in.jsonl", "--json") })
	}
	group.Wait()
	imported := 0
	for _, result := range results {
		var got importexport.Imported
		if err := json.Unmarshal([]byte(result.Stdout), &got); err != nil || got.Imported+got.Skipped != records || len(got.Problems) > 0 {
			t.Fatalf("%v: %+v", err, result)
		}
		imported += got.Imported
	}
	if exported := strings.Count(sh.Run("export"), "\n"); imported != records || exported != records {
		t.Errorf("imported %d and exported %d of %d", imported, exported, records)
	}
}
