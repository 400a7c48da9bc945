// Package anchor ties a memory to the code it speaks of, and tells later
// whether that code is still there.
//
// Code counts as unchanged when it has only moved within its file, when the
// file was renamed, and when line ends, indentation, alignment or blank lines
// differ. Nothing outside the work tree is ever read.
package anchor

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/open-memex/open-memex/memex"
)

const (
	maxFileBytes = 16 << 20
	// mostHeld bounds the memory of the files that a Tree keeps, at bytesPerLine beside their text.
	mostHeld, bytesPerLine = 128 << 20, 16
)

// Trace is what version control knows of a path that is missing.
type Trace struct {
	// Sparse is set if the file exists but this checkout leaves it out.
	Sparse bool
	// Renamed is the file's new path, if most of its content is there.
	Renamed string
	// Candidates are other files that it may have become, the likeliest first.
	Candidates []string
}

// Tracer follows a missing path, which was anchored at commit.
type Tracer func(path, commit string) Trace

// Tree reads the code of one work tree. It keeps what it has read, so it
// serves one request, and is not safe for concurrent use.
type Tree struct {
	root   string
	tracer Tracer
	files  map[string]*code
	held   int
	traces map[string]Trace
}

// NewTree returns the work tree at root. With a nil tracer, renames are not followed.
func NewTree(root string, tracer Tracer) *Tree {
	if resolved, err := filepath.EvalSymlinks(root); err == nil {
		root = resolved
	}
	return &Tree{root: root, tracer: tracer, files: map[string]*code{}, traces: map[string]Trace{}}
}

// Make anchors the code that spec names, as "PATH", "PATH:40" or "PATH:40-58".
// A relative path starts at dir, or else at the top of the work tree.
// The caller fills in the commit.
func (t *Tree) Make(dir, spec string) (memex.Anchor, error) {
	spec = strings.TrimSpace(spec)
	path, lines := spec, ""
	if _, ok := t.locate(dir, spec); !ok { // a file's name may hold ':' or '#'
		path, lines = cutLines(spec)
	}
	span, err := parseSpan(lines)
	if err != nil {
		return memex.Anchor{}, err
	}
	full, _ := t.locate(dir, path)
	rel, err := t.inside(full)
	if err == nil {
		_, err = t.read(rel)
	}
	if err != nil {
		return memex.Anchor{}, memex.Errorf(memex.CodeInvalid, "cannot anchor to %.200q: %s", path, cause(err)).
			WithHint("name a file of this work tree, such as pay/retry.go or pay/retry.go:40-58")
	}
	return t.anchor(rel, span)
}

// locate returns the file that a person means by path, and whether it exists.
func (t *Tree) locate(dir, path string) (string, bool) {
	path = native(path)
	places := []string{filepath.Join(dir, path), filepath.Join(t.root, path)}
	if filepath.IsAbs(path) {
		places = []string{path}
	}
	i := slices.IndexFunc(places, func(p string) bool { _, err := os.Lstat(p); return err == nil })
	return places[max(i, 0)], i >= 0
}

func (t *Tree) anchor(path string, span Span) (memex.Anchor, error) {
	c, err := t.read(path)
	if err != nil {
		return memex.Anchor{}, err
	}
	a, r := memex.Anchor{Path: path, Lines: span.String()}, c.runOf(span)
	switch {
	case span.whole():
	case c.binary:
		return a, memex.Errorf(memex.CodeInvalid, "%s is not text, so it has no lines", path).WithHint("anchor to the whole file")
	case span.Last > c.total:
		return a, memex.Errorf(memex.CodeInvalid, "cannot anchor to %s: the file ends at line %d", a.String(), c.total).
			WithHint("give lines within the file, or none for all of it")
	case r.size() == 0:
		return a, memex.Errorf(memex.CodeInvalid, "cannot anchor to %s: it is blank", a.String()).WithHint("give lines that hold code")
	}
	a.Hash = c.fingerprint(r).String()
	return a, nil
}

var errOutside = errors.New("it lies outside the work tree")

// inside resolves symbolic links, and returns the path from the top of the
// work tree. Git's own directory, which can hold credentials, is not inside.
func (t *Tree) inside(full string) (string, error) {
	resolved, err := filepath.EvalSymlinks(full)
	if err != nil {
		return "", err
	}
	rel, err := filepath.Rel(t.root, resolved)
	if err != nil || !filepath.IsLocal(rel) {
		return "", errOutside
	}
	rel = filepath.ToSlash(rel)
	if strings.Contains(strings.ToLower("/"+rel+"/"), "/.git/") {
		return "", errOutside
	}
	return rel, nil
}

func (t *Tree) read(path string) (*code, error) {
	if c, ok := t.files[path]; ok {
		return c, nil
	}
	rel, err := t.inside(filepath.Join(t.root, native(path)))
	if err != nil {
		return nil, err
	}
	data, _, err := memex.ReadRegular(filepath.Join(t.root, rel), maxFileBytes)
	if err != nil {
		return nil, err
	}
	c := parseCode(data)
	cost := len(data) + bytesPerLine*c.total
	if t.held+cost > mostHeld {
		t.files, t.held = map[string]*code{}, 0
	}
	t.files[path], t.held = c, t.held+cost
	return c, nil
}

func (t *Tree) trace(a memex.Anchor) Trace {
	trace, ok := t.traces[a.Path]
	if !ok && t.tracer != nil {
		trace = t.tracer(CleanPath(a.Path), a.Commit)
		t.traces[a.Path] = trace
	}
	return trace
}

// CleanPath returns an anchor's path as git writes it, however it was typed.
func CleanPath(path string) string { return filepath.ToSlash(filepath.Clean(native(path))) }

func native(path string) string { return filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")) }

func missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// cause words an error of read without the absolute path.
func cause(err error) string {
	if missing(err) {
		return "there is no such file"
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return err.Error()
}
