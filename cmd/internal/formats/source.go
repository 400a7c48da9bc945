// Package formats reads the formats that memories arrive in, and writes those
// that they leave in. It never changes a source and knows nothing of the store.
package formats

import (
	"crypto/sha256"
	"encoding/json"
	"slices"
	"strings"

	"github.com/oklog/ulid/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/open-memex/open-memex/memex"
)

// Format names a way in which memories are written down.
type Format string

// The formats. Only JSONL and Tar are written.
const (
	JSONL      Format = "jsonl"
	Tar        Format = "tar"
	YAML       Format = "yaml"
	Markdown   Format = "markdown"
	TypeScript Format = "typescript-open-memex"
	Graph      Format = "mcp-memory"
	Engram     Format = "engram"
)

// Position is where in a source something stands. Line is 0 for a whole file.
type Position struct {
	Path string
	Line int
}

// Problem describes err at p, unless err knows its own line in the file.
func (p Position) Problem(severity memex.Severity, err error) memex.Problem {
	problem := memex.ProblemOf(p.Path, err)
	problem.Severity = severity
	if p.Line != 0 {
		problem.Line = p.Line
	}
	return problem
}

// Record is one memory as its source gives it, or the reason why it gives none.
type Record struct {
	Position
	// Memory has no id and no times where the source has none.
	Memory memex.Memory
	// Scope is empty unless the source says whom the memory is about.
	Scope memex.Scope
	// Project is set only in a source that holds several projects.
	Project string
	// Quotes is set for Markdown: the words of the page that the memory stands for.
	Quotes string
	// OnRequest marks a rule that its own client does not load unasked.
	OnRequest bool
	// Number is that of a decision record, and Successor that of the one which replaced it.
	Number, Successor string
	// Doubt is why the record may not come in as its author meant.
	Doubt error
	Err   error
}

// Source is a file, folder or archive, cut into records. They are decoded on
// demand, so a large source costs little more than its bytes.
type Source struct {
	// Formats lists what was found, in order of appearance.
	Formats []Format
	// Warnings name what could not be read as it was meant, and LeftOut what is no memory.
	Warnings, LeftOut []memex.Problem
	// Pages are the files of Markdown that were read from the disk.
	Pages []string

	machine  Machine
	records  []func() Record
	size     int64
	includes int
}

// Len returns the number of records, bad ones included.
func (s *Source) Len() int { return len(s.records) }

// Record decodes the i-th record. It is safe for concurrent use.
func (s *Source) Record(i int) Record { return s.records[i]() }

func (s *Source) found(format Format) {
	if !slices.Contains(s.Formats, format) {
		s.Formats = append(s.Formats, format)
	}
}

func (s *Source) add(r Record) {
	if r.Err == nil {
		r.Memory.Normalize()
	}
	s.records = append(s.records, func() Record { return r })
}

func (s *Source) refuse(at Position, err error) { s.add(Record{Position: at, Err: err}) }

func (s *Source) warn(at Position, err error) {
	s.Warnings = append(s.Warnings, at.Problem(memex.SeverityWarning, err))
}

func (s *Source) omit(path, message, hint string) {
	s.LeftOut = append(s.LeftOut, memex.Problem{Path: path, Severity: memex.SeverityWarning, Message: message, Hint: hint})
}

// DeriveID returns an id that looks like a ULID and is the same for the same
// parts, so that a record without an id is known again at the next import.
func DeriveID(parts ...string) memex.ID {
	sum := sha256.Sum256([]byte(norm.NFC.String(strings.Join(parts, "\x00"))))
	return memex.ID(ulid.ULID(sum[:16]).String())
}

// takeExtra removes the unknown key that is name, however it was typed, and returns its value.
func takeExtra(m *memex.Memory, name string) string {
	i := findExtra(*m, name)
	if i < 0 {
		return ""
	}
	value := extraText(m.Extras[i])
	m.Extras = slices.Delete(m.Extras, i, i+1)
	if len(m.Extras) == 0 {
		m.Extras = nil
	}
	return value
}

func findExtra(m memex.Memory, name string) int {
	return slices.IndexFunc(m.Extras, func(e memex.Extra) bool {
		_, err := memex.Choose("key", e.Key, []string{name})
		return err == nil
	})
}

func extraText(e memex.Extra) string {
	var text string
	if data := e.JSON(); json.Unmarshal(data, &text) != nil {
		text = string(data)
	}
	return strings.TrimSpace(text)
}
