package scan

import (
	"bytes"
	"encoding/binary"
	"errors"

	"golang.org/x/sys/unix"

	"github.com/open-memex/open-memex/memex"
)

// Watcher asks inotify what has changed in a directory. The kernel queues an
// event before the call that caused it returns, so reading the queue on demand
// misses nothing; a goroutine that forwards events, as fsnotify has, could lag.
// The zero value is ready. It is not safe for concurrent use.
type Watcher struct {
	buffer        []byte // nil while nothing is watched
	fd            int
	device, inode uint64
}

// Changes returns the memory files in path that were touched since the last
// call. If complete is false, any of them may have been.
func (w *Watcher) Changes(path string) (names []string, complete bool) {
	var st unix.Stat_t
	if unix.Stat(path, &st) != nil {
		w.Close()
		return nil, false
	}
	device := uint64(st.Dev) //nolint:unconvert // narrower on some architectures
	if w.buffer != nil && w.device == device && w.inode == st.Ino {
		if names, complete = w.drain(); complete {
			return names, true
		}
	}
	w.Close()
	w.device, w.inode = device, st.Ino
	w.start(path)
	return nil, false
}

func (w *Watcher) start(path string) {
	if !local(path) {
		return
	}
	fd, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		return
	}
	w.fd, w.buffer = fd, make([]byte, 16<<10)
	const events = unix.IN_MODIFY | unix.IN_ATTRIB | unix.IN_CLOSE_WRITE | unix.IN_CREATE | unix.IN_DELETE |
		unix.IN_MOVE | unix.IN_DELETE_SELF | unix.IN_MOVE_SELF | unix.IN_ONLYDIR
	if _, err := unix.InotifyAddWatch(fd, path, events); err != nil {
		w.Close()
	}
}

// local reports whether every change to path passes through this kernel, which
// is not so on NFS, FUSE or a folder shared with a virtual machine.
func local(path string) bool {
	const zfs = 0x2fc12fc1
	var fs unix.Statfs_t
	if unix.Statfs(path, &fs) != nil {
		return false
	}
	switch uint32(fs.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC,
		unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, zfs:
		return true
	}
	return false
}

func (w *Watcher) drain() (names []string, complete bool) {
	for {
		n, err := unix.Read(w.fd, w.buffer)
		if err != nil {
			return names, errors.Is(err, unix.EAGAIN)
		}
		for events := w.buffer[:n]; len(events) > 0; {
			end := unix.SizeofInotifyEvent + int(binary.NativeEndian.Uint32(events[12:]))
			name := string(bytes.TrimRight(events[unix.SizeofInotifyEvent:end], "\x00"))
			if name == "" {
				return nil, false // an overflow, or the directory itself changed
			}
			if _, ok := memex.Stem(name); ok {
				names = append(names, name)
			}
			events = events[end:]
		}
	}
}

// Close stops watching, until the next call of Changes.
func (w *Watcher) Close() {
	if w.buffer != nil {
		_ = unix.Close(w.fd) // it was only read
		w.buffer = nil
	}
}
