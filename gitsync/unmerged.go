package gitsync

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"strings"
)

// Unmerged is a file that git could not merge. A version is nil where that
// side has no such file.
type Unmerged struct {
	Path               string
	Base, Ours, Theirs []byte
}

// Unmerged returns the conflicted files directly in dir, sorted by path.
func (r Repo) Unmerged(ctx context.Context, dir string) ([]Unmerged, error) {
	out, err := r.git(ctx, append([]string{"ls-files", "-z", "--unmerged", "--"}, literal(dir)...)...)
	if err != nil && !errors.Is(err, exec.ErrNotFound) { // without git there is no merge to finish
		return nil, err
	}
	var files []Unmerged
	var hashes []Hash // three for each file
	for _, record := range records(out) {
		info, name, _ := strings.Cut(record, "\t")
		var mode, stage int // the stages 1 to 3 are base, ours and theirs
		var blob Hash
		if _, err := fmt.Sscan(info, &mode, &blob, &stage); err != nil || path.Dir(name) != path.Clean(dir) {
			continue
		}
		if len(files) == 0 || files[len(files)-1].Path != name {
			files, hashes = append(files, Unmerged{Path: name}), append(hashes, "", "", "")
		}
		hashes[len(hashes)-4+stage] = blob
	}
	blobs, err := r.Blobs(ctx, hashes...)
	if err != nil {
		return nil, err
	}
	for i := range files {
		files[i].Base, files[i].Ours, files[i].Theirs = blobs[3*i], blobs[3*i+1], blobs[3*i+2]
	}
	return files, nil
}
