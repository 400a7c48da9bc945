package e2e

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
	"github.com/open-memex/open-memex/cmd/internal/sandbox/long"
)

const mebibyte = 1 << 20

// capped runs open-memex with 768 MiB of memory and 20 seconds of a processor, which a busy machine does not use up.
func capped(t *testing.T, sh sandbox.Shell, status int, says string, args ...string) {
	t.Helper()
	const script = `ulimit -d 786432 && ulimit -t 20 && exec open-memex "$@"`
	r := sh.With("GOMAXPROCS=2").Exec("sh", append([]string{"-c", script, "sh"}, args...)...)
	if said := r.Stdout + r.Stderr; r.Status != status || !strings.Contains(said, says) {
		t.Errorf("%.80q: exit %d, want %d and %q:\n%.500s", args, r.Status, status, says, said)
	}
}

// sparse makes a file that is large but takes no room.
func sparse(t *testing.T, sh sandbox.Shell, path string, size int64) {
	t.Helper()
	sh.Write(path, "")
	if err := os.Truncate(sh.Path(path), size); err != nil {
		t.Fatal(err)
	}
}

// A hook that runs out of memory exits with 2, which blocks the user's prompt.
func TestCappedHooks(t *testing.T) {
	long.Only(t)
	t.Parallel()
	sh := sandbox.NewRepo(t)
	sh.Add("Never print", "--forbid", "Println")
	edits := func(list string) string {
		cwd, _ := json.Marshal(sh.Dir)
		return `{"hook_event_name": "PostToolUse", "session_id": "s", "cwd": ` + string(cwd) +
			`, "tool_name": "MultiEdit", "tool_input": {"file_path": "a.go", "edits": [` + list + `{}]}}`
	}
	capped(t, sh.Input(edits(`{"new_string": "Println"},`+strings.Repeat("{},", 2*mebibyte))), 0, "breaks a rule", "hook", "claude")
	capped(t, sh.Input(edits(strings.Repeat(`{"new_string": "`+strings.Repeat(`b\n`, 250_000)+`"},`, 63))), 0, "", "hook", "claude")
	capped(t, sh.Input(`{"prompt": "`+strings.Repeat("a", 65*mebibyte)), 0, "over the limit of 67108864 bytes", "hook", "claude")
	capped(t, sh.Input(strings.Repeat("[", mebibyte)), 0, "cannot read the event", "hook", "claude")
}

func TestCappedImports(t *testing.T) {
	long.Only(t)
	t.Parallel()
	sh := sandbox.NewRepo(t)
	sparse(t, sh, "huge.md", 900*mebibyte)
	sh.Exec("sh", "-c", "mkfifo pipe.md && ln -s loop.md loop.md")
	for _, c := range []struct {
		page   string
		status int
		says   string
	}{
		{"@huge.md", 0, "limit of 8 MiB"},
		{"@pipe.md", 0, "not a regular file"},
		{"@loop.md", 0, "too many links"},
		{strings.Repeat("- ", 100_000) + "a", 1, "the limit is 32768"},
		{strings.Repeat("a\n\n", mebibyte), 1, "limit of 100000 lines"},
		{"---\ntags: " + strings.Repeat("a,", 20_000) + "\n---\n" + strings.Repeat("- Do it.\n", 5000), 0, "the limit is 64 tags"},
	} {
		sh.Write("AGENTS.md", c.page)
		capped(t, sh, c.status, c.says, "import", "--dry-run", "AGENTS.md")
	}
	capped(t, sh, 1, "limit of 8 MiB", "import", "huge.md")
}

func TestCappedModels(t *testing.T) {
	long.Only(t)
	t.Parallel()
	sh := sandbox.New(t)
	sparse(t, sh, "model/config.json", 900*mebibyte)
	capped(t, sh, 2, "over the limit of 1048576 bytes", "model", "install", "./model")
	endless := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		for err := error(nil); err == nil; {
			_, err = io.WriteString(w, strings.Repeat(" ", mebibyte))
		}
	}))
	defer endless.Close()
	capped(t, sh.With("HF_ENDPOINT="+endless.URL), 2, "over the limit of 1048576 bytes", "model", "install", "acme/endless")
}

func TestCappedRepositories(t *testing.T) {
	long.Only(t)
	t.Parallel()
	sh := sandbox.NewRepo(t)
	sh.Write(".golangci.yml", strings.Repeat("\n", mebibyte-1))
	sh.Write("CONTRIBUTING.md", strings.Repeat("- ", 100_000)+"a")
	sh.Write(".memex/config.yaml", "#"+strings.Repeat("a", 64<<10))
	sh.Write(".git/message", "Fix a regression\n\n"+strings.Repeat("abcdef1 ", 4*mebibyte))
	sh.Git("add", ".")
	sh.Git("commit", "-q", "--file=.git/message")
	capped(t, sh, 0, "Fix a regression", "learn", "--no-forge")
	capped(t, sandbox.NewRepo(t), 1, "over the limit of 64 KiB", "follow", sh.Dir)
}
