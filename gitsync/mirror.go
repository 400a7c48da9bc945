package gitsync

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/memex"
)

// Mirror is a clone without a checkout, through which files are read from and
// written to the default branch of a remote.
type Mirror struct {
	Repo
	// Tip is the remote's branch as last seen. Its Commit is empty while the remote is.
	Tip     Branch
	timeout time.Duration
}

// CloneMirror clones url into dir, which must not exist. The caller deletes
// dir. The time-out holds for each exchange with the remote.
func CloneMirror(ctx context.Context, url, dir string, timeout time.Duration) (*Mirror, error) {
	return clone(ctx, url, dir, timeout)
}

func clone(ctx context.Context, url, dir string, timeout time.Duration, options ...string) (*Mirror, error) {
	args := []string{"-c", "init.defaultBranch=main", "clone", "--quiet", "--no-checkout", "--no-local", "--no-tags", "--template=", "--origin=origin"}
	args = append(args, options...)
	args = append(args, "--config=gc.auto=0", "--config=maintenance.auto=false", "--", url, dir)
	if _, err := Open(filepath.Dir(dir)).run(ctx, command{args: args, timeout: timeout, attended: true}); err != nil {
		return nil, unreachable(err, url, timeout)
	}
	m := &Mirror{Repo: Open(dir), timeout: timeout}
	return m, m.findTip(ctx)
}

func (m *Mirror) findTip(ctx context.Context) (err error) {
	if m.Tip, err = m.defaultOf(ctx, "origin"); err != nil || m.Tip.Commit != "" {
		return err
	}
	// A clone of an empty remote is on the branch that the remote will default to.
	head, err := m.Head(ctx)
	if err != nil {
		return err
	}
	m.Tip = Branch{Remote: "origin", Name: head.Branch}
	m.Tip.Commit, err = m.Resolve(ctx, "refs/remotes/"+m.Tip.String())
	return err
}

// TopNames lists the files and folders at the top of the tip.
func (m *Mirror) TopNames(ctx context.Context) ([]string, error) {
	if m.Tip.Commit == "" {
		return nil, nil
	}
	out, err := m.git(ctx, "ls-tree", "-z", "--name-only", string(m.Tip.Commit))
	return records(out), err
}

// Holds reports whether commit is in the history of the tip.
func (m *Mirror) Holds(ctx context.Context, commit Hash) (bool, error) {
	if commit == "" || m.Tip.Commit == "" {
		return false, nil
	}
	if known, err := m.Resolve(ctx, string(commit)); err != nil || known == "" {
		return false, err
	}
	base, err := m.MergeBase(ctx, commit, m.Tip.Commit)
	return base == commit, err
}

// Publish commits files on the tip and pushes. A nil content deletes its path.
// If another writer was faster the error is ErrBehind, and Tip is that writer's.
func (m *Mirror) Publish(ctx context.Context, message string, files map[string][]byte) error {
	ref, before := "refs/heads/"+m.Tip.Name, m.Tip.Commit
	if _, err := m.run(ctx, command{args: []string{"fast-import", "--quiet", "--force"}, stdin: m.importStream(ctx, ref, message, files)}); err != nil {
		return err
	}
	_, pushErr := m.run(ctx, command{args: []string{"push", "--quiet", "origin", ref + ":" + ref}, timeout: m.timeout, attended: true})
	if pushErr == nil {
		var err error
		m.Tip.Commit, err = m.Resolve(ctx, ref)
		return err
	}
	if exitCode(pushErr) != 1 {
		return unreachable(pushErr, "the sync remote", m.timeout)
	}
	// Hosts word a lost race in many ways, but it always leaves the branch moved.
	if m.Fetch(ctx, "origin", m.timeout) == nil && m.findTip(ctx) == nil && m.Tip.Commit != before {
		return ErrBehind
	}
	return memex.Errorf(memex.CodeGit, "the sync remote rejected the push: %s", gitSaid(pushErr)).
		WithHint("nothing was changed; check that you may push to its branch %s", m.Tip.Name)
}

func (m *Mirror) importStream(ctx context.Context, ref, message string, files map[string][]byte) []byte {
	committer, err := m.lookup(ctx, "var", "GIT_COMMITTER_IDENT")
	if err != nil || committer == "" { // a new machine may have no identity yet
		committer = fmt.Sprintf("open-memex <open-memex@localhost> %d +0000", time.Now().Unix())
	}
	var b bytes.Buffer
	fmt.Fprintf(&b, "commit %s\ncommitter %s\ndata %d\n%s\n", ref, committer, len(message)+1, message)
	if m.Tip.Commit != "" {
		fmt.Fprintf(&b, "from %s\n", m.Tip.Commit)
	}
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if data := files[path]; data == nil {
			fmt.Fprintf(&b, "D \"%s\"\n", quote.Replace(path))
		} else {
			fmt.Fprintf(&b, "M 100644 inline \"%s\"\ndata %d\n%s\n", quote.Replace(path), len(data), data)
		}
	}
	return b.Bytes()
}

// CloneTip is CloneMirror for reading alone: it takes no history, and no file over a size.
func CloneTip(ctx context.Context, url, dir string, maxFileBytes int, timeout time.Duration) (*Mirror, error) {
	return clone(ctx, url, dir, timeout, "--depth=1", fmt.Sprint("--filter=blob:limit=", maxFileBytes))
}
