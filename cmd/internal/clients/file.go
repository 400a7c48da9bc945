package clients

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/clients/confedit"
)

// found says whose things stand where ours belong. The values combine.
type found uint8

const (
	foundOurs found = 1 << iota
	// foundPredecessor is an entry of the TypeScript open-memex.
	foundPredecessor
	// foundForeign is something of the user's own under our name, which stays.
	foundForeign
)

func (f found) has(one found) bool { return f&one != 0 }

// file is one file of a layout. Its methods are pure; nil data is a missing file.
type file interface {
	// about returns the path, and what of ours the file holds, in words.
	about() (path, holds string)
	survey(data []byte) (found, error)
	install(data []byte) ([]byte, error)
	remove(data []byte) ([]byte, error)
}

// entry is one thing of ours in a file that others write too.
type entry interface {
	survey(doc *confedit.Doc) found
	install(doc *confedit.Doc)
	remove(doc *confedit.Doc)
}

// sharedFile is a client's configuration, of which we own only some entries.
type sharedFile struct {
	path, holds string
	entries     []entry
	// seed is what a new file starts from.
	seed string
}

func (f sharedFile) about() (path, holds string) { return f.path, f.holds }

func (f sharedFile) parse(data []byte) (*confedit.Doc, error) {
	if filepath.Ext(f.path) == ".toml" {
		return confedit.TOML(data)
	}
	return confedit.JSON(data)
}

// read returns the file as it is now. One that cannot be read is empty; a Plan says why.
func (f sharedFile) read() *confedit.Doc {
	data, _ := readFile(f.path)
	doc, err := f.parse(data)
	if err != nil {
		doc, _ = f.parse(nil)
	}
	return doc
}

func (f sharedFile) survey(data []byte) (all found, err error) {
	doc, err := f.parse(data)
	if err != nil {
		return 0, err
	}
	for _, e := range f.entries {
		all |= e.survey(doc)
	}
	return all, nil
}

func (f sharedFile) install(data []byte) ([]byte, error) {
	start := data
	if data == nil {
		start = []byte(f.seed)
	}
	doc, err := f.parse(start)
	if err != nil {
		return nil, err
	}
	for _, e := range f.entries {
		e.install(doc)
	}
	out, err := doc.Bytes()
	if bytes.Equal(out, start) {
		return data, err
	}
	return out, err
}

func (f sharedFile) remove(data []byte) ([]byte, error) {
	doc, err := f.parse(data)
	if err != nil {
		return nil, err
	}
	for _, e := range f.entries {
		e.remove(doc)
	}
	out, err := doc.Bytes()
	switch {
	case err != nil || bytes.Equal(out, data):
		return data, err
	case doc.Blank() || withoutSpace(string(out)) == withoutSpace(f.seed):
		return nil, nil
	}
	return out, nil
}

// withoutSpace lets texts be compared across indentation and git's line ends.
func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

// marker stands in every file that is wholly ours.
const marker = "Written by open-memex init"

// ownFile is a file that we write whole, for as long as it carries the marker.
type ownFile struct {
	path, holds, content string
}

func (f ownFile) about() (path, holds string) { return f.path, f.holds }

func (f ownFile) survey(data []byte) (found, error) {
	switch {
	case data == nil:
		return 0, nil
	case bytes.Contains(data, []byte(marker)):
		return foundOurs, nil
	}
	return foundForeign, nil
}

func (f ownFile) install(data []byte) ([]byte, error) {
	if whose, _ := f.survey(data); whose == foundForeign || strings.ReplaceAll(string(data), "\r\n", "\n") == f.content {
		return data, nil
	}
	return []byte(f.content), nil
}

func (f ownFile) remove(data []byte) ([]byte, error) {
	if whose, _ := f.survey(data); whose == foundForeign {
		return data, nil
	}
	return nil, nil
}
