// Package vectors keeps the vectors of texts in a file, as a cache.
//
//	header   the model's checksum, and its number of dimensions
//	records  each a checksum of the rest, the text's key, the size of a step, and the steps
//
// Writers take a lock, and readers none. Nothing is synced: a record that is
// torn or damaged fails its checksum, and counts as missing.
package vectors

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"iter"
	"math"
	"os"
	"path/filepath"
	"slices"
	"unsafe"

	"github.com/gofrs/flock"

	"github.com/open-memex/open-memex/index"
)

const (
	headerSize = 6
	keyAt      = 4
	stepAt     = 12
	stepsAt    = 16
)

// File is the vectors in one folder that one model has made. Those of any other count as missing.
type File struct {
	Dir        string
	Model      uint32
	Dimensions int
}

func path(dir string) string { return filepath.Join(dir, "vectors") }

func (f File) header() []byte {
	return binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint32(nil, f.Model), uint16(f.Dimensions))
}

func readHeader(file *os.File) []byte {
	header := make([]byte, headerSize)
	_, _ = file.ReadAt(header, 0) // what is missing matches no model
	return header
}

func keyOf(record []byte) index.TextKey {
	return index.TextKey(binary.LittleEndian.Uint64(record[keyAt:]))
}

// records yields the sound records of a file. Each is valid until the next.
// Reading through a small buffer costs a fresh process less than mapping would.
func records(file *os.File, dimensions int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		size := stepsAt + dimensions
		reader := bufio.NewReaderSize(io.NewSectionReader(file, headerSize, math.MaxInt64-headerSize), 256*size)
		for {
			record, err := reader.Peek(size)
			if err != nil || binary.LittleEndian.Uint32(record) == checksum(record) && !yield(record) {
				return
			}
			_, _ = reader.Discard(size) // they are in the buffer
		}
	}
}

func checksum(record []byte) uint32 { return crc32.ChecksumIEEE(record[keyAt:]) }

// All yields every vector. Each is valid until the next, unless it is cloned.
func (f File) All() iter.Seq2[index.TextKey, Vector] {
	return func(yield func(index.TextKey, Vector) bool) {
		file, err := os.Open(path(f.Dir))
		if err != nil {
			return // a cache that cannot be read is empty
		}
		defer file.Close()
		if !bytes.Equal(readHeader(file), f.header()) {
			return
		}
		for record := range records(file, f.Dimensions) {
			v := Vector{
				steps: unsafe.Slice((*int8)(unsafe.Pointer(&record[stepsAt])), f.Dimensions),
				step:  math.Float32frombits(binary.LittleEndian.Uint32(record[stepAt:])),
			}
			if !yield(keyOf(record), v) {
				return
			}
		}
	}
}

// Clone returns a copy of v that outlives a loop over All.
func (v Vector) Clone() Vector { return Vector{slices.Clone(v.steps), v.step} }

// Len returns about how many vectors there are.
func (f File) Len() int {
	info, err := os.Stat(path(f.Dir))
	if err != nil {
		return 0
	}
	return int(info.Size()) / (stepsAt + f.Dimensions)
}

// Add appends a vector if, under the lock, its text is still wanted. So no
// vector that was being computed outlives the Keep that follows a forget.
func (f File) Add(key index.TextKey, v Vector, wanted func() bool) error {
	if err := os.MkdirAll(f.Dir, 0o700); err != nil {
		return err
	}
	return change(f.Dir, os.O_CREATE, func(file *os.File) error {
		if !wanted() {
			return nil
		}
		if !bytes.Equal(readHeader(file), f.header()) {
			if err := file.Truncate(0); err != nil {
				return err
			}
			if _, err := file.Write(f.header()); err != nil {
				return err
			}
		}
		end, err := file.Seek(0, io.SeekEnd)
		if err != nil {
			return err
		}
		record := encode(key, v)
		torn := (end - headerSize) % int64(len(record))
		_, err = file.WriteAt(record, end-torn)
		return err
	})
}

func encode(key index.TextKey, v Vector) []byte {
	record := make([]byte, stepsAt, stepsAt+len(v.steps))
	binary.LittleEndian.PutUint64(record[keyAt:], uint64(key))
	binary.LittleEndian.PutUint32(record[stepAt:], math.Float32bits(v.step))
	for _, steps := range v.steps {
		record = append(record, byte(steps))
	}
	binary.LittleEndian.PutUint32(record, checksum(record))
	return record
}

// Keep erases, whichever model made them, all vectors but one for each key that
// keys returns. It works in place, so a full disk cannot stop it.
func Keep(dir string, keys func() (map[index.TextKey]bool, error)) error {
	err := change(dir, 0, func(file *os.File) error {
		wanted, err := keys()
		if err != nil {
			return err
		}
		kept := bufio.NewWriterSize(io.NewOffsetWriter(file, headerSize), 1<<16)
		end := int64(headerSize)
		dimensions := int(binary.LittleEndian.Uint16(readHeader(file)[4:]))
		for record := range records(file, dimensions) {
			if wanted[keyOf(record)] {
				delete(wanted, keyOf(record))
				_, _ = kept.Write(record) // Flush reports it
				end += int64(len(record))
			}
		}
		return errors.Join(kept.Flush(), file.Truncate(end))
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func change(dir string, flag int, write func(*os.File) error) error {
	lock := flock.New(filepath.Join(dir, "lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Close() }() // the lock ends with the descriptor
	file, err := os.OpenFile(path(dir), os.O_RDWR|flag, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
