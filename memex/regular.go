package memex

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
)

// ReadRegular reads a file that may have come with a cloned repository. It
// refuses a symbolic link, which could lead anywhere, a FIFO or device, which
// could block for ever, and more than limit bytes.
func ReadRegular(path string, limit int64) ([]byte, fs.FileInfo, error) {
	file, err := openRegular(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	if err != nil {
		if info, statErr := os.Lstat(path); statErr == nil && !info.Mode().IsRegular() {
			err = errNotRegular(info)
		}
		return nil, nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, nil, errNotRegular(info)
	}
	var data bytes.Buffer
	if info.Size() <= limit {
		data.Grow(int(info.Size()) + bytes.MinRead)
		_, err = data.ReadFrom(io.LimitReader(file, limit+1))
	}
	if max(info.Size(), int64(data.Len())) > limit {
		return nil, nil, Errorf(CodeLimit, "the file is over the limit of %d bytes", limit).WithHint("shorten or split it")
	}
	return data.Bytes(), info, err
}

func errNotRegular(info fs.FileInfo) error {
	kind := "not a regular file"
	if info.Mode()&fs.ModeSymlink != 0 {
		kind = "a symbolic link, which is never followed"
	}
	return Errorf(CodeInvalid, "this is %s", kind).WithHint("replace it with an ordinary file, or delete it")
}
