package gitsync

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
)

// Trace is Tracer.Trace for one file.
func (r Repo) Trace(ctx context.Context, file string, anchoredAt Hash) (anchor.Trace, error) {
	return r.NewTracer().Trace(ctx, file, anchoredAt)
}

// Tracer follows missing files. What it learns of one serves for the next, so
// it lives for one request, and is not safe for concurrent use.
type Tracer struct {
	repo      Repo
	index     *Listing
	untracked *[]string
	diffs     map[Hash]*treeDiff
	lines     map[string]map[string]bool
}

// treeDiff is the way from a commit to the work tree.
type treeDiff struct {
	// departed are the files that were deleted or renamed, by their old paths.
	departed map[string]FileChange
	arrived  []string
}

// NewTracer returns a Tracer that knows nothing yet.
func (r Repo) NewTracer() *Tracer {
	return &Tracer{repo: r, diffs: map[Hash]*treeDiff{}, lines: map[string]map[string]bool{}}
}

// Trace finds out what became of a file that the work tree lacks, whether the
// change is committed, staged or neither. It was anchored at the given commit,
// which this clone may lack.
func (t *Tracer) Trace(ctx context.Context, file string, anchoredAt Hash) (trace anchor.Trace, err error) {
	if trace.Sparse, err = t.sparse(ctx, file); trace.Sparse || err != nil {
		return trace, err
	}
	diff, err := t.diffFor(ctx, file, anchoredAt)
	if err != nil {
		return trace, err
	}
	change := diff.departed[file]
	if change.Path != file {
		trace.Renamed = change.Path
	}
	if trace.Renamed != "" && change.Old == change.New {
		return trace, nil
	}
	if t.untracked == nil {
		untracked, err := t.repo.Untracked(ctx)
		if err != nil {
			return trace, err
		}
		t.untracked = &untracked
	}
	trace.Candidates = likeliest(file, slices.Concat(diff.arrived, *t.untracked))
	if change.Old == "" || len(trace.Candidates) == 0 {
		return trace, nil
	}
	old, err := t.repo.Contents(ctx, []string{string(change.Old)})
	var heir string
	heir, trace.Candidates = t.heirs(old[0], trace.Candidates)
	trace.Renamed = cmp.Or(trace.Renamed, heir)
	return trace, err
}

// Departed returns the files that a missing folder had, sorted, or the missing file itself.
func (t *Tracer) Departed(ctx context.Context, missing string) ([]string, error) {
	if sparse, err := t.sparse(ctx, missing); sparse || err != nil {
		return nil, err
	}
	since, err := t.repo.lastWith(ctx, missing, "")
	if since == "" || err != nil {
		return nil, err
	}
	diff, err := t.diffSince(ctx, since)
	if err != nil {
		return nil, err
	}
	files := slices.Sorted(maps.Keys(diff.departed))
	return slices.DeleteFunc(files, func(file string) bool { return !strings.HasPrefix(file+"/", missing+"/") }), nil
}

// sparse reports whether the checkout leaves out a file, or something in a folder.
func (t *Tracer) sparse(ctx context.Context, name string) (bool, error) {
	if t.index == nil {
		index, err := t.repo.list(ctx, "--cached")
		if err != nil {
			return false, err
		}
		t.index = &index
	}
	_, isFile := slices.BinarySearch(t.index.Sparse, name)
	next, _ := slices.BinarySearch(t.index.Sparse, name+"/")
	return isFile || next < len(t.index.Sparse) && strings.HasPrefix(t.index.Sparse[next], name+"/"), nil
}

// diffFor returns a diff from before file went. One that is at hand will do.
func (t *Tracer) diffFor(ctx context.Context, file string, anchoredAt Hash) (*treeDiff, error) {
	for _, commit := range slices.Sorted(maps.Keys(t.diffs)) {
		if _, ok := t.diffs[commit].departed[file]; ok {
			return t.diffs[commit], nil
		}
	}
	since, err := t.repo.lastWith(ctx, file, anchoredAt)
	if since == "" || err != nil {
		return &treeDiff{arrived: t.index.Tracked}, err // with no history to go by, any file may be it
	}
	return t.diffSince(ctx, since)
}

func (t *Tracer) diffSince(ctx context.Context, commit Hash) (*treeDiff, error) {
	if diff := t.diffs[commit]; diff != nil {
		return diff, nil
	}
	changes, err := t.repo.changes(ctx, "diff-index", "--find-renames", "--diff-filter=ADR", string(commit), "--")
	if err != nil {
		return nil, err
	}
	diff := &treeDiff{departed: map[string]FileChange{}}
	for _, c := range changes {
		if c.Old != "" {
			diff.departed[c.OldPath] = c
		}
		if c.Old == "" || c.Path != c.OldPath {
			diff.arrived = append(diff.arrived, c.Path)
		}
	}
	t.diffs[commit] = diff
	return diff, nil
}

// heirs returns the few candidates with the most of old's lines, and the one with over
// half of them. Git's own detection passes over untracked and re-indented files.
func (t *Tracer) heirs(old []byte, candidates []string) (best string, few []string) {
	const maxBytes, most = 1 << 20, 5
	lines, shared := distinctLines(old), map[string]int{}
	for _, candidate := range candidates {
		if t.lines[candidate] == nil {
			data, _, _ := memex.ReadRegular(filepath.Join(t.repo.root, candidate), maxBytes) // unreadable, it shares nothing
			t.lines[candidate] = distinctLines(data)
		}
		for line := range lines {
			if t.lines[candidate][line] {
				shared[candidate]++
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b string) int { return shared[b] - shared[a] })
	if shared[candidates[0]] > len(lines)/2 {
		best = candidates[0]
	}
	return best, candidates[:min(len(candidates), most)]
}

func distinctLines(data []byte) map[string]bool {
	lines := map[string]bool{}
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line != "" {
			lines[line] = true
		}
	}
	return lines
}

// lastWith returns the newest commit known to be from before file went, or "".
func (r Repo) lastWith(ctx context.Context, file string, anchoredAt Hash) (Hash, error) {
	head, err := r.Resolve(ctx, "HEAD")
	if err != nil || head == "" {
		return "", err
	}
	atHead, err := r.Objects(ctx, []string{FileAt(head, file)})
	if err != nil || atHead[0].Hash != "" {
		return head, err
	}
	removal, err := r.lookup(ctx, "rev-list", "-1", "--full-history", "--no-merges", string(head), "--", literal(file)[0])
	switch {
	case err != nil:
		return "", err
	case removal != "":
		return r.Resolve(ctx, removal+"^")
	case anchoredAt.wellFormed():
		return r.Resolve(ctx, string(anchoredAt))
	}
	return "", nil
}

// likeliest keeps up to 200 paths with file's name or extension: first those of
// the same name, and of them those that end most like it, then those in the same folder.
func likeliest(file string, paths []string) []string {
	const most = 200
	stem := func(p string) string { return strings.TrimSuffix(path.Base(p), path.Ext(p)) }
	var named, beside, others []string
	name, folder, ext := stem(file), path.Dir(file)+"/", path.Ext(file)
	for _, p := range paths {
		switch {
		case stem(p) == name:
			named = append(named, p)
		case path.Ext(p) != ext:
		case strings.LastIndexByte(p, '/') == len(folder)-1 && strings.HasPrefix(p, folder), folder == "./" && p == path.Base(p):
			beside = append(beside, p)
		case len(others) < most:
			others = append(others, p)
		}
	}
	unshared := func(p string) int {
		from, _ := SplitMove(file, p)
		return len(from)
	}
	slices.SortStableFunc(named, func(a, b string) int { return unshared(a) - unshared(b) })
	paths = slices.Concat(named, beside, others)
	return paths[:min(len(paths), most)]
}

// SplitMove drops the names that two paths end with: src/a/b.go and lib/a/b.go give src and lib.
func SplitMove(from, to string) (string, string) {
	for path.Base(from) == path.Base(to) && path.Dir(from) != "." && to != "." {
		from, to = path.Dir(from), path.Dir(to)
	}
	return from, to
}
