package gitsync

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
)

// offline keeps a partial clone from fetching what a read finds missing.
func offline() []string { return []string{"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL="} }

// Moment is a commit and a time.
type Moment struct {
	Commit Hash
	At     time.Time
}

// Mainline returns head and its first parents with their times, oldest first,
// back to the last one before since.
func (r Repo) Mainline(ctx context.Context, head Hash, since time.Time) ([]Moment, error) {
	args := []string{"rev-list", "--first-parent", "--timestamp", "--boundary", maxAge(since), string(head), "--"}
	out, err := r.git(ctx, args...)
	moments := parseMoments(out)
	if err == nil && len(moments) == 0 {
		out, err = r.git(ctx, "rev-list", "--timestamp", "--max-count=1", string(head), "--")
		moments = parseMoments(out)
	}
	slices.Reverse(moments)
	return moments, err
}

func maxAge(since time.Time) string { return fmt.Sprint("--max-age=", max(since.Unix(), 0)) }

func parseMoments(out []byte) (moments []Moment) {
	for line := range strings.Lines(string(out)) {
		stamp, commit, _ := strings.Cut(strings.TrimSpace(line), " ")
		seconds, _ := strconv.ParseInt(stamp, 10, 64)
		moments = append(moments, Moment{Hash(strings.TrimPrefix(commit, "-")), time.Unix(seconds, 0)})
	}
	return moments
}

// Checkouts returns when this work tree came to each commit, oldest first, as far as git's log of HEAD goes.
func (r Repo) Checkouts(ctx context.Context) ([]Moment, error) {
	out, err := r.git(ctx, "rev-list", "--walk-reflogs", "--date=unix", "--format=%gd %H", "HEAD", "--")
	var lines []byte
	for line := range bytes.Lines(out) {
		if rest, ok := bytes.CutPrefix(line, []byte("HEAD@{")); ok {
			lines = append(lines, bytes.Replace(rest, []byte("}"), nil, 1)...)
		}
	}
	moments := parseMoments(lines)
	slices.Reverse(moments)
	return moments, err
}

// Ancestors returns those of the commits, which may be abbreviated or missing, that head contains.
func (r Repo) Ancestors(ctx context.Context, head Hash, commits []Hash) (map[Hash]Moment, error) {
	commits = slices.DeleteFunc(slices.Clone(commits), func(c Hash) bool { return !c.wellFormed() })
	commits = slices.Compact(slices.Sorted(slices.Values(commits)))
	objects, err := r.Objects(ctx, mapped(commits, func(c Hash) string { return string(c) + "^{commit}" }))
	names := []byte(string(head) + "\n")
	for _, o := range objects {
		if o.Hash != "" {
			names = fmt.Appendln(names, o.Hash)
		}
	}
	if err != nil {
		return nil, err
	}
	times, err := r.run(ctx, command{args: []string{"rev-list", "--no-walk", "--timestamp", "--stdin"}, stdin: names})
	if err != nil {
		return nil, err
	}
	foreign, err := r.run(ctx, command{args: []string{"rev-list", "--stdin", "^" + string(head)}, stdin: names})
	ancestors := map[Hash]Moment{}
	for _, m := range parseMoments(times) {
		if !bytes.Contains(foreign, []byte(m.Commit)) {
			ancestors[m.Commit] = m
		}
	}
	found := map[Hash]Moment{}
	for i, o := range objects {
		if m, ok := ancestors[o.Hash]; ok {
			found[commits[i]] = m
		}
	}
	return found, err
}

// wellFormed keeps what a file gives as a commit from being read as anything else.
func (h Hash) wellFormed() bool { return h != "" && strings.Trim(string(h), "0123456789abcdef") == "" }

func mapped[T, U any](items []T, f func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

// Between returns the files that differ between two commits.
func (r Repo) Between(ctx context.Context, from, to Hash) ([]FileChange, error) {
	return r.changes(ctx, "diff-tree", "-r", "--no-renames", string(from), string(to), "--")
}

// Revisions returns what each of head's first parents since a time did to the
// given files or folders, newest first.
func (r Repo) Revisions(ctx context.Context, head Hash, since time.Time, paths ...string) ([]Version, error) {
	specs := "--\n" + strings.Join(literal(paths...), "\n") + "\n"
	out, err := r.run(ctx, command{stdin: []byte(specs), args: []string{
		"log", "--first-parent", "-m", "--root", "--raw", "-z", "--no-renames", "--no-abbrev", "--no-follow", "--no-color",
		"--no-show-signature", "--format=%H %ct %an", maxAge(since), string(head), "--stdin",
	}})
	return parseHistory(records(out)), err
}

// Subject returns the first line of a commit's message.
func (r Repo) Subject(ctx context.Context, commit Hash) (string, error) {
	out, err := r.lookup(ctx, "rev-list", "--max-count=1", "--format=%s", string(commit), "--")
	_, subject, _ := strings.Cut(out, "\n")
	return subject, err
}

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
