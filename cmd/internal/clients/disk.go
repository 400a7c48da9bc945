package clients

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/open-memex/open-memex/memex"
)

const (
	// maxFileBytes is generous since ~/.claude.json also holds that client's history.
	maxFileBytes = 64 << 20
	backupsKept  = 10
)

// resolve follows the links in a path that need not exist yet. People keep their
// settings in a dotfiles repository, and writing must not replace the link.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

// readFile returns nil for a missing file, and never for an empty one.
func readFile(path string) ([]byte, error) {
	data, _, err := memex.ReadRegular(resolve(path), maxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return append([]byte{}, data...), err
}

func within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

func (s Site) checkWritable(path string) error {
	target := resolve(path)
	if !s.Global && !within(resolve(s.Root), target) {
		return memex.Errorf(memex.CodeForbidden, "a symbolic link leads out of the project, to %s", target).
			WithHint("replace the link, or use --global for your own settings")
	}
	if info, err := os.Stat(target); err == nil && info.Mode()&0o200 == 0 {
		return memex.Errorf(memex.CodeForbidden, "the file is read-only").
			WithHint("make it writable, or add the entry from `open-memex mcp --print-config CLIENT` where the file is generated")
	}
	return nil
}

// Writer takes changes to files, and makes all of them or none.
type Writer interface {
	// WriteFile makes a private file, and WriteShared one that keeps its permissions.
	WriteFile(path string, data []byte)
	WriteShared(path string, data []byte)
	RemoveFile(path string)
}

// Apply gives w the changes, each with a backup, and returns them.
func (p *Plan) Apply(w Writer, now time.Time) []Change {
	changes := p.Changes()
	for i, c := range changes {
		if c.before != nil {
			changes[i].Backup = p.site.backUp(w, c, now)
		}
		p.site.apply(w, c)
	}
	return changes
}

func (s Site) apply(w Writer, c Change) {
	target := resolve(c.Path)
	isLink := target != filepath.Join(resolve(filepath.Dir(c.Path)), filepath.Base(c.Path))
	switch {
	case c.after == nil && !isLink:
		w.RemoveFile(target)
	case c.after == nil && filepath.Ext(c.Path) == ".json":
		w.WriteShared(target, []byte("{}\n")) // the user's link keeps something to point at
	case c.before == nil && s.Global:
		w.WriteFile(target, c.after) // clients go on to keep keys in these files
	default:
		w.WriteShared(target, c.after)
	}
}

// RemoveEmptyFolders removes those that held nothing but the files that Apply deleted.
func (p *Plan) RemoveEmptyFolders() {
	for _, c := range p.changes {
		top := p.site.pick("", p.site.Home)
		if p.site.Global && within(c.keepDir, c.Path) {
			top = c.keepDir
		}
		for dir := filepath.Dir(c.Path); dir != top && within(top, dir); dir = filepath.Dir(dir) {
			if info, err := os.Lstat(dir); err != nil || !info.IsDir() || os.Remove(dir) != nil {
				break
			}
		}
	}
}

// backupFiles returns the copies of one file, newest first.
func (s Site) backupFiles(path string) (dir string, files []string) {
	dir = filepath.Join(s.Backups, filepath.Base(path)+"-"+memex.ContentHash(path))
	entries, _ := os.ReadDir(dir) // no folder, no backups
	for _, entry := range slices.Backward(entries) {
		files = append(files, filepath.Join(dir, entry.Name()))
	}
	return dir, files
}

func (s Site) backUp(w Writer, c Change, now time.Time) string {
	dir, older := s.backupFiles(c.Path)
	for _, old := range older[min(len(older), backupsKept-1):] {
		w.RemoveFile(old)
	}
	backup := filepath.Join(dir, now.UTC().Format("20060102T150405.000000000Z"))
	w.WriteFile(backup, c.before)
	return backup
}

// backups returns the earlier contents of a file, newest first.
func (s Site) backups(path string) (contents [][]byte) {
	_, files := s.backupFiles(path)
	for _, file := range files {
		if data, err := readFile(file); err == nil && data != nil {
			contents = append(contents, data)
		}
	}
	return contents
}
