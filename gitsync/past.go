package gitsync

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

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
	asked := make([]string, len(commits))
	for i, commit := range commits {
		asked[i] = string(commit) + "^{commit}"
	}
	objects, err := r.Objects(ctx, asked)
	if err != nil {
		return nil, err
	}
	names := []byte(string(head) + "\n")
	for _, o := range objects {
		if o.Hash != "" {
			names = fmt.Appendln(names, o.Hash)
		}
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

// Revisions returns what each of head's first parents since a time did to the
// given files or folders, newest first.
func (r Repo) Revisions(ctx context.Context, head Hash, since time.Time, paths ...string) ([]Version, error) {
	specs := "--\n" + strings.Join(literal(paths...), "\n") + "\n"
	out, err := r.run(ctx, command{stdin: []byte(specs), args: []string{
		"log", "--first-parent", "-m", "--root", "--raw", "-z", "--no-renames", "--no-abbrev", "--no-follow", "--no-color",
		"--no-show-signature", commitFormat, maxAge(since), string(head), "--stdin",
	}})
	return parseHistory(records(out)), err
}

// Subject returns the first line of a commit's message.
func (r Repo) Subject(ctx context.Context, commit Hash) (string, error) {
	out, err := r.lookup(ctx, "rev-list", "--max-count=1", "--format=%s", string(commit), "--")
	_, subject, _ := strings.Cut(out, "\n")
	return subject, err
}
