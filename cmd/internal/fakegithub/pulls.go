package fakegithub

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

type pull struct {
	number              int
	owner, branch, base string
	// head and baseCommit follow the branches until the pull request is closed.
	head, baseCommit string
	created, closed  time.Time
	mergedBy         string
	// landed are the commits that the merge put on the base branch.
	landed      []string
	reviews     []*review
	title, body string
	// versions are the heads that it has had, oldest first.
	versions []version
	comments []comment
}

type version struct {
	head string
	at   time.Time
}

type comment struct{ login, path, body string }

type review struct {
	login, state, body, commit string
	at                         time.Time
}

// Open opens a pull request from "branch" or "owner:branch", and returns its number.
func (h *Hub) Open(head, base string) (int, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	p, err := h.open(head, base)
	return p.number, err
}

func (h *Hub) open(head, base string) (*pull, error) {
	p := &pull{number: len(h.pulls) + 1, owner: Owner, branch: head, base: base, created: time.Now()}
	if owner, branch, forked := strings.Cut(head, ":"); forked {
		p.owner, p.branch = owner, branch
	}
	h.pulls = append(h.pulls, p)
	return p, h.follow(p)
}

// follow catches up with pushes. Like GitHub, it keeps the head in the base repository.
func (h *Hub) follow(p *pull) error {
	if !p.closed.IsZero() {
		return nil
	}
	g, ref := h.git(h.Remote(Owner)), fmt.Sprintf("refs/pull/%d/head", p.number)
	if head := h.git(h.Remote(p.owner)).run("rev-parse", "refs/heads/"+p.branch); head != p.head {
		g.run("fetch", "--quiet", h.Remote(p.owner), "+refs/heads/"+p.branch+":"+ref)
		p.head = head
		p.versions = append(p.versions, version{head, time.Now()})
	}
	p.baseCommit = g.run("rev-parse", "refs/heads/"+p.base)
	return g.err
}

func (h *Hub) change(number int, change func(*pull) error) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if number < 1 || number > len(h.pulls) {
		return fmt.Errorf("there is no pull request %d", number)
	}
	p := h.pulls[number-1]
	if err := h.follow(p); err != nil {
		return err
	}
	return change(p)
}

// Review adds a review of the present head: APPROVED, CHANGES_REQUESTED,
// COMMENTED or PENDING. The login "ghost" is a deleted account.
func (h *Hub) Review(number int, login, state, body string) error {
	return h.change(number, func(p *pull) error {
		p.reviews = append(p.reviews, &review{login: login, state: state, body: body, commit: p.head, at: time.Now()})
		return nil
	})
}

// Dismiss rewrites login's last review in place.
func (h *Hub) Dismiss(number int, login string) error {
	return h.changeReview(number, login, func(_ *pull, r *review) { r.state = "DISMISSED" })
}

// Repoint does to login's last review what a force-push can: it names the new
// head, which was made after it.
func (h *Hub) Repoint(number int, login string) error {
	return h.changeReview(number, login, func(p *pull, r *review) { r.commit, r.at = p.head, r.at.Add(-time.Hour) })
}

// Orphan leaves login's last review without a commit, as garbage collection can.
func (h *Hub) Orphan(number int, login string) error {
	return h.changeReview(number, login, func(_ *pull, r *review) { r.commit = "" })
}

func (h *Hub) changeReview(number int, login string, change func(*pull, *review)) error {
	return h.change(number, func(p *pull) error {
		for i := len(p.reviews) - 1; i >= 0; i-- {
			if p.reviews[i].login == login {
				change(p, p.reviews[i])
				return nil
			}
		}
		return fmt.Errorf("%s has not reviewed #%d", login, number)
	})
}

// Abandon closes a pull request without a merge.
func (h *Hub) Abandon(number int) error {
	return h.change(number, func(p *pull) error {
		p.closed = time.Now()
		return nil
	})
}

// Merge has login merge a pull request by "merge", "squash" or "rebase", and
// deletes its branch. As on GitHub, no merge driver runs.
func (h *Hub) Merge(number int, method, login string) error {
	return h.change(number, func(p *pull) error {
		work := filepath.Join(h.dir, "merging")
		if err := os.RemoveAll(work); err != nil {
			return err
		}
		g := h.git(h.dir)
		g.run("clone", "--quiet", "--shared", "--branch", p.base, h.Remote(Owner), work)
		g.dir = work
		switch message := fmt.Sprintf("Merge pull request #%d", number); method {
		case "merge":
			g.run("merge", "--quiet", "--no-ff", "-m", message, p.head)
		case "squash":
			g.run("merge", "--quiet", "--squash", p.head)
			g.run("commit", "--quiet", "-m", message)
		case "rebase":
			g.run("-c", "user.name=GitHub", "rebase", "--quiet", "--force-rebase", p.baseCommit, p.head)
		default:
			return fmt.Errorf("there is no merge method %q", method)
		}
		p.landed = strings.Fields(g.run("rev-list", p.baseCommit+"..HEAD"))
		g.run("push", "--quiet", "origin", "HEAD:refs/heads/"+p.base)
		if p.branch != "main" {
			g.dir = h.Remote(p.owner)
			g.run("update-ref", "-d", "refs/heads/"+p.branch)
		}
		p.closed, p.mergedBy = time.Now(), login
		return g.err
	})
}
