package gitsync

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5"

	"github.com/open-memex/open-memex/memex"
)

// Remote is another repository that this clone knows by name.
type Remote struct {
	Name string
	// URL is as configured, before any insteadOf rule.
	URL string
}

// Remotes lists the remotes, the team's first: upstream, as a fork calls it,
// then origin, then the rest by name.
func (r Repo) Remotes(ctx context.Context) ([]Remote, error) {
	remotes, err := read(r, func(repo *git.Repository) (remotes []Remote, err error) {
		config, err := repo.Config()
		if err != nil || config.Raw.HasSection("include") || config.Raw.HasSection("includeIf") {
			return nil, errAskGit
		}
		for _, section := range config.Raw.Section("remote").Subsections {
			for _, url := range section.OptionAll("url") {
				remotes = append(remotes, Remote{Name: section.Name, URL: url})
			}
		}
		return remotes, nil
	}, func() (remotes []Remote, err error) {
		out, err := r.lookup(ctx, "config", "-z", "--get-regexp", `^remote\..*\.url$`)
		for _, record := range records([]byte(out)) {
			key, url, _ := strings.Cut(record, "\n")
			remotes = append(remotes, Remote{Name: strings.TrimSuffix(strings.TrimPrefix(key, "remote."), ".url"), URL: url})
		}
		return remotes, err
	})
	rank := func(r Remote) int { return slices.Index([]string{"origin", "upstream"}, r.Name) }
	slices.SortStableFunc(remotes, func(a, b Remote) int { return cmp.Or(rank(b)-rank(a), cmp.Compare(a.Name, b.Name)) })
	// Of several URLs git fetches from the first.
	return slices.CompactFunc(remotes, func(a, b Remote) bool { return a.Name == b.Name }), err
}

// Branch is a branch here or, as last fetched, on a remote.
type Branch struct {
	// Remote is empty for a local branch.
	Remote string
	Name   string
	Commit Hash
}

// String is the name that git takes for b, such as origin/main.
func (b Branch) String() string {
	name := strings.TrimPrefix(b.Remote+"/"+b.Name, "/")
	if strings.Contains(b.Remote, "://") {
		return masked(name)
	}
	return name
}

// DefaultBranch returns the default branch of the first remote that has been
// fetched. With none it returns the local main or master, or else the zero Branch.
func (r Repo) DefaultBranch(ctx context.Context) (Branch, error) {
	remotes, err := r.Remotes(ctx)
	if err != nil {
		return Branch{}, err
	}
	for _, remote := range append(remotes, Remote{}) {
		if branch, err := r.defaultOf(ctx, remote.Name); err != nil || branch.Commit != "" {
			return branch, err
		}
	}
	return Branch{}, nil
}

func (r Repo) defaultOf(ctx context.Context, remote string) (Branch, error) {
	// Only `git clone` and `git remote set-head` record the remote's HEAD.
	prefix, names := "refs/heads/", []string{"main", "master"}
	if remote != "" {
		prefix = "refs/remotes/" + remote + "/"
		head, err := r.symbolic(ctx, prefix+"HEAD")
		if err != nil {
			return Branch{}, err
		}
		if name, ok := strings.CutPrefix(head, prefix); ok {
			names = slices.Insert(names, 0, name)
		}
	}
	for _, name := range names {
		if commit, err := r.Resolve(ctx, prefix+name); err != nil || commit != "" {
			return Branch{Remote: remote, Name: name, Commit: commit}, err
		}
	}
	return Branch{}, nil
}

// PushRemote is the remote of PushTarget, for a caller that pushes nothing: the
// first one if the branch names none, and the zero Remote if there is none.
func (r Repo) PushRemote(ctx context.Context, branch string) (Remote, error) {
	remotes, err := r.Remotes(ctx)
	if err != nil || len(remotes) == 0 {
		return Remote{}, err
	}
	target, err := r.PushTarget(ctx, branch)
	if err != nil && !memex.HasCode(err, memex.CodeState) {
		return Remote{}, err
	}
	return r.remoteNamed(ctx, cmp.Or(target.Remote, remotes[0].Name)), nil
}

// remoteNamed takes a name that no remote has for an address.
func (r Repo) remoteNamed(ctx context.Context, name string) Remote {
	remotes, _ := r.Remotes(ctx) // the caller has read them before
	if i := slices.IndexFunc(remotes, func(remote Remote) bool { return remote.Name == name }); i >= 0 {
		return remotes[i]
	}
	return Remote{Name: name, URL: name}
}
