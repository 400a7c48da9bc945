//go:build !unix

package memex

import (
	"os"

	"github.com/open-memex/open-memex/internal/osfile"
)

// openRegular looks before it opens, for want of O_NOFOLLOW.
func openRegular(path string) (*os.File, error) {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errNotRegular(info)
	}
	return osfile.Open(path)
}
