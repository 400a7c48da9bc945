package settings

import (
	"os"
	"path/filepath"
	"testing"
)

// direct writes at once, where the store's transaction would wait for its end.
type direct struct{ t *testing.T }

func (d direct) WriteShared(path string, data []byte) { d.WriteFile(path, data) }

func (d direct) WriteFile(path string, data []byte) {
	if err := os.WriteFile(path, data, 0o600); err != nil {
		d.t.Fatal(err)
	}
}

func files(t *testing.T, user, repo string) Files {
	f := Files{User: filepath.Join(t.TempDir(), "user.yaml"), Repo: filepath.Join(t.TempDir(), "repo.yaml")}
	direct{t}.WriteFile(f.User, []byte(user))
	direct{t}.WriteFile(f.Repo, []byte(repo))
	return f
}

func TestTheEnvironmentOutranksTheFiles(t *testing.T) {
	f := files(t, "recall_limit: 3\n", "recall_limit: 5\n")
	loaded, err := Load(f, func(name string) string { return map[string]string{"OPEN_MEMEX_RECALL_LIMIT": "7"}[name] })
	if err != nil || loaded.RecallLimit != 7 {
		t.Errorf("got %+v, %v", loaded, err)
	}
}

func TestSetKeepsCommentsAndOtherKeys(t *testing.T) {
	f := files(t, "# Mine\nrecall_limit: 3 # few\ndecay_days: 9\n", "")
	_, err := Set(direct{t}, f, "recall_limit", "4", false)
	if data, _ := os.ReadFile(f.User); err != nil || string(data) != "# Mine\nrecall_limit: 4 # few\ndecay_days: 9\n" {
		t.Errorf("got %q, %v", data, err)
	}
	if _, err := Set(direct{t}, f, "recall_limit", "many", false); err == nil {
		t.Error("a word was taken for a number")
	}
}
