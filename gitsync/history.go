package gitsync

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Version is a file as one commit left it.
type Version struct {
	Path   string
	Commit Hash
	Author string
	// At is when the commit was made.
	At time.Time
	// Blob is empty if the commit deleted the file.
	Blob Hash
}

// History returns the versions of a file, or of all files in a directory, in the
// commits that lead to from. A commit comes before its ancestors. A limit above
// zero bounds the number of commits.
func (r Repo) History(ctx context.Context, from Hash, path string, limit int) ([]Version, error) {
	if from == "" {
		return nil, nil
	}
	// rev-list with diff-tree, since the user's settings change what `git log` prints.
	args := []string{"rev-list", "--topo-order", string(from)}
	if limit > 0 {
		args = append(args, "--max-count="+strconv.Itoa(limit))
	}
	commits, err := r.git(ctx, append(append(args, "--"), literal(path)...)...)
	if err != nil || len(commits) == 0 {
		return nil, err
	}
	args = []string{"diff-tree", "--stdin", "--root", "-r", "-c", "--raw", "-z", "--no-renames", "--no-abbrev", commitFormat, "--"}
	out, err := r.run(ctx, command{args: append(args, literal(path)...), stdin: commits})
	return parseHistory(records(out)), err
}

const commitFormat = "--format=%H %ct %an"

func parseCommit(line string) Version {
	hash, rest, _ := strings.Cut(line, " ")
	stamp, author, _ := strings.Cut(rest, " ")
	seconds, _ := strconv.ParseInt(stamp, 10, 64)
	return Version{Commit: Hash(hash), Author: author, At: time.Unix(seconds, 0)}
}

// parseHistory reads records in commitFormat, each followed by pairs of
// ":modes… blobs… status" and a path.
func parseHistory(records []string) []Version {
	var versions []Version
	var commit Version
	for i := 0; i < len(records); i++ {
		record := strings.TrimLeft(records[i], "\n")
		if !strings.HasPrefix(record, ":") {
			commit = parseCommit(record)
		} else if fields := strings.Fields(record); len(fields) >= 2 && i+1 < len(records) {
			i++
			v := commit
			v.Path, v.Blob = records[i], blobOf(fields[len(fields)-2])
			versions = append(versions, v)
		}
	}
	return versions
}

// CommitTime returns when a commit was made, or the zero time if this clone lacks it.
func (r Repo) CommitTime(ctx context.Context, commit Hash) (time.Time, error) {
	line, err := r.lookup(ctx, "rev-list", "--ignore-missing", "--max-count=1", "--timestamp", "--end-of-options", string(commit), "--")
	stamp, _, _ := strings.Cut(line, " ")
	if seconds, parseErr := strconv.ParseInt(stamp, 10, 64); parseErr == nil {
		return time.Unix(seconds, 0), err
	}
	return time.Time{}, err
}

// Ahead counts the commits that head has and base lacks.
func (r Repo) Ahead(ctx context.Context, base, head Hash) (int, error) {
	return r.count(ctx, string(base+".."+head))
}

func (r Repo) count(ctx context.Context, walk ...string) (int, error) {
	count, err := r.lookup(ctx, slices.Concat([]string{"rev-list", "--count"}, walk, []string{"--"})...)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(count)
}

// Shallow reports whether the clone lacks older history.
func (r Repo) Shallow(ctx context.Context) (bool, error) {
	answer, err := r.lookup(ctx, "rev-parse", "--is-shallow-repository")
	return answer == "true", err
}
