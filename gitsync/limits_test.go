package gitsync

import (
	"strings"
	"testing"
	"time"
)

func TestWhatIsHugeInAHistoryIsPassedOver(t *testing.T) {
	s := newScratch(t)
	s.write("huge", strings.Repeat("a", maxContentBytes+1))
	s.write("wide", strings.Repeat("a", 3*maxRecordBytes)+"\nnext\n")
	s.write("empty", "")
	s.write(".git/message", "Subject\n\n"+strings.Repeat("word ", maxRecordBytes))
	s.do("add", ".")
	s.do("commit", "--file=.git/message")
	head := Hash(s.do("rev-parse", "HEAD"))

	contents, err := s.Contents(t.Context(), []string{"HEAD:huge", "HEAD", "HEAD:none", "HEAD:empty", "HEAD:wide"})
	for i, want := range []int{-1, -1, -1, 0, 3*maxRecordBytes + 6} {
		if err != nil || (contents[i] == nil) != (want < 0) || len(contents[i]) != max(0, want) {
			t.Errorf("content %d has %d bytes, want %d: %v", i, len(contents[i]), want, err)
		}
	}

	var entry LogEntry
	err = s.Log(t.Context(), head, time.Time{}, func(e LogEntry) { entry = e })
	if err != nil || len(entry.Message) > maxRecordBytes || !strings.HasPrefix(entry.Message, "Subject") || len(entry.Added) != 3 {
		t.Errorf("got a message of %d bytes and the files %q: %v", len(entry.Message), entry.Added, err)
	}

	var lines []string
	err = s.AddedLines(t.Context(), []Hash{head}, []string{"wide"}, func(_ Hash, _, line string) { lines = append(lines, line) })
	if err != nil || len(lines) != 2 || len(lines[0]) > maxRecordBytes || lines[1] != "next" {
		t.Errorf("got %.20q: %v", lines, err)
	}
}

func FuzzAnAddressHoldsNoPassword(f *testing.F) {
	f.Add("example.com", "acme/billing.git")
	f.Add("EXAMPLE.com:8443", "/a/b//")
	f.Fuzz(func(t *testing.T, host, path string) {
		plain, _ := parseSite("https://" + host + "/" + path)
		if plain.Host == "" || strings.ContainsAny(host, "@/?#") {
			return
		}
		if signed, ssh := parseSite("https://ann:password@" + host + "/" + path); signed != plain || ssh {
			t.Errorf("with a password %+v, and without %+v", signed, plain)
		}
	})
}
