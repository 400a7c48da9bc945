package forge

import (
	"context"
	"net/url"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/review"
)

// Command returns the shell command of the forge's own tool that opens a pull
// request. Without a title, the tool asks for one or takes the commits'.
func (h Host) Command(p review.Proposal) string {
	words, base, body := []string{"gh", "pr", "create"}, "--base", "--body"
	switch h.Kind {
	case settings.GitLab:
		words, base, body = []string{"glab", "mr", "create"}, "--target-branch", "--description"
	case settings.Gitea:
		words, body = []string{"tea", "pulls", "create"}, "--description"
	}
	if p.Base != "" {
		words = append(words, base, p.Base)
	}
	if p.Title != "" {
		words = append(words, "--title", p.Title, body, p.Body)
	}
	return shellquote.Join(words...)
}

// Page returns the address at which a person opens a pull request, or "" if that is not known.
func (h Host) Page(ctx context.Context, p review.Proposal) string {
	source, branch, err := h.source(ctx, p.Branch)
	if err != nil || h.Kind == "" || h.Server == "" {
		return ""
	}
	if h.Kind == settings.GitLab {
		query := url.Values{"merge_request[source_branch]": {branch}, "merge_request[target_branch]": {p.Base}}
		return parse(h.Server).JoinPath(source, "-/merge_requests/new").String() + "?" + query.Encode()
	}
	if owner, _, _ := strings.Cut(source, "/"); source != h.Project {
		branch = owner + ":" + branch
	}
	return parse(h.Server).JoinPath(h.Project, "compare", p.Base+"..."+branch).String()
}
