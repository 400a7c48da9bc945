package gitsync

import (
	"context"
	"regexp"
	"strconv"
	"strings"
)

// RemoteBranch returns where a local branch is known to others: where it is
// pushed to or, if it is not there, the topic branch of another name that it follows.
func (r Repo) RemoteBranch(ctx context.Context, branch string) (Remote, string, error) {
	remote, err := r.PushRemote(ctx, branch)
	if err != nil {
		return Remote{}, "", err
	}
	followed, err := r.PullSource(ctx, branch)
	if err != nil || followed.Name == branch || strings.HasPrefix(followed.Name, "refs/") {
		return remote, branch, nil //nolint:nilerr // it follows nothing
	}
	pushed, _ := r.Resolve(ctx, "refs/remotes/"+remote.Name+"/"+branch)
	trunk, _ := r.defaultOf(ctx, followed.Remote)
	local, err := r.Config(ctx, "branch."+branch+".remote")
	if pushed != "" || followed.Name == trunk.Name || local == "." {
		return remote, branch, err
	}
	return r.remoteNamed(ctx, followed.Remote), followed.Name, err
}

// PullNumber returns the number of the pull request that head was checked out
// from by a ref such as refs/pull/7/head, or 0.
func (r Repo) PullNumber(ctx context.Context, head Head) int {
	followed, _ := r.Config(ctx, "branch."+head.Branch+".merge")
	traces := []string{followed}
	if followed == "" {
		refs, _ := r.lookup(ctx, "for-each-ref", "--format=%(refname)", "--points-at=HEAD", "refs/remotes", "refs/pull")
		traces = append(traces, refs)
		for line := range strings.Lines(r.state("FETCH_HEAD")) {
			if head.Commit != "" && strings.HasPrefix(line, string(head.Commit)) {
				traces = append(traces, line)
			}
		}
	}
	ref := regexp.MustCompile(`(?m)refs/(?:remotes/(?:[^/]+/)?)?(?:pull|pr|merge-requests)/(\d+)(?:/head|/merge|$)`)
	match := ref.FindStringSubmatch(strings.Join(traces, "\n"))
	if match == nil {
		return 0
	}
	number, _ := strconv.Atoi(match[1])
	return number
}

// Landings returns commit, and then the later commits on tip's first-parent line
// that hold it, oldest first. One of them ended the merge that brought it there.
func (r Repo) Landings(ctx context.Context, commit, tip Hash) ([]Hash, error) {
	span := string(commit + ".." + tip)
	descendants, err := r.lookup(ctx, "rev-list", "--ancestry-path", span, "--")
	if err != nil {
		return nil, err
	}
	holds := map[string]bool{}
	for hash := range strings.FieldsSeq(descendants) {
		holds[hash] = true
	}
	line, err := r.lookup(ctx, "rev-list", "--first-parent", "--reverse", span, "--")
	landings := []Hash{commit}
	for hash := range strings.FieldsSeq(line) {
		if holds[hash] {
			landings = append(landings, Hash(hash))
		}
	}
	return landings, err
}
