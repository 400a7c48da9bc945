package store

import (
	"os"

	"github.com/open-memex/open-memex/memex/durable"
)

// SaveAs writes a file that the user named and that is no part of the store, such as an export.
func SaveAs(path string, data []byte) error { return durable.Write(path, data, durable.Private) }

// Scratch makes a temporary folder, such as for a clone.
func Scratch() (dir string, remove func(), err error) {
	dir, err = os.MkdirTemp("", "open-memex-")
	return dir, func() { _ = os.RemoveAll(dir) }, err // the system clears what is left
}
