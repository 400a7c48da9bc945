package pages

import (
	"context"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// FoldersRequest names a folder from the top of the work tree, or with "" the top.
type FoldersRequest struct {
	Path   string `only:"web"`
	Offset int    `only:"web"`
}

// Folders is a page of the Total folders in a folder.
type Folders struct {
	Total   int      `json:"total"`
	Folders []Folder `json:"folders"`
	// Everywhere counts the memories that have no scope and no anchor.
	Everywhere int `json:"everywhere"`
}

// Folder counts all that is below it.
type Folder struct {
	Path  string `json:"path"`
	Files int    `json:"files"`
	// Memories apply to one of its files or are anchored to one. Own are those that name a path in it.
	Memories   int  `json:"memories"`
	Own        int  `json:"own"`
	HasFolders bool `json:"has_folders"`
	// Bare is set if no memory is its own, and Crowded if it has many, and more than it has files.
	Bare    bool `json:"bare"`
	Crowded bool `json:"crowded"`
}

var FoldersOp = ops.Op[FoldersRequest, Folders]{Run: FoldersIn, Route: "GET /api/folders"}

// FoldersIn says how many live memories bear on each folder in a folder.
func FoldersIn(ctx context.Context, ws *store.Workspace, req FoldersRequest) (Folders, error) {
	const many = 10
	files, err := trackedFiles(ctx, ws)
	if err != nil {
		return Folders{}, err
	}
	snapshot, err := ws.Snapshot(memex.Both)
	if err != nil {
		return Folders{}, err
	}
	var result Folders
	var placed []index.Entry
	for e := range snapshot.Entries() {
		switch {
		case !e.Live(ws.Now()) || !e.IsNote():
		case len(e.AppliesTo)+len(e.AnchorPaths) == 0:
			result.Everywhere++
		default:
			placed = append(placed, ws.Followed(e))
		}
	}
	all := files.Folders(req.Path)
	result.Total, result.Folders = len(all), []Folder{}
	for _, path := range page(req.Offset, all) {
		area := files.Area(path)
		folder := Folder{Path: path, Files: len(area.Files), HasFolders: len(files.Folders(path)) > 0}
		for _, e := range placed {
			switch area.Tie(e) {
			case rules.Own:
				folder.Own++
				folder.Memories++
			case rules.Inherited:
				folder.Memories++
			}
		}
		folder.Bare, folder.Crowded = folder.Own == 0, folder.Own >= many && folder.Own > folder.Files
		result.Folders = append(result.Folders, folder)
	}
	return result, nil
}

// tiedTo returns a test for the memories that a Folder counts.
func tiedTo(ctx context.Context, ws *store.Workspace, path string) (func(index.Entry) bool, error) {
	files, err := trackedFiles(ctx, ws)
	area := files.Area(path)
	return func(e index.Entry) bool { return e.IsNote() && area.Tie(ws.Followed(e)) != rules.Untied }, err
}

func trackedFiles(ctx context.Context, ws *store.Workspace) (rules.Tree, error) {
	repo, ok := repoOf(ws)
	if !ok {
		return nil, nil
	}
	files, err := repo.Tracked(ctx)
	files = slices.DeleteFunc(files, func(file string) bool { return ws.IsMemoryFile(file) || strings.HasPrefix(file, ".memex/") })
	slices.Sort(files)
	return files, err
}
