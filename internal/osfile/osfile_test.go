package osfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAMappedFileCanBeReplacedAndDeleted(t *testing.T) {
	for _, content := range []string{"old", ""} {
		dir := t.TempDir()
		path, next := filepath.Join(dir, "file"), filepath.Join(dir, "next")
		must(t, os.WriteFile(path, []byte(content), 0o600))
		must(t, os.WriteFile(next, []byte("new"), 0o600))
		data, release, err := Map(path)
		must(t, err)
		must(t, os.Rename(next, path))
		must(t, os.Remove(path))
		if string(data) != content {
			t.Errorf("%q became %q", content, data)
		}
		release()
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
