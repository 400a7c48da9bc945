package formats

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/internal/plaintext"
	"github.com/open-memex/open-memex/memex"
)

const (
	manifestName = "manifest.json"
	// Version 1 is the TypeScript open-memex's, with Markdown files.
	archiveV1, archiveV2 = "open-memex-export/1", "open-memex-export/2"
	tarBlock             = 512
)

type manifest struct {
	Format   string          `json:"format"`
	Memories []manifestEntry `json:"memories"`
}

type manifestEntry struct {
	ID    memex.ID    `json:"id"`
	Scope memex.Scope `json:"scope"`
	File  string      `json:"file"`
}

func isGzip(data []byte) bool { return bytes.HasPrefix(data, []byte{0x1f, 0x8b}) }

func isTar(data []byte) bool {
	return len(data) >= tarBlock && bytes.HasPrefix(data[257:], []byte("ustar")) && bytes.IndexByte(data[:tarBlock], 0) >= 0
}

// gzip unpacks twice. The first time it keeps nothing, so that what is too large costs no memory.
func (s *Source) gzip(name string, packed []byte) error {
	size, err := unpack(io.Discard, packed)
	if err != nil {
		return errDamaged(name, err)
	}
	s.size = 0
	if err := s.charge(size); err != nil {
		return err
	}
	unpacked := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := unpack(unpacked, packed); err != nil {
		return errDamaged(name, err)
	}
	return s.parseUnpacked(name, unpacked.Bytes())
}

// unpack stops one byte past the limit.
func unpack(to io.Writer, packed []byte) (size int64, err error) {
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return 0, err
	}
	return io.Copy(to, io.LimitReader(unpacker, MaxBytes+1))
}

// tar reads an archive in memory. Nothing is unpacked to disk, so no name in
// it can lead anywhere. A damaged archive gives no records, as any may be wrong.
func (s *Source) tar(name string, r io.Reader) error {
	s.found(Tar)
	s.size = 0
	var listed manifest
	present := map[string]bool{}
	for archive := tar.NewReader(r); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return errDamaged(name, err)
		}
		present[memberName(header.Name)] = true
		if err := s.tarMember(name, header, archive, &listed); err != nil {
			return errDamaged(name, err)
		}
	}
	for _, entry := range listed.Memories {
		if file := memberName(entry.File); !present[file] {
			s.refuse(Position{Path: name + "/" + file}, memex.Errorf(memex.CodeInvalid, "the manifest lists this file, but the archive lacks it").
				WithHint("export the archive again"))
		}
	}
	return s.charge(0)
}

func memberName(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func (s *Source) tarMember(archive string, header *tar.Header, r io.Reader, listed *manifest) error {
	if err := errors.Join(s.charge(tarBlock), s.charge(header.Size)); err != nil {
		return err
	}
	name := memberName(header.Name)
	at := Position{Path: archive + "/" + name}
	format, wanted := formatByName(name)
	switch {
	case header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader:
		return nil
	case !fs.ValidPath(name) || header.Typeflag != tar.TypeReg:
		s.refuse(at, memex.Errorf(memex.CodeInvalid, "this is not an ordinary file inside the archive").
			WithHint("links, devices and paths that lead outside are never read"))
		return nil
	case name != manifestName && (!wanted || slices.ContainsFunc(strings.Split(name, "/"), isClutter)):
		return nil
	}
	data := make([]byte, header.Size)
	if _, err := io.ReadFull(r, data); err != nil {
		return err
	}
	if name == manifestName {
		return listed.read(data)
	}
	s.member(format, at.Path, data)
	return nil
}

// read leaves m empty for a file of that name that is not ours.
func (m *manifest) read(data []byte) error {
	if json.Unmarshal(plaintext.Lines(data), m) != nil && m.Format == "" || !strings.HasPrefix(m.Format, "open-memex-export/") {
		*m = manifest{}
	} else if m.Format != archiveV1 && m.Format != archiveV2 {
		return memex.Errorf(memex.CodeInvalid, "the archive has the format %.40q, which is newer than this open-memex", m.Format).
			WithHint("upgrade open-memex")
	}
	return nil
}

func errDamaged(name string, err error) error {
	if known, ok := errors.AsType[*memex.Error](err); ok {
		return known
	}
	return memex.Errorf(memex.CodeInvalid, "%s is damaged or cut short: %w", name, err).WithHint("copy or export it again")
}

// WriteTar writes an archive of memories/<scope>/<id>.yaml and a manifest.
// Unlike JSON Lines, it keeps the comments in the files.
func WriteTar(w io.Writer, files iter.Seq[memex.File], now time.Time) error {
	archive := tar.NewWriter(w)
	put := func(name string, data []byte) error {
		if err := archive.WriteHeader(&tar.Header{Name: name, Mode: 0o600, Size: int64(len(data)), ModTime: memex.Timestamp(now)}); err != nil {
			return err
		}
		_, err := archive.Write(data)
		return err
	}
	listed := manifest{Format: archiveV2, Memories: []manifestEntry{}}
	for f := range files {
		scope := f.Location.Scope()
		entry := manifestEntry{f.ID, scope, path.Join("memories", string(scope), string(f.ID)+".yaml")}
		data, err := memex.Encode(f.Memory)
		if err == nil {
			err = put(entry.File, data)
		}
		if err != nil {
			return err
		}
		listed.Memories = append(listed.Memories, entry)
	}
	data, err := json.MarshalIndent(listed, "", "  ")
	if err != nil {
		return err
	}
	if err := put(manifestName, append(data, '\n')); err != nil {
		return err
	}
	return archive.Close()
}
