package encoder

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"runtime"
	"unsafe"

	"github.com/open-memex/open-memex/cmd/internal/encoder/kernel"
	"github.com/open-memex/open-memex/internal/osfile"
)

// A model's file is the magic, a checksum of the rest, and a run of arrays, the
// first of which is the header and the tokenizer in JSON. An array is its size in
// bytes and, aligned to a cache line, its items as the machine holds them.
const (
	magic     = "open-memex encoder 1\n"
	bodyStart = len(magic) + 4
	alignment = 64
)

// ErrDamaged means that a file is not what this version's Convert writes.
var ErrDamaged = errors.New("the file is damaged, or of another version")

// file is a model's bytes, while they are written or read.
type file struct {
	data    []byte
	writing bool
	// next is where reading goes on.
	next int
}

// array appends items to f, or points it to the next array in f.
func array[T any](f *file, items *[]T) {
	itemSize := int(unsafe.Sizeof(*new(T)))
	if f.writing {
		raw := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(*items))), len(*items)*itemSize)
		f.data = binary.NativeEndian.AppendUint64(f.data, uint64(len(raw)))
		f.data = append(f.data, make([]byte, aligned(len(f.data))-len(f.data))...)
		f.data = append(f.data, raw...)
		return
	}
	size := int(binary.NativeEndian.Uint64(f.data[f.next:]))
	start := aligned(f.next + 8)
	f.next = start + size
	*items = unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(f.data[start:f.next]))), size/itemSize)
}

func aligned(offset int) int { return (offset + alignment - 1) / alignment * alignment }

// arrays visits the model's arrays in the order of the file.
func (m *Model) arrays(f *file) {
	array(f, &m.tokenizer.Keys)
	array(f, &m.tokenizer.Values)
	array(f, &m.tokens)
	array(f, &m.tokenSteps)
	array(f, &m.positions)
	norms := []*norm{&m.firstNorm, &m.lastNorm}
	for i := range m.layers {
		l := &m.layers[i]
		norms = append(norms, &l.attentionNorm, &l.feedNorm)
		for _, matrix := range []*kernel.Matrix{&l.attentionIn, &l.attentionOut, &l.up, &l.down} {
			array(f, &matrix.Weights)
			array(f, &matrix.Scales)
			array(f, &matrix.Bias)
		}
	}
	for _, n := range norms {
		array(f, &n.gain)
		array(f, &n.bias)
	}
}

func (m *Model) marshal() ([]byte, error) {
	header, err := json.Marshal([]any{m.header, m.tokenizer})
	if err != nil {
		return nil, err
	}
	f := &file{data: make([]byte, bodyStart), writing: true}
	array(f, &header)
	m.arrays(f)
	copy(f.data, magic)
	binary.NativeEndian.PutUint32(f.data[len(magic):], crc32.ChecksumIEEE(f.data[bodyStart:]))
	return f.data, nil
}

// Open maps a file that Convert made, and checks all of it: the kernels trust its sizes.
// The mapping ends once the model is out of reach.
func Open(path string) (*Model, error) {
	data, release, err := osfile.Map(path)
	if err != nil {
		return nil, err
	}
	m := &Model{file: &file{data: data, next: bodyStart}}
	if err := m.unmarshal(); err != nil {
		release()
		return nil, err
	}
	runtime.AddCleanup(m, func(release func()) { release() }, release)
	return m, nil
}

func (m *Model) unmarshal() error {
	data := m.file.data
	if len(data) <= bodyStart || string(data[:len(magic)]) != magic {
		return ErrDamaged
	}
	m.checksum = crc32.ChecksumIEEE(data[bodyStart:])
	if m.checksum != binary.NativeEndian.Uint32(data[len(magic):]) {
		return ErrDamaged
	}
	var header []byte
	array(m.file, &header)
	if err := json.Unmarshal(header, &[]any{&m.header, &m.tokenizer}); err != nil {
		return err
	}
	m.layers = make([]layer, m.Config.Layers)
	m.arrays(m.file)
	return nil
}
