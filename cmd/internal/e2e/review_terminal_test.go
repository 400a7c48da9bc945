//go:build unix

package e2e

import (
	"bytes"
	"testing"

	"github.com/creack/pty"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

// atTerminal runs a command in a pseudo-terminal, presses a key at each prompt, and returns all that it showed.
func atTerminal(t *testing.T, s sandbox.Shell, keys string, args ...string) string {
	t.Helper()
	cmd := s.With("NO_COLOR=1").Command("open-memex", args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = nil, nil, nil
	terminal, err := pty.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	var screen []byte
	for buffer := make([]byte, 4096); err == nil; {
		var n int
		n, err = terminal.Read(buffer)
		if screen = append(screen, buffer[:n]...); n == 0 || !bytes.HasSuffix(screen, []byte("  > ")) {
			continue
		}
		if keys == "" {
			t.Fatalf("one more question:\n%s", screen)
		}
		_, err = terminal.WriteString(keys[:1])
		keys = keys[1:]
	}
	if err := cmd.Wait(); err != nil || keys != "" {
		t.Fatalf("%v, with the keys %q left:\n%s", err, keys, screen)
	}
	return string(screen)
}

func TestAReviewSurvivesCtrlCAndEndsInOneCommit(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t).With("EDITOR=sed -i.bak s/Mondays/Tuesdays/")
	s.Write("pay.go", "package pay\n\nconst maxTries = 5\n")
	s.Git("add", ".")
	s.Git("commit", "-qm", "Add code")
	doubted := s.Add("maxTries is 5, since the bank bans more", "--anchor", "pay.go:3")
	s.Run("submit", doubted)
	s.Write("pay.go", "package pay\n\nconst maxTries = 9\n")
	for _, text := range []string{"Amounts are cents", "My notes are messy", "Deploys go out on Mondays", "The logo is teal"} {
		s.Add(text)
	}
	s.Add("Staging is reset every Sunday night", "--importance", "4")
	s.Add("Staging is reset every Sunday night again", "--tag", "ops")
	sessionsChat{t, s, "s"}.send("prompt", "All timestamps must be UTC.")
	sessionsHas(t, s.Try("review").Stderr, "needs a terminal")
	commits := s.Git("rev-list", "--count", "HEAD")

	sessionsHas(t, atTerminal(t, s, "msk\x03", "review"), "near duplicate", "1 memory chosen")
	if now := s.Git("rev-list", "--count", "HEAD"); now != commits {
		t.Errorf("Ctrl-C made a commit")
	}
	screen := atTerminal(t, s, "esfsstc", "review")
	sessionsHas(t, screen, "capture", "high doubt", "+const maxTries = 9", "committed 5 memories", "!cents", "!messy")
	sessionsHas(t, s.Git("show"), "cents", "Tuesdays", "UTC", "ops", doubted, "!messy", "!teal", "!expires_at")
	sessionsHas(t, atTerminal(t, s, "", "review"), "nothing was decided")
	sessionsHas(t, s.Run("submit", "--all"), "no drafts wait")
}

func TestAPersonSeesShortIDs(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	id := s.Add("Amounts are cents")
	sessionsHas(t, atTerminal(t, s, "", "ls"), id[20:]+"  fact", "!"+id[19:])
	sessionsHas(t, s.Run("ls")+s.Run("show", id[20:])+s.Run("status"), id, "outbox: 1 draft")
	sessionsHas(t, s.Run(), "  review ", "open-memex help", "!migrate")
}
