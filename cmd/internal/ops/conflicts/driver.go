package conflicts

import (
	"context"
	"os"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// DriverCall is what git passes to a merge driver.
type DriverCall struct {
	// Base, Ours and Theirs are temporary files. The result replaces Ours.
	Base, Ours, Theirs string
	MarkerSize         int
	// Path is the real file, from the top of the work tree, where git runs us.
	Path string
}

// MergeForGit merges by field, or by line where a side is no valid memory, and
// reports whether that left no conflict markers. It needs no workspace: git's
// own lock is held, and no setting may break a merge.
func MergeForGit(ctx context.Context, call DriverCall) (clean bool, err error) {
	root, err := os.Getwd()
	if err != nil {
		return false, err
	}
	repo := gitsync.Open(root)
	data, clean, err := call.byField(ctx, repo)
	if err != nil {
		return repo.MergeText(ctx, call.Base, call.Ours, call.Theirs, call.MarkerSize)
	}
	return clean, os.WriteFile(call.Ours, data, 0o600) //nolint:forbidigo // git's temporary file, in no store
}

func (call DriverCall) byField(ctx context.Context, repo gitsync.Repo) (data []byte, clean bool, err error) {
	var files [3][]byte
	for i, path := range []string{call.Base, call.Ours, call.Theirs} {
		if files[i], _, err = memex.ReadRegular(path, memex.MaxFileBytes); err != nil {
			return nil, false, err
		}
	}
	id, named := rules.IDOf(call.Path)
	v, err := review.ParseVersions(id, memex.InRepo, files[0], files[1], files[2])
	if err != nil || !named || v.Ours == nil || v.Theirs == nil {
		return nil, false, memex.Errorf(memex.CodeUnreadable, "%s is not a memory on both sides", call.Path)
	}
	if merged, conflicts := v.Merge(nil); len(conflicts) == 0 {
		data, err = memex.Encode(*merged)
		return data, true, err
	}
	ours, theirs := repo.MergeSides(ctx)
	data, err = v.Marked(review.Markers{Size: call.MarkerSize, Ours: ours.Label, Theirs: theirs.Label})
	return data, false, err
}
