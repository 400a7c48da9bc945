//go:build unix

package scan

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// openDirectory does not wait for a writer if path is a FIFO.
func openDirectory(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|unix.O_DIRECTORY, 0)
}

// lstat asks relative to the open directory, which spares the kernel the walk
// down the path: most of the cost, when it is done for every file.
func (d *Dir) lstat(name string) (metadata, error) { return lstatAt(d.fd, name) }

func lstat(path string) (metadata, error) { return lstatAt(unix.AT_FDCWD, path) }

func lstatAt(dir int, name string) (metadata, error) {
	for {
		var st unix.Stat_t
		err := unix.Fstatat(dir, name, &st, unix.AT_SYMLINK_NOFOLLOW)
		if !errors.Is(err, unix.EINTR) {
			return metadata{size: uint64(st.Size), inode: st.Ino, modified: st.Mtim.Nano(), changed: st.Ctim.Nano()}, err
		}
	}
}
