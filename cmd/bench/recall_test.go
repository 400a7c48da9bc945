package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var (
	update    = flag.Bool("update", false, "rewrite the golden report")
	modelFile = flag.String("model.file", "", "granite, as `open-memex model install` stores it")
)

// A change to the ranking shows here as a change to the report. .ci/model runs it with the model too.
func TestTheGoldenReport(t *testing.T) {
	t.Parallel()
	data := filepath.Join("..", "..", "testdata", "recall")
	l, err := newLab(t.Context(), options{binary: "open-memex"}, io.Discard, io.Discard)
	folders, readErr := readDatasets(data)
	if err := errors.Join(err, readErr); err != nil {
		t.Fatal(err)
	}
	defer l.close()
	golden := filepath.Join(data, "words.txt")
	if *modelFile != "" {
		l.model, l.modelFile, golden = "granite", *modelFile, filepath.Join(data, "granite.txt")
	}
	var r results
	if err := l.mark(folders["recall"][0], &r, false); err != nil {
		t.Fatal(err)
	}
	m := r.words
	if *modelFile != "" {
		m = r.meaning
	}
	report := fmt.Sprintf("right first / in the first ten: %s\nask abstains, unanswerable: %s\nask abstains, search was right: %s\nhigh is right: %s\n",
		m.String(), m.unanswerable, m.wronglyAbstained, m.high)
	if *update {
		err = os.WriteFile(golden, []byte(report), 0o600)
	}
	want, readErr := os.ReadFile(golden)
	if diff := cmp.Diff(string(want), report); diff != "" || errors.Join(err, readErr) != nil {
		t.Errorf("if this is meant, run with -update: %v\n%s", errors.Join(err, readErr), diff)
	}
}
