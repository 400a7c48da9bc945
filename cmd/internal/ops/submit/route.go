package submit

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/open-memex/open-memex/cmd/internal/forge"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// route is how a commit reaches the team.
type route struct {
	branch string
	// remote is empty if the repository has none.
	remote string
	// base is the pull request's target; its Commit is empty if this clone does not know it.
	base gitsync.Branch
	// direct is set when the commit is on the target itself, so that there is no pull request.
	direct bool
	// others counts the earlier commits that the pull request would carry.
	others int
}

func findRoute(ctx context.Context, repo gitsync.Repo, head gitsync.Head, branch, base string) (route, error) {
	remote, err := repo.PushRemote(ctx, branch)
	if err != nil {
		return route{}, err
	}
	trunk, err := repo.DefaultBranch(ctx)
	if err != nil {
		return route{}, err
	}
	r := route{branch: branch, remote: remote.Name, base: trunk}
	if base != "" {
		if r.base, err = findBranch(ctx, repo, trunk.Remote, base); err != nil {
			return route{}, err
		}
	}
	// Before the first commit there is no default branch, and this one becomes it.
	r.direct = branch == r.base.Name || head.Commit == "" && r.base.Name == ""
	if head.Commit != "" && r.base.Commit != "" {
		r.others, err = repo.Ahead(ctx, r.base.Commit, head.Commit)
	}
	return r, err
}

// findBranch prefers the remote's branch, which is what a pull request is compared with.
func findBranch(ctx context.Context, repo gitsync.Repo, remote, name string) (gitsync.Branch, error) {
	name = strings.TrimPrefix(name, remote+"/")
	if remote != "" {
		if commit, err := repo.Resolve(ctx, "refs/remotes/"+remote+"/"+name); err != nil || commit != "" {
			return gitsync.Branch{Remote: remote, Name: name, Commit: commit}, err
		}
	}
	commit, err := repo.Resolve(ctx, "refs/heads/"+name)
	return gitsync.Branch{Name: name, Commit: commit}, err
}

func (r route) cautions(newBranch bool) []memex.Problem {
	switch {
	case r.direct && r.remote != "":
		return caution("`open-memex submit --pr` opens one, and `--branch NAME` commits on a new branch",
			"this commits straight on %s, so no pull request will review it", r.branch)
	case r.direct:
	case r.base.Name != "" && r.base.Commit == "":
		return caution("check its name, or run `git fetch`", "this clone knows no branch %s", r.base.Name)
	case r.others > 0 && newBranch: // on the current branch, travelling with the code is the point
		return caution("`open-memex submit --pr` starts from "+r.base.Name,
			"a pull request from %s would also carry %s that %s lacks", r.branch, textutil.Plural(r.others, "other commit", "other commits"), r.base)
	}
	return nil
}

func caution(hint, format string, args ...any) []memex.Problem {
	return []memex.Problem{{Severity: memex.SeverityWarning, Message: fmt.Sprintf(format, args...), Hint: hint}}
}

func (r route) commands(ctx context.Context, ws *store.Workspace, title, body string) []string {
	switch {
	case r.direct && r.remote == "":
		return []string{}
	case r.direct:
		return []string{shellquote.Join("git", "push", r.remote, r.branch)}
	}
	proposal := review.Proposal{Branch: r.branch, Base: r.base.Name}
	if r.others == 0 { // else the pull request is about more than these memories
		proposal.Title, proposal.Body = title, body
	}
	host, _ := forge.Locate(ctx, ws) // git has just worked
	return []string{shellquote.Join("git", "push", "-u", cmp.Or(r.remote, "origin"), r.branch), host.Command(proposal)}
}
