package fakegithub

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// opening has GitHub's names and GitLab's for the parts of a new pull request.
type opening struct {
	Title, Body, Description, Head, Base string
	Source                               string `json:"source_branch"`
	Target                               string `json:"target_branch"`
}

func (h *Hub) create(r *http.Request) (*pull, error) {
	var o opening
	if err := json.NewDecoder(r.Body).Decode(&o); err != nil || o.Title == "" {
		return nil, refusal{http.StatusUnprocessableEntity, "Validation Failed"}
	}
	head := strings.TrimPrefix(cmp.Or(o.Head, o.Source), Owner+":")
	if slices.ContainsFunc(h.pulls, func(p *pull) bool { return p.branch == head && p.closed.IsZero() }) {
		return nil, refusal{http.StatusUnprocessableEntity, "A pull request already exists for " + head}
	}
	p, err := h.open(head, cmp.Or(o.Base, o.Target))
	p.title, p.body = o.Title, o.Body+o.Description
	return p, err
}

func (p *pull) edit(r *http.Request) error {
	var o opening
	err := json.NewDecoder(r.Body).Decode(&o)
	p.title, p.body = o.Title, o.Body+o.Description
	return err
}

func (h *Hub) createPull(r *http.Request) (any, error) {
	p, err := h.create(r)
	if err != nil {
		return nil, err
	}
	return p.listed(), nil
}

func (h *Hub) editPull(r *http.Request) (any, error) {
	return h.withPull(func(p *pull) (any, error) { return p.listed(), p.edit(r) })(r)
}

func (h *Hub) listComments(*http.Request) (any, error) {
	list := []object{}
	for _, p := range h.pulls {
		for _, c := range p.comments {
			list = append(list, object{
				"id": len(list) + 1, "path": c.path, "body": c.body, "user": user(c.login), "line": 1, "position": 1,
				"created_at": stamp(p.created), "html_url": fmt.Sprint(p.listed()["html_url"], "#discussion_r", len(list)+1),
				"pull_request_url": fmt.Sprintf("https://api.github.example/repos/%s/%s/pulls/%d", Owner, Name, p.number),
			})
		}
	}
	return list, nil
}

// Comment adds a remark on the first line of a file.
func (h *Hub) Comment(number int, login, path, body string) error {
	return h.change(number, func(p *pull) error {
		p.comments = append(p.comments, comment{login, path, body})
		return nil
	})
}

// Description returns the text of a pull request.
func (h *Hub) Description(number int) (body string, err error) {
	err = h.change(number, func(p *pull) error {
		body = p.body
		return nil
	})
	return body, err
}
