package web

import (
	"io"
	"log/slog"
	"strings"
	"testing"
)

func TestAStalledLogCountsWhatItDrops(t *testing.T) {
	t.Parallel()
	reader, writer := io.Pipe()
	log, flush := NewLog(writer, slog.LevelInfo)
	for range 10_000 { // nobody reads yet
		log.Info("request")
	}
	go func() {
		flush()
		_ = writer.Close()
	}()
	text, err := io.ReadAll(reader)
	if err != nil || !strings.Contains(string(text), `"lines_lost":59`) {
		t.Errorf("%v in %.500s", err, text)
	}
}
