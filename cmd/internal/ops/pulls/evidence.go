package pulls

import (
	"context"
	"path"
	"slices"

	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// examine reads a memory's text at the head of pr and at each approved commit.
func (q *inquiry) examine(ctx context.Context, pr *gitsync.PullRequest, id memex.ID, file string) (texts, error) {
	commits := []string{pr.Head}
	for _, r := range pr.Reviews {
		if r.Verdict == review.Approve && r.Commit != "" && !slices.Contains(commits, r.Commit) {
			commits = append(commits, r.Commit)
		}
	}
	found := texts{}
	for _, commit := range commits {
		data, err := q.readAt(ctx, pr, gitsync.Hash(commit), file)
		if err != nil {
			return nil, err
		}
		if m, _, err := memex.Decode(data, id, memex.InRepo); err == nil {
			found[commit] = hashOf(m)
		}
	}
	return found, nil
}

// readAt asks the forge only for what this clone lacks, which spares the rate limit.
func (q *inquiry) readAt(ctx context.Context, pr *gitsync.PullRequest, commit gitsync.Hash, file string) ([]byte, error) {
	files, err := q.filesAt(ctx, commit)
	if err != nil {
		return nil, err
	}
	blob := files[path.Base(file)]
	if files == nil {
		// After a squash merge the branch is gone, but its file is here unchanged.
		here, err := q.filesAt(ctx, q.head.Commit)
		if err != nil {
			return nil, err
		}
		blob = here[path.Base(file)]
		if string(commit) != pr.Head || blob == "" || blob != pr.Files[file] {
			return q.hub.ReadFile(ctx, pr, commit, file)
		}
	}
	err = q.load(ctx, blob)
	return q.blobs[blob], err
}

// load reads into q.blobs those that it lacks. Many at once cost little more than one.
func (q *inquiry) load(ctx context.Context, hashes ...gitsync.Hash) error {
	missing := slices.DeleteFunc(slices.Clone(hashes), func(hash gitsync.Hash) bool { return hash == "" || q.blobs[hash] != nil })
	if len(missing) == 0 {
		return nil
	}
	blobs, err := q.Blobs(ctx, missing...)
	for i, blob := range blobs {
		q.blobs[missing[i]] = blob
	}
	return err
}

// loadShared loads the files that are the same in pr and in HEAD, as most are.
func (q *inquiry) loadShared(ctx context.Context, pr *gitsync.PullRequest) error {
	here, err := q.filesAt(ctx, q.head.Commit)
	if err != nil {
		return err
	}
	var shared []gitsync.Hash
	for file, blob := range pr.Files {
		if blob == here[path.Base(file)] {
			shared = append(shared, blob)
		}
	}
	return q.load(ctx, shared...)
}

func (q *inquiry) filesAt(ctx context.Context, commit gitsync.Hash) (map[string]gitsync.Hash, error) {
	files, asked := q.files[commit]
	if asked {
		return files, nil
	}
	made, err := q.CommitTime(ctx, commit)
	if err == nil && !made.IsZero() {
		files, err = q.Files(ctx, commit, q.Dir)
	}
	q.files[commit] = files
	return files, err
}
