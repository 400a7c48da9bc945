package formats

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/internal/plaintext"
	"github.com/open-memex/open-memex/memex"
)

// Open reads a file or a folder. It follows no symbolic link, not even path.
// A folder's files are limited to the given formats, if there are any.
func (m Machine) Open(path string, only ...Format) (*Source, error) {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, memex.Errorf(memex.CodeNotFound, "%s does not exist", path).
			WithHint("check the path; `open-memex import` without one looks for files to import")
	}
	if err != nil {
		return nil, err
	}
	if m.Opened == nil {
		m.Opened = map[string]bool{}
	}
	s := &Source{machine: m}
	if info.IsDir() {
		return s, s.folder(path, only)
	}
	if err := s.charge(info.Size()); err != nil {
		return nil, err
	}
	format, _ := formatByName(path)
	data, err := readFile(path, format)
	if memex.HasCode(err, memex.CodeLimit) {
		s.refuse(Position{Path: path}, err)
		return s, nil
	}
	if err != nil {
		return nil, memex.Errorf(memex.CodeInvalid, "%s: %w", path, err).WithHint("name an ordinary file or folder, or - for standard input")
	}
	return s, s.parse(path, data)
}

func (s *Source) folder(root string, only []Format) error {
	var passed []string
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case path == root:
			return err
		case err != nil:
			s.refuse(Position{Path: path}, err)
			return nil
		case isClutter(entry.Name()):
			if holdsRules(entry.Name()) {
				passed = append(passed, path)
			}
			return skip(entry)
		case entry.IsDir():
			return nil
		}
		format, ok := formatByName(path)
		if _, isRule := placeOf(path); isRule && strings.EqualFold(filepath.Ext(path), ".txt") {
			format, ok = Markdown, true
		}
		switch {
		case !ok && entry.Name() != manifestName:
			passed = append(passed, path)
		case ok && (len(only) == 0 || slices.Contains(only, format)):
			return s.folderFile(root, format, path, entry)
		}
		return nil
	})
	s.namePassed(root, passed)
	return err
}

func skip(entry fs.DirEntry) error {
	if entry.IsDir() {
		return filepath.SkipDir
	}
	return nil
}

// namePassed tells of the files in a folder that were not read, text first.
func (s *Source) namePassed(root string, paths []string) {
	if len(paths) == 0 {
		return
	}
	var likely, others []string
	for _, path := range paths {
		name, _ := filepath.Rel(root, path) // the walk began there
		if strings.EqualFold(filepath.Ext(name), ".txt") || holdsRules(filepath.Base(name)) {
			likely = append(likely, name)
		} else {
			others = append(others, name)
		}
	}
	s.omit(root, "not read: "+textutil.SomeOf(append(likely, others...)), "if one holds notes, import it by its own path")
}

func (s *Source) folderFile(root string, format Format, path string, entry fs.DirEntry) error {
	if info, err := entry.Info(); err == nil {
		if err := s.charge(info.Size()); err != nil {
			return err
		}
	}
	data, err := readFile(path, format)
	if err != nil {
		s.refuse(Position{Path: path}, err)
		return nil
	}
	first := s.Len()
	s.member(format, path, data)
	// A data directory has a folder for each project.
	if dir := filepath.Dir(path); dir != filepath.Clean(root) && strings.HasPrefix(filepath.Base(dir), "project__") {
		for i, decode := range s.records[first:] {
			s.records[first+i] = func() Record {
				r := decode()
				r.Project = filepath.Base(dir)
				return r
			}
		}
	}
	return nil
}

// member reads one file of a folder or an archive, where YAML may well be something else.
func (s *Source) member(format Format, path string, data []byte) {
	if format == YAML && !strings.Contains(filepath.ToSlash(path), "memories/") &&
		!bytes.Contains(append([]byte("\n"), bytes.ToLower(plaintext.Lines(data))...), []byte("\ncontent:")) {
		return
	}
	s.file(format, path, data)
}

// isClutter reports whether a name is hidden, an editor's backup or other people's code.
func isClutter(name string) bool {
	return name == "" || strings.ContainsAny(name[:1], ".#~") || name == "node_modules" || name == "__MACOSX"
}

// memoryFile reads one of our own files. The folder it lies in says whether it is personal.
func (s *Source) memoryFile(path string, data []byte) {
	s.found(YAML)
	stem, _ := memex.Stem(filepath.Base(path))
	id, err := memex.ParseID(stem)
	if err != nil {
		id = unnamed
	}
	r := Record{Position: Position{Path: path}}
	var warnings []memex.Problem
	r.Memory, warnings, r.Err = memex.Decode(data, id, memex.InOutbox)
	dropStandIn(&r.Memory)
	if filepath.Base(filepath.Dir(path)) == string(memex.Personal) {
		r.Scope = memex.Personal
	}
	s.add(r)
	s.warnAll(path, warnings)
}

func (s *Source) warnAll(path string, warnings []memex.Problem) {
	for _, w := range warnings {
		w.Path = path
		s.Warnings = append(s.Warnings, w)
	}
}
