// Package plaintext turns bytes into text. A byte order mark says how; without
// one, the bytes stay as they are.
package plaintext

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// NewReader is Decode for a stream.
func NewReader(r io.Reader) io.Reader { return transform.NewReader(r, decoder()) }

// Decode returns a copy of raw's text, without the mark.
func Decode(raw []byte) []byte {
	text, _, _ := transform.Bytes(decoder(), raw) // it replaces what it cannot read, and never fails
	return text
}

// Lines is Decode with "\n" for every line end.
func Lines(raw []byte) []byte {
	text := Decode(raw)
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
}

// EncodeLike returns text with the mark, and in the encoding, that original has.
func EncodeLike(original []byte, text string) ([]byte, error) {
	marked := encoding.Nop
	switch {
	case bytes.HasPrefix(original, []byte("\ufeff")):
		marked = unicode.UTF8BOM
	case bytes.HasPrefix(original, []byte("\xff\xfe")):
		marked = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(original, []byte("\xfe\xff")):
		marked = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return marked.NewEncoder().Bytes([]byte(text))
}

// Intact reports whether Decode reads all of raw, replacing nothing.
func Intact(raw []byte) bool {
	again, err := EncodeLike(raw, string(Decode(raw)))
	return err == nil && bytes.Equal(again, raw)
}

// LooksBinary reports whether data has a NUL, as UTF-16 does. Git shows no diff of such a file.
func LooksBinary(data []byte) bool { return bytes.IndexByte(data, 0) >= 0 }
