package follow

import (
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// A source beyond these limits is refused, and a larger file is left out.
const (
	mostMemories  = 5000
	mostFileBytes = 64 << 10
	timeout       = time.Minute
)

func refresh(ctx context.Context, ws *store.Workspace, from store.Following) error {
	if err := ws.Access.Writable(); err != nil {
		return err
	}
	dir, remove, err := store.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	mirror, err := gitsync.CloneTip(ctx, from.URL, filepath.Join(dir, "clone"), mostFileBytes, timeout)
	if err != nil {
		return err
	}
	from.Commit, from.Memories = mirror.Tip.Commit, 0
	memories, err := published(ctx, ws, mirror, from.Name)
	if err != nil {
		return err
	}
	if len(memories) == 0 {
		ws.Warn("only what its team has published is read", "%s has no published memories", from.Name)
	}
	return ws.Update(ctx, memex.Project, func(tx *store.Tx) error { return tx.SetFollowed(from, memories) })
}

// published goes by the source's own settings: where its memories lie, and what publishes one.
func published(ctx context.Context, ws *store.Workspace, mirror *gitsync.Mirror, name string) ([]memex.Memory, error) {
	tip := mirror.Tip.Commit
	if tip == "" {
		return nil, nil
	}
	theirs, err := settingsOf(ctx, mirror, name)
	if err != nil {
		return nil, err
	}
	files, err := mirror.Files(ctx, tip, theirs.MemoryDir)
	if err != nil {
		return nil, err
	}
	if len(files) > mostMemories {
		return nil, memex.Errorf(memex.CodeLimit, "%s has %d memories, and a followed repository may have %d", name, len(files), mostMemories).
			WithHint("follow a repository that holds only the rules to be shared")
	}
	names := slices.Sorted(maps.Keys(files))
	hashes := make([]gitsync.Hash, len(names))
	for i, file := range names {
		hashes[i] = files[file]
	}
	contents, err := mirror.LocalBlobs(ctx, tip, theirs.MemoryDir, mostFileBytes, hashes...)
	if err != nil {
		return nil, err
	}
	var memories []memex.Memory
	unreadable := 0
	for i, file := range names {
		id, isMemory := rules.IDOf(file)
		m, _, decodeErr := memex.Decode(contents[i], id, memex.InRepo)
		switch {
		case !isMemory:
		case decodeErr != nil || m.ID != id:
			unreadable++
		case m.Standing() && m.Fact == nil && (theirs.Trust == settings.TrustDefaultBranch || m.State() == memex.Published):
			m.Anchors, m.Supersedes, m.ImportedFrom = nil, "", "" // they speak of the other repository
			m.Links, m.Alias, m.Target = nil, "", ""
			memories = append(memories, m)
		}
	}
	if unreadable > 0 {
		ws.Warn("`open-memex check` in that repository names them", "%s: %s broken or over %d KiB, and left out",
			path.Join(name, theirs.MemoryDir), textutil.Plural(unreadable, "file is", "files are"), mostFileBytes>>10)
	}
	return memories, nil
}

func settingsOf(ctx context.Context, mirror *gitsync.Mirror, name string) (settings.Settings, error) {
	dir := path.Dir(settings.RepoFile)
	files, err := mirror.Files(ctx, mirror.Tip.Commit, dir)
	hash := files[path.Base(settings.RepoFile)]
	if err != nil || hash == "" {
		return settings.OfRepository(nil), err
	}
	contents, err := mirror.LocalBlobs(ctx, mirror.Tip.Commit, dir, mostFileBytes, hash)
	if err != nil {
		return settings.Settings{}, err
	}
	if contents[0] == nil {
		return settings.Settings{}, memex.Errorf(memex.CodeLimit, "%s of %s is over the limit of %d KiB", settings.RepoFile, name, mostFileBytes>>10).
			WithHint("ask its team to shorten the file")
	}
	return settings.OfRepository(contents[0]), nil
}
