package anchor

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/open-memex/open-memex/internal/plaintext"
)

// code is a file as anchors see it: the lines that are not blank, without
// their layout. Positions in it count those lines from 0.
type code struct {
	text    []byte
	binary  bool
	total   int      // lines in the file, blank ones too
	numbers []int    // each position's line in the file
	prefix  []uint64 // prefix[i] is the hash of the positions before i
	split   []string // the lines of text, once they are needed
}

// A run of lines hashes as a polynomial in radix, so the hash of any run comes
// from two prefixes and a search for moved code is one pass over the file.
const radix = 0x9e3779b97f4a7c15

func parseCode(data []byte) *code {
	text := plaintext.Lines(data)
	c := &code{text: text, prefix: []uint64{0}, binary: plaintext.LooksBinary(text)}
	if c.binary {
		c.add(data)
		return c
	}
	lines := bytes.Count(text, []byte("\n")) + 1
	c.prefix, c.numbers = slices.Grow(c.prefix, lines), make([]int, 0, lines)
	var plain []byte
	for line := range bytes.Lines(text) {
		c.total++
		plain = withoutLayout(plain[:0], line)
		if len(plain) > 0 {
			c.add(plain)
		}
	}
	return c
}

func (c *code) add(line []byte) {
	sum := sha256.Sum256(line)
	c.prefix = append(c.prefix, c.prefix[len(c.numbers)]*radix+binary.BigEndian.Uint64(sum[:]))
	c.numbers = append(c.numbers, c.total)
}

// withoutLayout appends line without its indentation and line end. Outside
// quotes a run of blanks becomes one space, since formatters realign columns.
func withoutLayout(out, line []byte) []byte {
	var quote byte
	escaped := false
	for _, b := range bytes.TrimSpace(line) {
		switch {
		case escaped:
			escaped = false
		case quote != 0:
			escaped = b == '\\'
			if b == quote {
				quote = 0
			}
		case b == '"' || b == '\'' || b == '`':
			quote = b
		case b == ' ' || b == '\t':
			if out[len(out)-1] == ' ' {
				continue
			}
			b = ' '
		}
		out = append(out, b)
	}
	return out
}

// run is the positions from start up to end.
type run struct{ start, end int }

func (r run) size() int { return r.end - r.start }

func (c *code) size() int { return len(c.numbers) }

// hash returns the hash of r, as far as r lies in the file.
func (c *code) hash(r run) uint64 {
	r = run{max(r.start, 0), min(r.end, c.size())}
	shift := uint64(1)
	for n, square := r.size(), uint64(radix); n > 0; n, square = n>>1, square*square {
		if n&1 == 1 {
			shift *= square
		}
	}
	return c.prefix[r.end] - c.prefix[r.start]*shift
}

func (c *code) runOf(s Span) run {
	if s.whole() {
		return run{0, c.size()}
	}
	start, _ := slices.BinarySearch(c.numbers, s.First)
	end, _ := slices.BinarySearch(c.numbers, min(s.Last, c.total)+1)
	return run{start, max(start, end)}
}

// spanOf returns the lines of r, which must not be empty.
func (c *code) spanOf(r run) Span { return Span{c.numbers[r.start], c.numbers[r.end-1]} }

// lines returns the text of s as the file has it.
func (c *code) lines(s Span) string {
	if c.binary {
		return ""
	}
	var out []byte
	n := 0
	for line := range bytes.Lines(c.text) {
		n++
		if s.whole() || s.First <= n && n <= s.Last {
			out = append(out, line...)
		}
	}
	return string(bytes.ToValidUTF8(out, []byte("\uFFFD")))
}
