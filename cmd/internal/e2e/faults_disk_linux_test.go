package e2e

import (
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
	"github.com/open-memex/open-memex/cmd/internal/sandbox/long"
)

// onSmallDisk runs a shell script with the data directory on a file system of
// its own, which exists only in the script's mount namespace.
func onSmallDisk(t *testing.T, script string) string {
	t.Helper()
	long.Only(t)
	s := sandbox.NewRepo(t)
	s.In(s.Data)
	const mount = `mount -t tmpfs -o size=1m none "$OPEN_MEMEX_HOME"`
	if r := s.Exec("unshare", "-rm", "sh", "-c", mount); r.Status != 0 {
		long.Lacks(t, "a private file system: "+r.Stderr)
	}
	const prelude = `; exec 2>&1
		run() { echo "> $*"; open-memex "$@" >"$TMPDIR/out" 2>&1; echo "exit $?"; cat "$TMPDIR/out"; }
		mkdir -p "$OPEN_MEMEX_HOME/memories/personal"
		echo 'content: Kept through it all' >"$OPEN_MEMEX_HOME/memories/personal/kept.yaml"
		mkdir -p .memex/memories; for n in $(seq 100); do echo "content: Rule $n" >.memex/memories/r$n.yaml; done
	`
	return s.Exec("unshare", "-rm", "sh", "-c", mount+prelude+script).Stdout
}

// inOrder fails unless transcript holds each part, one after the other.
func inOrder(t *testing.T, transcript string, parts ...string) {
	t.Helper()
	rest := transcript
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("no %q in its place in:\n%s", part, transcript)
		}
	}
}

func TestFullDisk(t *testing.T) {
	t.Parallel()
	transcript := onSmallDisk(t, `
		cat /dev/zero >"$OPEN_MEMEX_HOME/ballast" 2>/dev/null
		run add Refused
		run edit kept Refused
		run supersede kept Refused
		run search kept
		echo "files: $(find "$OPEN_MEMEX_HOME/memories" -type f | wc -l)"
		rm "$OPEN_MEMEX_HOME/ballast"
		run add Accepted
		run search accepted kept --json`)
	const refused = "\nexit 2\nerror: "
	inOrder(t, transcript,
		"> add Refused"+refused, "no space left", "hint: free some disk space",
		"> edit kept Refused"+refused, "> supersede kept Refused"+refused,
		"> search kept\nexit 0", "Kept through it all", "files: 1\n",
		"> add Accepted\nexit 0", `"content": "Accepted"`, `"warnings": []`)
}

func TestReadOnlyStore(t *testing.T) {
	t.Parallel()
	transcript := onSmallDisk(t, `
		mount -o remount,bind,ro "$OPEN_MEMEX_HOME"
		run add Refused
		run search kept
		run list --limit 1
		echo '{"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": "remember that we use tabs"}' | run hook claude
		mount -o remount,bind,rw "$OPEN_MEMEX_HOME"
		run add Accepted`)
	inOrder(t, transcript,
		"> add Refused\nexit 2\nerror: ", "read-only file system", "hint: check the permissions",
		"> search kept\nexit 0", "Kept through it all", "> list --limit 1\nexit 0", "Rule",
		"> hook claude\nexit 0", "> add Accepted\nexit 0")
}

// The repository's disk has one more free block at each try, until the commit fits.
func TestSubmitOnAFillingDiskLeavesGitAsItWas(t *testing.T) {
	t.Parallel()
	transcript := onSmallDisk(t, `
		git init -q "$OPEN_MEMEX_HOME/repo"; cd "$OPEN_MEMEX_HOME/repo"; export OPEN_MEMEX_HOME=$TMPDIR/data
		echo code >a.go; git add a.go; git commit -qm Start; open-memex add 'Logs are JSON' >/dev/null
		state() { GIT_OPTIONAL_LOCKS=0 git status --porcelain=v2 --branch; git for-each-ref; }
		before=$(state)
		for blocks in $(seq 0 60); do
			cat /dev/zero >../ballast 2>/dev/null; truncate -s -$((blocks * 4096)) ../ballast
			if open-memex submit --all --branch b >/dev/null 2>&1; then echo "committed after $blocks refusals"; break; fi
			[ "$(state)" = "$before" ] || { echo "changed with $blocks free blocks:"; state; break; }
		done`)
	if !strings.HasPrefix(transcript, "committed after") || strings.Contains(transcript, " 0 refusals") {
		t.Error(transcript)
	}
}
