package pulls

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// traceMerges finds, on the default branch, the merged pull request behind each
// memory that is not yet published.
func (q *inquiry) traceMerges(ctx context.Context) error {
	snapshot, err := q.ws.Snapshot(memex.Project)
	if err != nil {
		return err
	}
	var unpublished []memex.File
	for e := range snapshot.Entries() {
		if source.Of(e.Location).Tracked && (e.State == memex.Proposed || e.State == memex.Approved) {
			if f, err := q.ws.Read(e); err == nil { // else it has just gone
				unpublished = append(unpublished, f)
			}
		}
	}
	if len(unpublished) == 0 {
		return nil
	}
	slices.SortFunc(unpublished, func(a, b memex.File) int { return cmp.Compare(a.ID, b.ID) })
	t, err := q.newTracer(ctx, unpublished)
	if err != nil {
		return err
	}
	for _, f := range unpublished {
		found, err := t.settle(ctx, f)
		if err != nil {
			return err
		}
		q.note(found)
		q.found = append(q.found, evidence{id: f.ID, at: f.Location, pr: found.Pull, textAt: found.Texts[f.ID].worded(f.Memory)})
		if found.Pull == nil && t.shallow {
			q.ws.Warn("run `git fetch --unshallow`; in GitHub Actions, check out with fetch-depth: 0",
				"this clone is shallow, so older pull requests cannot be found")
		}
	}
	return nil
}

// tracer follows memories back through history to pull requests.
type tracer struct {
	*inquiry
	versions map[string][]gitsync.Version // by path, newest first
	merged   map[gitsync.Hash][]*gitsync.PullRequest
	shallow  bool
	// pushed has the commits that are on the default branch as last fetched, and recent is set just after a merge.
	pushed map[gitsync.Hash]gitsync.Moment
	recent bool
	// pauses are the waits left for the forge to learn of a merge that has just happened.
	pauses []time.Duration
}

func (q *inquiry) newTracer(ctx context.Context, files []memex.File) (*tracer, error) {
	t := &tracer{inquiry: q, versions: map[string][]gitsync.Version{}, merged: map[gitsync.Hash][]*gitsync.PullRequest{}}
	history, err := q.History(ctx, q.head.Commit, q.Dir, 0)
	if err != nil {
		return nil, err
	}
	for _, f := range files {
		t.versions[t.pathOf(f)] = nil
	}
	var blobs, commits []gitsync.Hash
	for _, v := range history {
		if versions, wanted := t.versions[v.Path]; wanted {
			t.versions[v.Path] = append(versions, v)
			blobs = append(blobs, v.Blob)
			commits = append(commits, v.Commit)
		}
	}
	if err := q.load(ctx, blobs...); err != nil {
		return nil, err
	}
	if t.shallow, err = q.Shallow(ctx); err != nil {
		return nil, err
	}
	if trunk, err := q.DefaultBranch(ctx); err == nil && trunk.Remote != "" {
		t.pushed, _ = q.Ancestors(ctx, trunk.Commit, commits) // without them, nothing is remembered
	}
	made, err := q.CommitTime(ctx, q.head.Commit)
	t.recent = q.ws.Now().Sub(made) < 2*time.Minute
	if t.recent {
		t.pauses = []time.Duration{time.Second, 2 * time.Second, 4 * time.Second}
	}
	return t, err
}

// settle is trace, remembered. That no pull request is behind a commit holds only once it was pushed.
func (t *tracer) settle(ctx context.Context, f memex.File) (answer, error) {
	commits := t.commitsWithText(f)
	question := []any{f.ID, commits}
	if known, ok := t.answers.get(question); ok {
		return known, nil
	}
	found, err := t.trace(ctx, f)
	if found.Pull == nil && t.recent {
		found.Until = t.ws.Now().Add(time.Minute)
	}
	unpushed := slices.ContainsFunc(commits, func(commit gitsync.Hash) bool { return t.pushed[commit].Commit == "" })
	if err == nil && (found.Pull != nil || !unpushed) {
		t.answers.put(question, found)
	}
	return found, err
}

// trace tries the oldest commit first: its pull request is the one in which the text was reviewed.
func (t *tracer) trace(ctx context.Context, f memex.File) (answer, error) {
	file := t.pathOf(f)
	for _, commit := range slices.Backward(t.commitsWithText(f)) {
		pulls, err := t.mergedWith(ctx, commit)
		if err != nil {
			return answer{}, err
		}
		for _, pr := range pulls {
			if _, changed := pr.Files[file]; !changed {
				if pr.Unlisted > 0 {
					t.note(answerOf(pr))
				}
				continue
			}
			found := answerOf(pr)
			if found.Texts[f.ID], err = t.examine(ctx, pr, f.ID, file); err != nil || found.Texts[f.ID][pr.Head] == hashOf(f.Memory) {
				return found, err
			}
		}
	}
	return answer{}, nil
}

// commitsWithText returns the latest commits of f's file, back to the one that
// gave it today's text or took it out of rejection.
func (t *tracer) commitsWithText(f memex.File) (commits []gitsync.Hash) {
	for _, v := range t.versions[t.pathOf(f)] {
		if m, _, err := memex.Decode(t.blobs[v.Blob], f.ID, memex.InRepo); err != nil || m.ApprovalHash() != f.ApprovalHash() || m.ReviewState == memex.Rejected {
			break
		}
		commits = append(commits, v.Commit)
	}
	return commits
}

func (t *tracer) pathOf(f memex.File) string { return path.Join(t.Dir, filepath.Base(f.Path)) }

func (t *tracer) mergedWith(ctx context.Context, commit gitsync.Hash) ([]*gitsync.PullRequest, error) {
	if pulls, asked := t.merged[commit]; asked {
		return pulls, nil
	}
	for {
		pulls, pushed, err := t.hub.Merged(ctx, commit)
		if err != nil || len(pulls) > 0 || !pushed || len(t.pauses) == 0 {
			t.merged[commit] = pulls
			return pulls, err
		}
		select {
		case <-time.After(t.pauses[0]):
			t.pauses = t.pauses[1:]
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
