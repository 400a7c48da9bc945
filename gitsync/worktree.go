package gitsync

import (
	"context"
	"slices"
	"strings"
)

// Listing is the files of a work tree that git does not ignore.
type Listing struct {
	// Tracked may include files that were deleted since they were staged.
	Tracked, Untracked []string
	// Sparse are tracked, but left out of this checkout.
	Sparse []string
}

// List returns the work tree's files.
func (r Repo) List(ctx context.Context) (Listing, error) {
	return r.list(ctx, "--cached", "--others", "--exclude-standard")
}

// WorkFiles is List as one sorted list.
func (r Repo) WorkFiles(ctx context.Context) ([]string, error) {
	l, err := r.List(ctx)
	files := slices.Concat(l.Tracked, l.Untracked, l.Sparse)
	slices.Sort(files)
	return slices.Compact(files), err
}

// Tracked returns the files in git's index, without a look at the work tree.
func (r Repo) Tracked(ctx context.Context) ([]string, error) {
	l, err := r.list(ctx, "--cached")
	return l.Tracked, err
}

// Untracked returns the files that git neither tracks nor ignores.
func (r Repo) Untracked(ctx context.Context) ([]string, error) {
	l, err := r.list(ctx, "--others", "--exclude-standard")
	return l.Untracked, err
}

func (r Repo) list(ctx context.Context, args ...string) (l Listing, err error) {
	out, err := r.git(ctx, append([]string{"ls-files", "-z", "-t"}, args...)...)
	for _, record := range records(out) {
		switch tag, path, _ := strings.Cut(record, " "); tag {
		case "?":
			l.Untracked = append(l.Untracked, path)
		case "S":
			l.Sparse = append(l.Sparse, path)
		default:
			l.Tracked = append(l.Tracked, path)
		}
	}
	return l, err
}
