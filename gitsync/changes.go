package gitsync

import (
	"context"
	"strings"
)

// FileChange is one file of a diff.
type FileChange struct {
	// OldPath differs from Path only where git saw a rename.
	OldPath, Path string
	// Old is empty for an added file, and New for a deleted or uncommitted one.
	Old, New Hash
}

// ChangedSince returns the tracked files in which the work tree may differ
// from a commit. A file that was only touched can be among them.
func (r Repo) ChangedSince(ctx context.Context, commit Hash) ([]FileChange, error) {
	return r.changes(ctx, "diff-index", "--no-renames", string(commit), "--")
}

// RenamedSince is ChangedSince with a renamed file as one change.
func (r Repo) RenamedSince(ctx context.Context, commit Hash) ([]FileChange, error) {
	return r.changes(ctx, "diff-index", "--find-renames", string(commit), "--")
}

// Removals returns each time that a file of dir was deleted, or looked renamed
// to git, in the history of a commit.
func (r Repo) Removals(ctx context.Context, commit Hash, dir string) ([]FileChange, error) {
	return r.logged(ctx, dir, "-m", "--find-renames", "--diff-filter=DR", string(commit))
}

// Writes returns what each commit that head has and base lacks did to the files
// of dir, newest first. What a merge made of that is left out.
func (r Repo) Writes(ctx context.Context, base, head Hash, dir string) ([]FileChange, error) {
	return r.logged(ctx, dir, "--no-merges", "--no-renames", "--topo-order", string(base+".."+head))
}

func (r Repo) logged(ctx context.Context, dir string, args ...string) ([]FileChange, error) {
	args = append(args, "--full-history", "--root", "--format=", "--no-show-signature", "--no-follow", "--no-color", "--", literal(dir)[0])
	return r.changes(ctx, "log", args...)
}

// changes runs one of git's diff commands.
func (r Repo) changes(ctx context.Context, verb string, args ...string) ([]FileChange, error) {
	out, err := r.git(ctx, append([]string{verb, "--raw", "-z", "--no-abbrev"}, args...)...)
	return parseRawDiff(out), err
}

// parseRawDiff reads records of ":mode mode hash hash status", each followed by
// a path, or by two for a rename.
func parseRawDiff(out []byte) []FileChange {
	var changes []FileChange
	for rest := records(out); len(rest) > 1; {
		fields, paths := strings.Fields(rest[0]), 1
		if len(fields) != 5 {
			break
		}
		if fields[4][0] == 'R' && len(rest) > 2 {
			paths = 2
		}
		changes = append(changes, FileChange{OldPath: rest[1], Path: rest[paths], Old: blobOf(fields[2]), New: blobOf(fields[3])})
		rest = rest[paths+1:]
	}
	return changes
}

// blobOf is empty for the zeros by which a diff says that there is no blob.
func blobOf(hash string) Hash {
	if strings.Trim(hash, "0") == "" {
		return ""
	}
	return Hash(hash)
}

// Between returns the files that differ between two commits.
func (r Repo) Between(ctx context.Context, from, to Hash) ([]FileChange, error) {
	return r.changes(ctx, "diff-tree", "-r", "--no-renames", string(from), string(to), "--")
}
