package fakegithub

import (
	"fmt"
	"hash/crc32"
	"net/http"
	"slices"
	"strings"
)

// GitLabEnv points open-memex at the same repository and pull requests, through GitLab's API as its docs describe it.
func (h *Hub) GitLabEnv() []string {
	return []string{"OPEN_MEMEX_FORGE=gitlab", "OPEN_MEMEX_FORGE_URL=" + h.server.URL, "GITLAB_TOKEN=" + Token}
}

const gitLabProject = 7

func (h *Hub) gitLabRoutes(mux *http.ServeMux) {
	one := "/merge_requests/{number}"
	for pattern, e := range map[string]endpoint{
		"GET ":                 func(*http.Request) (any, error) { return object{"id": gitLabProject, "default_branch": "main"}, nil },
		"GET /merge_requests":  h.listMergeRequests,
		"POST /merge_requests": h.createMergeRequest,
		"PUT " + one: func(r *http.Request) (any, error) {
			return h.withPull(func(p *pull) (any, error) { return p.mergeRequest(), p.edit(r) })(r)
		},
		"GET " + one:                  h.withPull(func(p *pull) (any, error) { return p.mergeRequest(), nil }),
		"GET " + one + "/diffs":       h.withPull(h.listDiffs),
		"GET " + one + "/approvals":   h.withPull(listApprovals),
		"GET " + one + "/reviewers":   h.withPull(listReviewers),
		"GET " + one + "/versions":    h.withPull(listVersions),
		"GET " + one + "/discussions": h.withPull(listDiscussions),
		"GET /members/all/{user}":     func(*http.Request) (any, error) { return object{"access_level": 30}, nil },

		"GET /repository/commits/{commit}/merge_requests": h.listMergeRequests,
		"GET /repository/files/{path}/raw": func(r *http.Request) (any, error) {
			g := h.git(h.Remote(Owner))
			if data := g.output("show", r.FormValue("ref")+":"+r.PathValue("path")); g.err == nil {
				return data, nil
			}
			return nil, notFound()
		},
	} {
		method, path, _ := strings.Cut(pattern, " ")
		mux.HandleFunc(method+" /api/v4/projects/{project}"+path, func(w http.ResponseWriter, r *http.Request) {
			r.SetPathValue("owner", Owner)
			h.serve(e)(w, r)
		})
	}
}

func gitLabUser(login string) object {
	return object{"id": crc32.ChecksumIEEE([]byte(login)) >> 8, "username": login}
}

func (p *pull) mergeRequest() object {
	mr := object{
		"iid": p.number, "state": "opened", "sha": p.head, "author": gitLabUser("author"), "description": p.body,
		"web_url":       fmt.Sprintf("https://gitlab.example/%s/%s/-/merge_requests/%d", Owner, Name, p.number),
		"target_branch": p.base, "source_project_id": gitLabProject, "user_notes_count": len(p.comments), "updated_at": p.created,
	}
	if n := len(p.reviews); n > 0 {
		mr["updated_at"] = p.reviews[n-1].at
	}
	switch {
	case p.mergedBy != "":
		mr["state"], mr["merged_at"], mr["merge_user"] = "merged", p.closed, gitLabUser(p.mergedBy)
	case !p.closed.IsZero():
		mr["state"] = "closed"
	}
	return mr
}

func (h *Hub) listMergeRequests(r *http.Request) (any, error) {
	branch, commit := r.FormValue("source_branch"), r.PathValue("commit")
	list := []object{}
	for _, p := range slices.Backward(h.pulls) {
		if err := h.follow(p); err != nil {
			return nil, err
		}
		if (branch == "" || p.branch == branch) && (commit == "" || slices.Contains(p.landed, commit)) {
			list = append(list, p.mergeRequest())
		}
	}
	return list, nil
}

func (h *Hub) createMergeRequest(r *http.Request) (any, error) {
	p, err := h.create(r)
	if err != nil {
		return nil, err
	}
	return p.mergeRequest(), nil
}

func (h *Hub) listDiffs(p *pull) (any, error) {
	files, err := h.files(p)
	for i, file := range files {
		files[i] = object{"new_path": file["filename"], "deleted_file": file["status"] == "removed"}
	}
	return files, err
}

// latest has each person's last review.
func (p *pull) latest() map[string]*review {
	latest := map[string]*review{}
	for _, r := range p.reviews {
		latest[r.login] = r
	}
	return latest
}

// listApprovals gives no commit, and an approval outlives later pushes, as on the free tier.
func listApprovals(p *pull) (any, error) {
	approvals := []object{}
	for login, r := range p.latest() {
		if r.state == "APPROVED" {
			approvals = append(approvals, object{"user": gitLabUser(login), "approved_at": r.at})
		}
	}
	return object{"approved_by": approvals}, nil
}

func listReviewers(p *pull) (any, error) {
	states := map[string]string{"APPROVED": "approved", "CHANGES_REQUESTED": "requested_changes"}
	list := []object{}
	for login, r := range p.latest() {
		list = append(list, object{"user": gitLabUser(login), "state": states[r.state], "created_at": r.at})
	}
	return list, nil
}

func listVersions(p *pull) (any, error) {
	list := []object{}
	for _, v := range slices.Backward(p.versions) {
		list = append(list, object{"head_commit_sha": v.head, "created_at": v.at})
	}
	return list, nil
}

func listDiscussions(p *pull) (any, error) {
	list := []object{}
	for i, c := range p.comments {
		note := object{"id": i + 1, "body": c.body, "author": gitLabUser(c.login), "created_at": p.created, "position": object{"new_path": c.path, "new_line": 1}}
		list = append(list, object{"notes": []object{note}})
	}
	return list, nil
}
