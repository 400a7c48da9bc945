// Package osfile evens out how systems treat files. Above all, Windows refuses to
// replace or delete a file that is open or mapped, and to open one that is being replaced.
package osfile

import "os"

// Open is os.Open for a file that another process may be replacing.
func Open(path string) (file *os.File, err error) {
	err = Retry(func() error {
		file, err = os.Open(path)
		return err
	})
	return file, err
}

// Read is os.ReadFile for a file that another process may be replacing.
func Read(path string) (data []byte, err error) {
	err = Retry(func() error {
		data, err = os.ReadFile(path)
		return err
	})
	return data, err
}

// RemoveAll is os.RemoveAll for files that another process may be reading.
func RemoveAll(path string) error {
	return Retry(func() error { return os.RemoveAll(path) })
}
