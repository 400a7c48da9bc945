package anchor

import (
	"cmp"

	"github.com/open-memex/open-memex/memex"
)

// Finding says what became of an anchor's code.
type Finding struct {
	// Stale is why the anchor no longer holds, or empty if it does.
	Stale string
	// Path and Span are where the code is now. For changed code they are a best
	// guess, and Path is empty if there is none.
	Path string
	Span Span
}

// Check looks for a's code. An anchor that was typed without a hash holds for
// as long as its file and lines exist.
func (t *Tree) Check(a memex.Anchor) Finding {
	span, err := parseSpan(a.Lines)
	if err != nil {
		return Finding{Stale: "the anchor to " + a.Path + " is broken: " + err.Error()}
	}
	c, err := t.read(a.Path)
	switch {
	case err == nil:
		return c.check(a, span, CleanPath(a.Path))
	case missing(err):
		return t.follow(a, span)
	}
	return Finding{Stale: a.Path + " cannot be read: " + cause(err)}
}

// check looks for a's code in c, the file at path.
func (c *code) check(a memex.Anchor, was Span, path string) Finding {
	at := func(r run, stale string) Finding {
		switch {
		case was.whole():
			return Finding{Stale: stale, Path: path}
		case r.size() == 0 || c.binary:
			return Finding{Stale: a.String() + " is gone"}
		}
		return Finding{Stale: stale, Path: path, Span: c.spanOf(r)}
	}
	if a.Hash == "" {
		return at(c.runOf(was), "")
	}
	f, ok := parseFingerprint(a.Hash)
	if !ok {
		return at(c.runOf(was), a.String()+" does not match its hash")
	}
	if r, ok := c.find(f, was); ok {
		return at(r, "")
	}
	return at(c.guess(f, was), a.String()+" has changed")
}

// follow looks for the code of a file that is missing.
func (t *Tree) follow(a memex.Anchor, was Span) Finding {
	trace := t.trace(a)
	if trace.Sparse {
		return Finding{Path: CleanPath(a.Path), Span: was}
	}
	var changed Finding
	f, _ := parseFingerprint(a.Hash)
	for _, path := range append([]string{trace.Renamed}, trace.Candidates...) {
		c, err := t.read(path)
		if err != nil || path != trace.Renamed && !c.recalls(f, was) {
			continue
		}
		found := c.check(a, was, path)
		if found.Stale == "" {
			return found
		}
		found.Stale += " (the file is now " + path + ")"
		changed = cmp.Or(changed, found)
	}
	return cmp.Or(changed, Finding{Stale: a.Path + " is gone"})
}

// recalls reports whether c holds f's code, or both of its neighbours, beyond
// chance: a line or two can turn up in any file.
func (c *code) recalls(f fingerprint, was Span) bool {
	if f.size == 0 {
		return false
	}
	if r, ok := c.find(f, was); ok {
		return was.whole() || f.size > contextLines || c.neighbours(r, f) > 0
	}
	_, framed := c.between(f, 0)
	return framed && f.above != 0 && f.below != 0 // 0 is the edge of a file
}

// Renew anchors to a's code as it is now. It returns a itself if that still
// says all there is to say, and otherwise leaves the commit to the caller.
func (t *Tree) Renew(a memex.Anchor) (memex.Anchor, error) { return t.RenewAt(a, t.Check(a)) }

// RenewAt is Renew for code that was already looked for.
func (t *Tree) RenewAt(a memex.Anchor, found Finding) (memex.Anchor, error) {
	if found.Path == "" {
		return a, memex.Errorf(memex.CodeState, "cannot anchor anew: %s", found.Stale)
	}
	if _, err := t.read(found.Path); missing(err) {
		return a, nil // outside the sparse checkout
	}
	renewed, err := t.anchor(found.Path, found.Span)
	if c := t.files[found.Path]; err == nil && found.Stale == "" && a.Hash != "" && found.Path == a.Path {
		if was, _ := parseSpan(a.Lines); c.runOf(was) == c.runOf(found.Span) {
			return a, nil
		}
	}
	return renewed, err
}

// Text returns the lines of a Finding, or nothing if there are none to show.
func (t *Tree) Text(found Finding) string {
	c, err := t.read(found.Path)
	if err != nil {
		return ""
	}
	return c.lines(found.Span)
}

// Touched reports whether a's code differs between before, an earlier content
// of its file, and the work tree. It needs no hash, and also judges an anchor
// that was stale already, or was renewed along with the change.
func (t *Tree) Touched(a memex.Anchor, before []byte) bool {
	was, err := parseSpan(a.Lines)
	if err != nil {
		return false
	}
	old := parseCode(before)
	then, now := old.check(a, was, a.Path), t.Check(a)
	if then.Path == "" || now.Path == "" {
		return then.Path != "" || now.Path != ""
	}
	c, err := t.read(now.Path)
	if err != nil || then.Stale == "" && now.Stale == "" && a.Hash != "" {
		return false
	}
	_, kept := c.find(old.fingerprint(old.runOf(then.Span)), then.Span)
	return !kept || (then.Stale == "") != (now.Stale == "")
}
