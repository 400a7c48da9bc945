package formats

import (
	"bytes"
	"encoding/json"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/internal/plaintext"
	"github.com/open-memex/open-memex/memex"
)

// Read takes a source from a stream. The name is for messages, and its
// extension, if it has one, helps to tell the format.
func Read(name string, r io.Reader) (*Source, error) {
	s := new(Source)
	data, err := s.readAll(r)
	if err != nil {
		return nil, err
	}
	return s, s.parse(name, data)
}

// parse reads a file that the user named, whatever it is called.
func (s *Source) parse(name string, data []byte) error {
	if isGzip(data) {
		return s.gzip(name, data)
	}
	return s.parseUnpacked(name, data)
}

func (s *Source) parseUnpacked(name string, data []byte) error {
	if isTar(data) {
		return s.tar(name, bytes.NewReader(data))
	}
	format, ok := sniff(strings.TrimSuffix(name, ".gz"), data)
	if !ok {
		return errUnknownFormat(name, data)
	}
	s.file(format, name, data)
	return s.charge(0)
}

func (s *Source) file(format Format, path string, data []byte) {
	switch {
	case format == YAML:
		s.memoryFile(path, data)
	case format == Markdown && len(data) > maxPageBytes:
		s.refuse(Position{Path: path}, errPageTooLarge())
	case format == Markdown:
		s.markdown(path, data)
	default:
		s.json(path, data)
	}
}

// formatByName goes by the extension alone.
func formatByName(name string) (Format, bool) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".jsonl", ".ndjson":
		return JSONL, true
	case ".yaml", ".yml":
		return YAML, true
	case ".md", ".markdown", ".mdc", ".cursorrules", ".windsurfrules", ".clinerules":
		return Markdown, true
	}
	return "", false
}

// sniff tells the format of a named file. Text that is not clearly notes is
// taken for JSON Lines: there a wrong guess is an error, not a wrong memory.
func sniff(name string, data []byte) (Format, bool) {
	if format, ok := formatByName(name); ok {
		return format, true
	}
	text := bytes.TrimSpace(plaintext.Lines(data))
	ext := strings.ToLower(filepath.Ext(name))
	switch {
	case ext == ".json", len(text) == 0, text[0] == '{', text[0] == '[' && json.Valid(text):
		return JSONL, true
	case bytes.IndexByte(text, 0) >= 0:
		return "", false
	case ext == ".txt", ext == "" && slices.Contains([]byte("#-*"), text[0]) && !bytes.Contains(text, []byte("\n{\"")):
		return Markdown, true
	}
	return JSONL, ext == ""
}

func errUnknownFormat(name string, data []byte) error {
	err := memex.Errorf(memex.CodeInvalid, "%s is in no format that import reads", name)
	switch {
	case bytes.HasPrefix(data, []byte("SQLite format")):
		return err.WithHint("if it is engram's database, run `engram export` and import the JSON file")
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return err.WithHint("unpack it, and import the folder")
	}
	return err.WithHint("give JSON Lines, JSON, Markdown (.md), a tar archive or a folder")
}
