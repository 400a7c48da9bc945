// Package marks keeps what hook processes must tell one another before they know
// their project: where a conversation began, and which events are being answered.
//
// A mark is a small file that is worth neither a lock nor an fsync. If one cannot
// be written or read, the hook goes on as if it were alone.
package marks

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Marks is a folder in the data directory.
type Marks string

// In returns the marks of a data directory.
func In(home string) Marks { return Marks(filepath.Join(home, "hooks")) }

const (
	beginnings = "began"
	claims     = "claimed"

	// A client that is killed sends no end.
	beginningLasts = 7 * 24 * time.Hour
	// The same event that comes later than a hook may take is a new one.
	claimLasts = 10 * time.Second
)

func (m Marks) path(kind string, key []byte) string {
	sum := sha256.Sum256(key)
	return filepath.Join(string(m), kind, fmt.Sprintf("%x", sum[:16]))
}

// Begin notes the folder in which a conversation starts.
func (m Marks) Begin(session, dir string, now time.Time) {
	m.prepare(beginnings, now.Add(-beginningLasts))
	_ = os.WriteFile(m.path(beginnings, []byte(session)), []byte(dir), 0o600)
}

// Began returns the folder that Begin noted, or "".
func (m Marks) Began(session string) string {
	dir, _ := os.ReadFile(m.path(beginnings, []byte(session)))
	return string(dir)
}

// End forgets where a conversation began.
func (m Marks) End(session string) { _ = os.Remove(m.path(beginnings, []byte(session))) }

// Claim reports whether this process is the first to get an event.
func (m Marks) Claim(event []byte, now time.Time) bool {
	m.prepare(claims, now.Add(-claimLasts))
	file, err := os.OpenFile(m.path(claims, event), os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		defer file.Close()
	}
	return !errors.Is(err, fs.ErrExist)
}

// prepare makes a folder, and empties it of the marks from before a time.
func (m Marks) prepare(kind string, oldest time.Time) {
	dir := filepath.Join(string(m), kind)
	_ = os.MkdirAll(dir, 0o700)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.ModTime().Before(oldest) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
