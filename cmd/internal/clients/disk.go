package clients

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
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

// Apply makes the changes, each after a backup, and returns those that it made.
func (p *Plan) Apply() ([]Change, error) {
	changes := p.Changes()
	for i := range changes {
		if err := p.site.apply(&changes[i]); err != nil {
			return changes[:i], fmt.Errorf("%s %s: %w", changes[i].Action, changes[i].Path, err)
		}
	}
	return changes, nil
}

func (s Site) apply(c *Change) (err error) {
	if c.before != nil {
		if c.Backup, err = s.backUp(c.Path, c.before); err != nil {
			return err
		}
	}
	target := resolve(c.Path)
	if c.after == nil && target == filepath.Join(resolve(filepath.Dir(c.Path)), filepath.Base(c.Path)) {
		return s.delete(c)
	}
	access := durable.Shared
	if s.Global {
		access = durable.Private // clients go on to keep keys in these files
	}
	info, err := os.Stat(target)
	if err != nil {
		return durable.Write(target, c.after, access)
	}
	if c.after == nil && filepath.Ext(c.Path) == ".json" {
		c.after = []byte("{}\n") // the user's link keeps something to point at
	}
	if err := durable.Write(target, c.after, durable.Private); err != nil {
		return err
	}
	return os.Chmod(target, info.Mode().Perm())
}

// delete removes a file, and the folders that held nothing else.
func (s Site) delete(c *Change) error {
	if err := durable.Remove(c.Path); err != nil {
		return err
	}
	top := s.pick("", s.Home)
	if s.Global && within(c.keepDir, c.Path) {
		top = c.keepDir
	}
	for dir := filepath.Dir(c.Path); dir != top && within(top, dir); dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() || os.Remove(dir) != nil {
			break
		}
	}
	return nil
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

func (s Site) backUp(path string, data []byte) (string, error) {
	dir, older := s.backupFiles(path)
	backup := filepath.Join(dir, time.Now().UTC().Format("20060102T150405.000000000Z"))
	err := durable.Write(backup, data, durable.Private)
	for _, old := range older[min(len(older), backupsKept-1):] {
		err = errors.Join(err, durable.Remove(old))
	}
	return backup, err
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
