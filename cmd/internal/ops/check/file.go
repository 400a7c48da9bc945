package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/internal/plaintext"
	"github.com/open-memex/open-memex/memex"
)

// file is a file of the repository with its bytes, in which problems find their
// lines. If it is no valid memory, only Path and data are set.
type file struct {
	memex.File
	data []byte
}

// folder holds the repository's files by the ids that their names give.
type folder map[memex.ID]file

// valid returns the files that are memories, in the order of their ids.
func (d folder) valid() []file {
	var files []file
	for _, id := range slices.Sorted(maps.Keys(d)) {
		if d[id].ID != "" {
			files = append(files, d[id])
		}
	}
	return files
}

func (d folder) memories() (memories []memex.File) {
	for _, f := range d.valid() {
		memories = append(memories, f.File)
	}
	return memories
}

func (f file) text() string { return string(plaintext.Lines(f.data)) }

// keyLine returns the line of a top-level key, or 1.
func (f file) keyLine(key string) int { return memex.LineOf([]byte(f.text()), key) }

// lineWith returns the first line from key's on that holds words. Where YAML
// has escaped or folded them, it is key's line.
func (f file) lineWith(key, words string) int {
	from, n := f.keyLine(key), 0
	for line := range strings.Lines(f.text()) {
		n++
		if n >= from && strings.Contains(line, strings.TrimSpace(words)) {
			return n
		}
	}
	return from
}

// texts returns all the free text that an agent or a reader may be shown.
func (f file) texts() []string {
	texts := []string{string(f.Type)}
	for _, text := range f.Texts() {
		if *text != "" {
			texts = append(texts, *text)
		}
	}
	for _, extra := range f.Extras {
		texts = append(texts, extra.Key+": "+extra.Value)
	}
	return texts
}

func (f file) errorf(line int, hint, format string, args ...any) memex.Problem {
	return memex.Problem{Path: f.Path, Line: line, Severity: memex.SeverityError, Message: fmt.Sprintf(format, args...), Hint: hint}
}

func (f file) warnf(line int, hint, format string, args ...any) memex.Problem {
	p := f.errorf(line, hint, format, args...)
	p.Severity = memex.SeverityWarning
	return p
}
