package main

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/encoder/encodertest"
	"github.com/open-memex/open-memex/cmd/internal/sandbox"
	"github.com/open-memex/open-memex/cmd/internal/sandbox/long"
)

func TestMain(m *testing.M) { sandbox.Main(m) }

// Every suite runs, on stores too small to say anything of speed.
func TestEverySuite(t *testing.T) {
	long.Only(t)
	t.Parallel()
	data := filepath.Join(t.TempDir(), "fruit")
	for name, lines := range map[string]string{
		"a.memories.jsonl": `{"id": "ask", "content": "Which kiwi sells best?", "session": "s", "created_at": "2026-01-05T10:00:00Z"}
{"id": "reply", "content": "The golden one", "session": "s", "created_at": "2026-01-05T10:00:01Z"}
{"id": "mango", "content": "Mangoes ripen in a bag"}`,
		"a.questions.jsonl": `{"query": "kiwi", "evidence": [["reply"]]}
{"query": "ripen mango", "evidence": [["mango"], ["ask", "reply"]]}
{"query": "zebra", "evidence": []}`,
	} {
		sandbox.New(t).Write(filepath.Join(data, name), lines)
	}
	model := t.TempDir()
	if err := encodertest.BERT("kiwi mango").Write(model); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	err := run(t.Context(), []string{data, "-binary", "open-memex", "-sizes", "40", "-size", "40", "-rounds", "1", "-model", model}, &out, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"| fruit | 2 | ", "| fruit | 100% (1 of 1) | 0% (0 of 1) |", "| fruit, with the model |", "20 followed sources",
		"| 40 | keywords |", "| `tidy` |", "UserPromptSubmit |", "default-branch` |", "| An edit under 200 guards |", "### 64 adds", "`stale list` again",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the report lacks %q:\n%s", want, out.String())
		}
	}
}

func TestBadArguments(t *testing.T) {
	for _, args := range [][]string{{"-suites", "sped"}, {"-sizes", "1k"}, {"a", "b"}, {"-rounds", "0"}} {
		if _, err := parse(args, io.Discard); err == nil {
			t.Errorf("%q was accepted", args)
		}
	}
}
