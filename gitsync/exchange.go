package gitsync

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/redact"
)

// ErrBehind is in the error of a push to a branch that has commits we lack.
var ErrBehind = errors.New("it has commits that are not here")

// PullSource returns the remote branch that a local one follows: its upstream,
// or else the branch of the same name on origin. Its Commit is not set.
func (r Repo) PullSource(ctx context.Context, branch string) (Branch, error) {
	remote, err := r.remoteOf(ctx, "branch."+branch+".remote")
	if err != nil {
		return Branch{}, err
	}
	merge, err := r.Config(ctx, "branch."+branch+".merge")
	return Branch{Remote: remote, Name: cmp.Or(strings.TrimPrefix(merge, "refs/heads/"), branch)}, err
}

// PushTarget returns where `git push` sends a local branch. Where git would refuse,
// it keeps its name, since a topic branch often has the default branch as its upstream.
// One that merely started from another remote's branch goes to origin, the fork.
func (r Repo) PushTarget(ctx context.Context, branch string) (Branch, error) {
	keys := []string{"branch." + branch + ".pushRemote", "remote.pushDefault"}
	tracked, err := r.Config(ctx, "branch."+branch+".merge")
	if err != nil {
		return Branch{}, err
	}
	name, isBranch := strings.CutPrefix(tracked, "refs/heads/")
	if isBranch && name != branch {
		mode, _ := r.Config(ctx, "push.default")
		from, _ := r.Config(ctx, "branch."+branch+".remote")
		isBranch = from != "." && (mode == "upstream" || mode == "tracking")
	}
	if isBranch {
		keys = append(keys, "branch."+branch+".remote")
	} else {
		name = branch
	}
	remote, err := r.remoteOf(ctx, keys...)
	return Branch{Remote: remote, Name: name}, err
}

// isURL reports whether a remote is given by its address, as `gh pr checkout` leaves that of a fork.
func isURL(remote string) bool { return strings.ContainsAny(remote, `:/\`) }

// remoteOf returns the first remote that one of the keys names, or else origin or the only one.
func (r Repo) remoteOf(ctx context.Context, keys ...string) (string, error) {
	remotes, err := r.Remotes(ctx)
	if err != nil {
		return "", err
	}
	known := func(name string) bool {
		return slices.ContainsFunc(remotes, func(r Remote) bool { return r.Name == name })
	}
	for _, key := range keys {
		if name, err := r.Config(ctx, key); err != nil || known(name) || isURL(name) {
			return name, err
		}
	}
	switch {
	case known("origin"):
		return "origin", nil
	case len(remotes) == 1:
		return remotes[0].Name, nil
	case len(remotes) == 0:
		return "", memex.Errorf(memex.CodeState, "this repository has no remote").WithHint("git remote add origin URL")
	}
	return "", memex.Errorf(memex.CodeState, "this branch names none of the %d remotes", len(remotes)).WithHint("git push --set-upstream REMOTE HEAD")
}

// Fetch updates what we know of a remote's branches.
func (r Repo) Fetch(ctx context.Context, remote string, timeout time.Duration) error {
	_, err := r.run(ctx, command{args: []string{"fetch", "--quiet", "--", remote}, timeout: timeout, attended: true})
	return unreachable(err, remote, timeout)
}

// FetchBranch fetches one branch or ref, and returns its commit, or "" if the remote lacks it.
// Of the refs here, only the one that tracks it changes.
func (r Repo) FetchBranch(ctx context.Context, b Branch, timeout time.Duration) (Hash, error) {
	ref := b.Name
	if !strings.HasPrefix(ref, "refs/") {
		ref = "refs/heads/" + ref
	}
	own := "refs/open-memex/" + rand.Text() // FETCH_HEAD will not do: an editor may fetch at any time
	args := []string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--", b.Remote, "+" + ref + ":" + own}
	_, err := r.run(ctx, command{args: args, timeout: timeout, attended: true})
	if exit, ok := errors.AsType[*exitError](err); ok && strings.Contains(exit.output, "couldn't find remote ref") {
		return "", nil
	}
	if err != nil {
		return "", unreachable(err, b.Remote, timeout)
	}
	defer func() { _, _ = r.git(context.WithoutCancel(ctx), "update-ref", "-d", own) }()
	return r.Resolve(ctx, own)
}

// FastForward moves the current branch and the work tree on to a later commit.
// Git refuses, and changes nothing, if that would overwrite uncommitted work.
func (r Repo) FastForward(ctx context.Context, commit Hash) error {
	_, err := r.git(ctx, "-c", "merge.autoStash=false", "merge", "--quiet", "--ff-only", "--no-squash", string(commit))
	if exitCode(err) > 0 {
		return memex.Explain(err).WithHint("nothing was changed; commit or stash the work that is in the way, then pull again")
	}
	return err
}

// Push sends the local branch named like to, and never forces. It returns the
// commit that the remote's branch had before, or "" if it is new there.
func (r Repo) Push(ctx context.Context, to Branch, timeout time.Duration) (Hash, error) {
	return r.PushFrom(ctx, "refs/heads/"+to.Name, to, timeout)
}

// PushFrom is Push for any commit, or a local branch by its full name.
func (r Repo) PushFrom(ctx context.Context, from string, to Branch, timeout time.Duration) (Hash, error) {
	ref, args := "refs/heads/"+to.Name, []string{"push", "--porcelain"}
	if branch, ok := strings.CutPrefix(from, "refs/heads/"); ok {
		if upstream, _ := r.Config(ctx, "branch."+branch+".merge"); upstream == "" {
			args = append(args, "--set-upstream")
		}
	}
	out, err := r.run(ctx, command{args: append(args, "--", to.Remote, from+":"+ref), timeout: timeout, attended: true})
	flag, summary := pushOutcome(string(out), ref)
	switch {
	case err == nil && flag == "*":
		return "", nil
	case err == nil && flag == "=":
		return r.Resolve(ctx, from)
	case err == nil:
		before, _, _ := strings.Cut(summary, "..")
		return r.Resolve(ctx, before)
	case strings.HasPrefix(summary, "[rejected]"):
		return "", memex.Errorf(memex.CodeGit, "the push to %s was rejected: %w", to, ErrBehind).
			WithHint("nothing was changed; run `open-memex pull`, or `git pull --rebase` if you have commits too, then push again")
	case flag == "!":
		return "", memex.Errorf(memex.CodeGit, "the push to %s was rejected %s: %s", to, strings.TrimPrefix(summary, "[remote rejected] "), gitSaid(err)).
			WithHint("nothing was changed; if the branch is protected, push another one and open a pull request")
	case exitCode(err) == 1: // git itself dies with 128
		return "", memex.Errorf(memex.CodeGit, "the push to %s failed: %s", to, gitSaid(err)).
			WithHint("nothing was changed; fix what git or its pre-push hook reports, then push again")
	}
	return "", unreachable(err, to.Remote, timeout)
}

// pushOutcome finds ref in the lines "flag, from:to, summary" of `git push --porcelain`.
func pushOutcome(out, ref string) (flag, summary string) {
	for line := range strings.Lines(out) {
		if fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t"); len(fields) == 3 && strings.HasSuffix(fields[1], ":"+ref) {
			return fields[0], fields[2]
		}
	}
	return "", ""
}

// unreachable words the failure of a command that talks to a remote.
func unreachable(err error, remote string, timeout time.Duration) error {
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return memex.Errorf(memex.CodeGit, "%s did not answer within %s", masked(remote), timeout).
			WithHint("check the network and the remote's URL, or allow more time with --timeout")
	case exitCode(err) > 0:
		return memex.Errorf(memex.CodeGit, "cannot reach %s: %s", masked(remote), gitSaid(err)).
			WithHint("nothing was changed; check the URL, the network and your git credentials")
	}
	return err
}

func gitSaid(err error) string {
	if exit, ok := errors.AsType[*exitError](err); ok {
		err = exit
	}
	return masked(err.Error())
}

// masked hides the password that a URL may hold.
func masked(text string) string {
	text, _ = (*redact.Redactor)(nil).Mask(text)
	return text
}

// RemoteDefault asks a remote for the name of its default branch.
func (r Repo) RemoteDefault(ctx context.Context, remote string, timeout time.Duration) (string, error) {
	out, err := r.run(ctx, command{args: []string{"ls-remote", "--symref", "--", remote, "HEAD"}, timeout: timeout})
	_, rest, _ := strings.Cut(string(out), "ref: refs/heads/")
	name, _, _ := strings.Cut(rest, "\t")
	return name, unreachable(err, remote, timeout)
}
