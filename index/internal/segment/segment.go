// Package segment is the file format of the index.
//
// A segment describes up to MaxDocs files, is written once, and stands alone:
// it says which version of which file each of its documents came from. So any
// segment may be deleted, duplicated or out of date without making a result
// wrong. Opening one verifies its checksum and decodes nothing.
//
//	header     checksum of the rest, version, the end of each section
//	rows       rowSize bytes for each document, in the order of their names
//	names, sequences, records, copies
//	           the parts of each document that vary in length
//	stamps     a hash table from a file's stamp to its document
//	keys       sorted pairs of a hash and a document, for exact look-ups
//	postings   a bluge segment
package segment

import (
	"bytes"
	"encoding/binary"
	"iter"
	"sort"
	"strings"

	api "github.com/blugelabs/bluge_segment_api"

	"github.com/open-memex/open-memex/index/internal/text"
)

// DocBits is the width of a document's number within its segment.
const DocBits = 12

// MaxDocs bounds the memory that building takes, and the work of repairing one
// segment or of removing one text from the index.
const MaxDocs = 1 << DocBits

// The sections, in the order of the file.
const (
	rows = iota
	names
	sequences
	records
	copies
	stamps
	keys
	postings
	sectionCount
)

const headerSize = 4 + 8 + 4*sectionCount

// Where a row holds what.
const (
	stampAt   = 0
	sessionAt = 8
	createdAt = 16
	endsAt    = 24 // of the document's part of names, sequences, records and copies
	textAt    = 40
	lengthAt  = 48
	flagsAt   = 50
	rowSize   = 52
)

// Flags are the facts about a document that a search needs without its record.
type Flags uint8

// The flags.
const (
	// Memory is clear for a file that could not be read.
	Memory Flags = 1 << iota
	// Findable marks a memory that a search may match.
	Findable
	// Troubled marks a file with errors or warnings.
	Troubled
	// Aliasing marks a memory by which one name stands for another.
	Aliasing
	// Labelled marks a memory with a type or tags: a note that was written to
	// stand alone, rather than a turn of a conversation.
	Labelled
	// Asking marks a text that ends in a question mark.
	Asking
	// Numeric marks a text that has a number.
	Numeric
)

// Segment is an open segment. It is safe for concurrent use.
type Segment struct {
	data                []byte
	sections            [sectionCount][]byte
	firstName, lastName string
	bluge               func() (api.Segment, error)
}

// Bytes returns the file of a segment that was just built.
func (s *Segment) Bytes() []byte { return s.data }

// Len returns the number of documents.
func (s *Segment) Len() int { return len(s.sections[rows]) / rowSize }

func (s *Segment) uint64At(doc, offset int) uint64 {
	return binary.LittleEndian.Uint64(s.sections[rows][doc*rowSize+offset:])
}

// Stamp returns Doc.Stamp.
func (s *Segment) Stamp(doc int) uint64 { return s.uint64At(doc, stampAt) }

// Session returns Doc.Session.
func (s *Segment) Session(doc int) uint64 { return s.uint64At(doc, sessionAt) }

// Created returns Doc.Created.
func (s *Segment) Created(doc int) int64 { return int64(s.uint64At(doc, createdAt)) }

// Text returns Doc.Text.
func (s *Segment) Text(doc int) uint64 { return s.uint64At(doc, textAt) }

// Length returns Doc.Length.
func (s *Segment) Length(doc int) uint16 {
	return binary.LittleEndian.Uint16(s.sections[rows][doc*rowSize+lengthAt:])
}

// Flags returns Doc.Flags.
func (s *Segment) Flags(doc int) Flags { return Flags(s.sections[rows][doc*rowSize+flagsAt]) }

// Name returns Doc.Name.
func (s *Segment) Name(doc int) []byte { return s.part(names, doc) }

// Sequence returns Doc.Sequence.
func (s *Segment) Sequence(doc int) text.Sequence { return s.part(sequences, doc) }

// Record returns Doc.Record.
func (s *Segment) Record(doc int) []byte { return s.part(records, doc) }

// Copy returns Doc.Copy.
func (s *Segment) Copy(doc int) []byte { return s.part(copies, doc) }

func (s *Segment) part(section, doc int) []byte {
	at, start := doc*rowSize+endsAt+4*(section-names), uint32(0)
	if doc > 0 {
		start = binary.LittleEndian.Uint32(s.sections[rows][at-rowSize:])
	}
	return s.sections[section][start:binary.LittleEndian.Uint32(s.sections[rows][at:])]
}

// Find returns the document of that version of that file. It runs once for
// every file on every read, so it hashes rather than searches.
func (s *Segment) Find(name string, stamp uint64) (doc int, ok bool) {
	if name < s.firstName || name > s.lastName {
		return 0, false
	}
	table := s.sections[stamps]
	for at := slotOf(stamp, table); ; at = (at + 2) % len(table) {
		doc = int(binary.LittleEndian.Uint16(table[at:])) - 1
		if doc < 0 || s.Stamp(doc) == stamp && string(s.Name(doc)) == name {
			return doc, doc >= 0
		}
	}
}

// slotOf returns where to start looking in an open-addressed table of 1 + a document's number.
func slotOf(stamp uint64, table []byte) int { return 2 * int(uint32(stamp>>32)%uint32(len(table)/2)) }

// WithStem yields the documents whose names are stem and an extension.
func (s *Segment) WithStem(stem string) iter.Seq[int] {
	return func(yield func(int) bool) {
		prefix := stem + "."
		if prefix > s.lastName || prefix < s.firstName && !strings.HasPrefix(s.firstName, prefix) {
			return
		}
		first := sort.Search(s.Len(), func(doc int) bool { return string(s.Name(doc)) >= prefix })
		for doc := first; doc < s.Len() && bytes.HasPrefix(s.Name(doc), []byte(prefix)); doc++ {
			if !yield(doc) {
				return
			}
		}
	}
}

// Keyed yields the documents that have key among their Doc.Keys, and now and
// then another: only part of a key is stored.
func (s *Segment) Keyed(key uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		table, first := s.sections[keys], keyEntry(key, 0)
		n := len(table) / 4
		at := func(i int) uint32 { return binary.LittleEndian.Uint32(table[4*i:]) }
		for i := sort.Search(n, func(i int) bool { return at(i) >= first }); i < n && at(i)-first < MaxDocs; i++ {
			if !yield(int(at(i) - first)) {
				return
			}
		}
	}
}

func keyEntry(key uint64, doc int) uint32 { return uint32(key)<<DocBits | uint32(doc) }
