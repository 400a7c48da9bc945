package fakegithub

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// mostFiles is where GitHub stops listing the files of a pull request.
const mostFiles = 3000

func user(login string) any {
	if login == "" || login == "ghost" {
		return nil
	}
	return object{"login": login}
}

func nullable(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func stamp(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.UTC().Format(time.RFC3339)
}

func repository(owner string) object {
	return object{"name": Name, "full_name": owner + "/" + Name, "owner": user(owner), "default_branch": "main", "fork": owner != Owner}
}

func (h *Hub) getRepository(r *http.Request) (any, error) {
	owner := r.PathValue("owner")
	if _, err := os.Stat(h.Remote(owner)); err != nil {
		return nil, notFound()
	}
	answer := repository(owner)
	if owner != Owner {
		answer["parent"] = repository(Owner)
	}
	return answer, nil
}

// listed is a pull request as lists give it: without merged, merged_by and changed_files.
func (p *pull) listed() object {
	state, mergedAt := "closed", p.closed
	if p.closed.IsZero() {
		state = "open"
	}
	if p.mergedBy == "" {
		mergedAt = time.Time{}
	}
	return object{
		"number": p.number, "state": state, "title": p.title, "body": nullable(p.body), "user": user(p.owner),
		"html_url":   fmt.Sprintf("https://github.example/%s/%s/pull/%d", Owner, Name, p.number),
		"created_at": stamp(p.created), "closed_at": stamp(p.closed), "merged_at": stamp(mergedAt),
		"head": object{"label": p.owner + ":" + p.branch, "ref": p.branch, "sha": p.head, "user": user(p.owner), "repo": repository(p.owner)},
		"base": object{"label": Owner + ":" + p.base, "ref": p.base, "sha": p.baseCommit, "user": user(Owner), "repo": repository(Owner)},
	}
}

// pullsOf returns the pull requests of the repository that r names; forks have none.
func (h *Hub) pullsOf(r *http.Request) []*pull {
	if r.PathValue("owner") != Owner {
		return nil
	}
	return h.pulls
}

func (h *Hub) listPulls(r *http.Request) (any, error) {
	state, head := r.FormValue("state"), r.FormValue("head")
	var list []object
	for _, p := range slices.Backward(h.pullsOf(r)) {
		// A head without an owner is ignored, and only open ones are listed unless asked.
		if (!strings.Contains(head, ":") || head == p.owner+":"+p.branch) && (state == "all" || (state == "closed") != p.closed.IsZero()) {
			if err := h.follow(p); err != nil {
				return nil, err
			}
			list = append(list, p.listed())
		}
	}
	return list, nil
}

func (h *Hub) withPull(e func(*pull) (any, error)) endpoint {
	return func(r *http.Request) (any, error) {
		number, _ := strconv.Atoi(r.PathValue("number"))
		if number < 1 || number > len(h.pullsOf(r)) {
			return nil, notFound()
		}
		return e(h.pulls[number-1])
	}
}

func (h *Hub) getPull(p *pull) (any, error) {
	if err := h.follow(p); err != nil {
		return nil, err
	}
	files, err := h.files(p)
	answer := p.listed()
	answer["merged"], answer["merged_by"], answer["changed_files"] = p.mergedBy != "", user(p.mergedBy), len(files)
	return answer, err
}

func (h *Hub) listFiles(p *pull) (any, error) {
	files, err := h.files(p)
	return files[:min(len(files), mostFiles)], err
}

func (h *Hub) files(p *pull) ([]object, error) {
	g := h.git(h.Remote(Owner))
	var files []object
	for line := range strings.Lines(g.run("diff", "--raw", "--no-abbrev", "--find-renames", p.baseCommit+"..."+p.head)) {
		parts := strings.Split(strings.TrimSpace(line), "\t")
		info := strings.Fields(parts[0]) // modes, blobs and status
		file := object{"filename": parts[len(parts)-1], "sha": info[3], "status": "modified"}
		switch info[4][0] {
		case 'A':
			file["status"] = "added"
		case 'D':
			file["status"], file["sha"] = "removed", info[2]
		case 'R':
			file["status"], file["previous_filename"] = "renamed", parts[1]
		}
		files = append(files, file)
	}
	return files, g.err
}

func (h *Hub) listReviews(p *pull) (any, error) {
	var list []object
	for i, r := range p.reviews {
		item := object{
			"id": i + 1, "user": user(r.login), "state": r.state, "body": r.body,
			"commit_id": nullable(r.commit), "author_association": h.person(r.login).association,
		}
		if r.state != "PENDING" {
			item["submitted_at"] = stamp(r.at)
		}
		list = append(list, item)
	}
	return list, nil
}

func (h *Hub) listPullsOfCommit(r *http.Request) (any, error) {
	commit := r.PathValue("commit")
	if _, err := h.getCommit(r); err != nil {
		return nil, refusal{http.StatusUnprocessableEntity, "No commit found for SHA: " + commit}
	}
	var list []object
	if h.lag > 0 {
		h.lag--
		return list, nil
	}
	for _, p := range h.pullsOf(r) {
		if slices.Contains(p.landed, commit) {
			list = append(list, p.listed())
		}
	}
	return list, nil
}

func (h *Hub) getCommit(r *http.Request) (any, error) {
	g, commit := h.git(h.Remote(r.PathValue("owner"))), r.PathValue("commit")
	date := g.run("log", "--max-count=1", "--format=%cI", "--end-of-options", commit)
	if g.err != nil {
		return nil, notFound()
	}
	return object{"sha": commit, "committer": object{"date": date}}, nil
}

func (h *Hub) getContents(r *http.Request) (any, error) {
	ref := r.FormValue("ref")
	if ref == "" {
		ref = "main"
	}
	g := h.git(h.Remote(r.PathValue("owner")))
	data := g.output("cat-file", "blob", "--end-of-options", ref+":"+r.PathValue("path"))
	if g.err != nil {
		return nil, notFound()
	}
	var content strings.Builder
	for line := range slices.Chunk(data, 45) {
		content.WriteString(base64.StdEncoding.EncodeToString(line) + "\n")
	}
	return object{"type": "file", "path": r.PathValue("path"), "size": len(data), "encoding": "base64", "content": content.String()}, nil
}

func (h *Hub) getPermission(r *http.Request) (any, error) {
	login := r.PathValue("login")
	if strings.HasSuffix(login, "[bot]") {
		return nil, refusal{http.StatusNotFound, login + " is not a user"}
	}
	permission := h.person(login).permission
	return object{"permission": permission, "role_name": permission, "user": user(login)}, nil
}
