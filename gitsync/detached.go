package gitsync

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// CommitOnto makes a commit on top of parent that changes only files, where nil
// deletes a path. It touches no work tree, index or branch, so no commit hook
// runs; the user's identity and signing apply. If nothing changes, it returns parent.
func (r Repo) CommitOnto(ctx context.Context, parent Hash, files map[string][]byte, message string) (Hash, error) {
	dir, err := os.MkdirTemp("", "open-memex-index-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	entries, err := r.indexEntries(ctx, dir, files, len(parent))
	// apart runs git with an index of its own, until a step fails.
	apart := func(stdin []byte, args ...string) string {
		if err != nil {
			return ""
		}
		plain := []string{"-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false"}
		var out []byte
		out, err = r.run(ctx, command{
			args: append(plain, args...), stdin: stdin, attended: true,
			env: []string{"GIT_INDEX_FILE=" + filepath.Join(dir, "index")},
		})
		return strings.TrimSpace(string(out))
	}
	apart(nil, "read-tree", string(parent))
	apart(entries, "update-index", "-z", "--index-info")
	tree := apart(nil, "write-tree", "--missing-ok") // a partial clone would fetch every blob
	if tree == apart(nil, "rev-parse", string(parent)+"^{tree}") {
		return parent, err
	}
	args := []string{"commit-tree", "-p", string(parent), tree}
	if apart(nil, "config", "--type=bool", "--default=false", "commit.gpgSign") == "true" {
		args = append(args, "-S")
	}
	commit := apart([]byte(strings.TrimSpace(message)+"\n"), args...)
	return Hash(commit), err
}

// indexEntries stores files as blobs, by way of dir, and returns the input for `update-index --index-info`.
func (r Repo) indexEntries(ctx context.Context, dir string, files map[string][]byte, hashDigits int) ([]byte, error) {
	paths := slices.Sorted(maps.Keys(files))
	var temporary, entries []byte
	for i, path := range paths {
		name := filepath.Join(dir, strconv.Itoa(i))
		if err := os.WriteFile(name, files[path], 0o600); err != nil {
			return nil, err
		}
		temporary = fmt.Appendln(temporary, name)
	}
	out, err := r.run(ctx, command{args: []string{"hash-object", "-w", "--no-filters", "--stdin-paths"}, stdin: temporary})
	for i, blob := range strings.Fields(string(out)) {
		if files[paths[i]] == nil {
			entries = fmt.Appendf(entries, "0 %s\t%s\x00", strings.Repeat("0", hashDigits), paths[i])
		} else {
			entries = fmt.Appendf(entries, "100644 %s\t%s\x00", blob, paths[i])
		}
	}
	return entries, err
}
