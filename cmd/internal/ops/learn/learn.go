// Package learn gathers what a repository's past can teach onto one page, from which an agent drafts memories.
package learn

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/evidence"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/typed"
)

// The sizes of a page. The usual one is about 6,000 tokens, which every client shows uncut.
const (
	usualBytes = 24000
	leastBytes = 500
)

// Request says which evidence is wanted.
type Request struct {
	Since    string `help:"only commits and comments from <DATE> on, such as 2025-01-31" default:"all"`
	MaxBytes int    `help:"keep the page within <N> bytes" default:"24000"`
	NoForge  bool   `help:"do not ask GitHub, GitLab or Gitea for review comments"`

	// Progress, if set, is told how many commits have been read.
	Progress func(done, total int)
}

var Op = ops.Op[Request, Result]{
	Run: Learn, Remote: true, Command: "learn",
	Summary: "Gather evidence for memories from the repository's history",
	About: "Prints reverts, follow-up fixes, review comments, files that change together, contributor docs and lint rules.\n" +
		"It saves nothing. Type /memex learn in your agent, which reads this page and drafts memories for your review.",
	Examples: []string{"open-memex learn", "open-memex learn --since 2025-01-01 --no-forge"},
}

// Result is the evidence that fits on the page, by kind and then best first.
type Result struct {
	Evidence []evidence.Item `json:"evidence"`
	// Omitted counts the items that were weaker, found no room, or are in a memory already.
	Omitted int `json:"omitted"`

	maxBytes int
}

// Learn only reads.
func Learn(ctx context.Context, ws *store.Workspace, req Request) (Result, error) {
	result := Result{maxBytes: cmp.Or(req.MaxBytes, usualBytes)}
	since, err := req.check(ws)
	if err != nil {
		return Result{}, err
	}
	page, err := emptyPage(ws, result.room())
	if err != nil {
		return Result{}, err
	}
	repo := gitsync.Open(ws.Project.Root)
	files, err := repo.WorkFiles(ctx)
	if err != nil {
		return Result{}, err
	}
	tree := evidence.Tree{Files: files, Read: func(file string) string { return readText(ws.Project.Root, file) }}
	items, err := fromHistory(ctx, ws, tree, since, req.Progress)
	if err != nil {
		return Result{}, err
	}
	if !req.NoForge {
		items = append(items, fromReviews(ctx, ws, tree, since)...)
	}
	items = slices.Concat(items, evidence.Docs(tree), evidence.LintRules(tree))
	result.Evidence = append([]evidence.Item{}, page.Select(items)...)
	result.Omitted = len(items) - len(result.Evidence)
	return result, ctx.Err()
}

func (req Request) check(ws *store.Workspace) (since time.Time, err error) {
	switch {
	case !ws.Project.InRepo:
		return since, memex.Errorf(memex.CodeGit, "%s is in no git repository, so it has no history to learn from", ws.Dir).
			WithHint("run it in a clone; `open-memex import` reads notes and rule files anywhere")
	case req.MaxBytes != 0 && req.MaxBytes < leastBytes:
		return since, memex.Errorf(memex.CodeInvalid, "a page of %d bytes has no room for evidence", req.MaxBytes).
			WithHint("give --max-bytes %d or more", leastBytes)
	case req.Since == "":
		return since, nil
	}
	if since, err = typed.Time(req.Since); err != nil {
		return since, memex.Errorf(memex.CodeInvalid, "--since %.40q is not a date", req.Since).WithHint("write it as 2025-01-31")
	}
	return since, nil
}

// emptyPage knows the secrets to mask, and the memories that need no evidence.
func emptyPage(ws *store.Workspace, room int) (evidence.Page, error) {
	redactor, err := ws.Redactor()
	if err != nil {
		return evidence.Page{}, err
	}
	page := evidence.Page{Bytes: room, Size: func(item evidence.Item) int { return len(entry(item)) }}
	page.Mask = func(text string) string {
		masked, _ := redactor.Mask(text)
		return masked
	}
	snapshot, err := ws.Snapshot(memex.Project)
	if err != nil {
		return evidence.Page{}, err
	}
	for e := range snapshot.Entries() {
		if !e.IsNote() {
			continue
		}
		// A retired one counts too: its lesson was weighed before.
		if f, err := ws.Read(e); err == nil {
			page.Known = append(page.Known, f.Content)
		}
	}
	return page, nil
}

// readText follows no link, since one that came with the clone may lead to the user's own files.
func readText(root, file string) string {
	const largest = 1 << 20
	path := filepath.Join(root, filepath.FromSlash(file))
	if target, err := filepath.EvalSymlinks(path); err != nil || target != path {
		return ""
	}
	data, _, err := memex.ReadRegular(path, largest)
	if err != nil {
		return ""
	}
	text, _ := typed.Text(data) // none if it is no text
	return string(text)
}
