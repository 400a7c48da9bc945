package index

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/open-memex/open-memex/index/internal/scan"
	"github.com/open-memex/open-memex/index/internal/segment"
	"github.com/open-memex/open-memex/memex"
)

// golden is the format's version, and the hash of the segment that it makes of goldenFiles.
const golden = "8 109fe2254aa7be63"

func goldenFiles() []string {
	const dated = "\ncreated_at: 2026-01-05T10:00:00Z\n"
	return []string{
		"content: Retries of the billing workers aren't idempotent; they ran 3 times in 250ms" + dated,
		"content: 'Call parseHTTPHeader() in net/http_util.go with --dry-run, v1.2.3, C++ or .NET'" + dated,
		"content: 数据库迁移必须可以回滚。デプロイは金曜日 Größe café ＡＢＣ 배포" + dated,
		"content: How do the children's indices migrate?\ntype: howto\nsession: one\nsource: import\ntags: [db]" + dated,
		"content: Ledger\naliases: [append only]\nalias: books\ntarget: ledger\nanchors: [{path: a/b.go}]" + dated,
		"content: Old\nstatus: superseded\nsupersedes: a\nlinks: [{type: related_to, to: b}]" + dated,
		"type: fact\n",
	}
}

// A user's cache outlives an upgrade. If a file now becomes something else in a
// segment of the same version, searches miss it until it changes.
func TestASegmentChangesOnlyWithItsVersion(t *testing.T) {
	t.Parallel()
	dir := memex.Dir{Path: t.TempDir(), Location: memex.InRepo}
	for i, file := range goldenFiles() {
		if err := os.WriteFile(filepath.Join(dir.Path, fmt.Sprintf("m%d.yaml", i)), []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	built, err := segment.Build(timelessDocs(t, dir), 0)
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintf("%d %.8x", formatVersion, sha256.Sum256(built.Bytes()))
	if got != golden {
		t.Errorf("the segment is %q, not %q: raise formatVersion, then put the new value in golden", got, golden)
	}
}

// timelessDocs leaves out the stamps, and the parts whose shape is in the version anyway.
func timelessDocs(t *testing.T, dir memex.Dir) (docs []segment.Doc) {
	names, err := dir.Names()
	if err != nil {
		t.Fatal(err)
	}
	files, err := scan.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer files.Close()
	reader := documenter{memories: dir, dir: files, now: time.Now}
	for _, name := range slices.Sorted(slices.Values(names)) {
		doc, _ := reader.read(name)
		doc.Stamp, doc.Record, doc.Copy = 0, nil, nil
		docs = append(docs, doc)
	}
	return docs
}
