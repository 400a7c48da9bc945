package gitsync

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
)

// offline keeps a partial clone from fetching what a read finds missing.
func offline() []string { return []string{"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL="} }

// Object is what a name stands for. The Hash is empty if this clone lacks it.
type Object struct {
	Hash Hash
	Size int
}

// FileAt names a file at a commit for Objects and Contents. It is empty if git could misread it.
func FileAt(commit Hash, path string) string {
	if !commit.wellFormed() || strings.ContainsAny(path, "\r\n") {
		return ""
	}
	return string(commit) + ":" + path
}

// Objects looks up many names with one process, and never asks a remote.
func (r Repo) Objects(ctx context.Context, names []string) ([]Object, error) {
	objects, _, err := r.batch(ctx, "--batch-check", names)
	return objects, err
}

// Contents is Objects for the contents of files. Any other name gives nil, and so does a file of over 16 MiB.
func (r Repo) Contents(ctx context.Context, names []string) ([][]byte, error) {
	_, contents, err := r.batch(ctx, "--batch", names)
	return contents, err
}

func (r Repo) batch(ctx context.Context, mode string, names []string) ([]Object, [][]byte, error) {
	objects, contents := make([]Object, len(names)), make([][]byte, len(names))
	if len(names) == 0 {
		return objects, contents, nil
	}
	stdin := []byte(strings.Join(names, "\n") + "\n")
	c := command{args: []string{"cat-file", mode, "--buffer"}, stdin: stdin, env: offline(), timeout: localTimeout}
	err := r.stream(ctx, c, func(out *bufio.Reader) {
		for i := range names {
			header, _ := readUpTo(out, '\n') // git's own error tells of an early end
			var o Object
			var kind string
			if _, missing := fmt.Sscanf(header, "%s %s %d", &o.Hash, &kind, &o.Size); missing != nil || !o.Hash.wellFormed() {
				continue
			}
			objects[i] = o
			if mode == "--batch" {
				contents[i] = readContent(out, kind, o.Size)
			}
		}
	})
	return objects, contents, err
}

// maxContentBytes is far more than any file that a person writes.
const maxContentBytes = 16 << 20

// readContent takes an object and the line end after it.
func readContent(out *bufio.Reader, kind string, size int) []byte {
	if kind != "blob" || size > maxContentBytes {
		_, _ = out.Discard(size + 1)
		return nil
	}
	content := make([]byte, size+1)
	if _, err := io.ReadFull(out, content); err != nil {
		return nil
	}
	return content[:size:size]
}

// LocalBlobs is Blobs, for files of one folder at a commit, that never fetches.
// It gives nil for what a partial clone lacks, and for a file of over maxBytes.
func (r Repo) LocalBlobs(ctx context.Context, commit Hash, dir string, maxBytes int, hashes ...Hash) ([][]byte, error) {
	if len(hashes) == 0 {
		return nil, nil
	}
	args := []string{"rev-list", "--objects", "--no-object-names", "--missing=allow-any", fmt.Sprint("--filter=blob:limit=", maxBytes+1)}
	out, err := r.run(ctx, command{args: append(args, FileAt(commit, dir)), env: offline()})
	if err != nil {
		return nil, err
	}
	present := map[Hash]bool{}
	for hash := range strings.FieldsSeq(string(out)) {
		present[Hash(hash)] = true
	}
	names := make([]string, len(hashes))
	for i, hash := range hashes {
		if present[hash] {
			names[i] = string(hash)
		}
	}
	return r.Contents(ctx, names)
}

// BranchesWith returns the local and the fetched branches whose tip has a file.
func (r Repo) BranchesWith(ctx context.Context, file string) (branches []string, err error) {
	out, err := r.git(ctx, "for-each-ref", "--format=%(if)%(symref)%(then)%(else)%(refname:short)%(end)", "refs/heads", "refs/remotes")
	all := strings.Fields(string(out))
	names := make([]string, len(all))
	for i, branch := range all {
		names[i] = branch + ":" + file
	}
	objects, batchErr := r.Objects(ctx, names)
	for i, object := range objects {
		if object.Hash != "" {
			branches = append(branches, all[i])
		}
	}
	return branches, cmp.Or(err, batchErr)
}
