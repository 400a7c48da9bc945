package segment

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/open-memex/open-memex/index/internal/text"
)

// Doc is what a segment holds of one file.
type Doc struct {
	Name string
	// Stamp is a hash of the version of the file that was read, or 0, which Find never finds.
	Stamp uint64
	Flags Flags
	// Session is a hash of the session from which the memory was imported, or 0.
	Session uint64
	// Text is a hash of the text that a model reads of the memory.
	Text uint64
	// Created is in Unix microseconds.
	Created int64
	// Length counts the meaningful words.
	Length   int
	Sequence text.Sequence
	// Record and Copy are the caller's own.
	Record, Copy []byte
	// Keys are hashes under which Keyed finds the document.
	Keys []uint64
	// Terms holds each stem and Form once.
	Terms []Term
}

// Build returns the segment of 1 to MaxDocs documents, sorted by name.
func Build(docs []Doc, version uint64) (*Segment, error) {
	packed, err := buildPostings(docs)
	if err != nil {
		return nil, err
	}
	return parse(assemble(docs, packed, version), version)
}

func assemble(docs []Doc, packed []byte, version uint64) []byte {
	le := binary.LittleEndian
	sections := [sectionCount][]byte{postings: packed}
	var table []uint32
	sections[rows] = make([]byte, rowSize*len(docs))
	sections[stamps] = stampTable(docs)
	for i, doc := range docs {
		row := sections[rows][i*rowSize:]
		le.PutUint64(row[stampAt:], doc.Stamp)
		le.PutUint64(row[sessionAt:], doc.Session)
		le.PutUint64(row[createdAt:], uint64(doc.Created))
		le.PutUint64(row[textAt:], doc.Text)
		le.PutUint16(row[lengthAt:], uint16(min(doc.Length, math.MaxUint16)))
		row[flagsAt] = byte(doc.Flags)
		for j, part := range [...][]byte{[]byte(doc.Name), doc.Sequence, doc.Record, doc.Copy} {
			sections[names+j] = append(sections[names+j], part...)
			le.PutUint32(row[endsAt+4*j:], uint32(len(sections[names+j])))
		}
		for _, key := range doc.Keys {
			table = append(table, keyEntry(key, i))
		}
	}
	slices.Sort(table)
	for _, entry := range slices.Compact(table) {
		sections[keys] = le.AppendUint32(sections[keys], entry)
	}

	header, end := make([]byte, headerSize), headerSize
	le.PutUint64(header[4:], version)
	for i, section := range sections {
		end += len(section)
		le.PutUint32(header[12+4*i:], uint32(end))
	}
	data := slices.Concat(append([][]byte{header}, sections[:]...)...)
	le.PutUint32(data, checksum(data[4:]))
	return data
}

// stampTable is half empty, so that every search of it ends soon.
func stampTable(docs []Doc) []byte {
	table := make([]byte, 2*2*len(docs))
	for i, doc := range docs {
		if doc.Stamp == 0 {
			continue
		}
		at := slotOf(doc.Stamp, table)
		for binary.LittleEndian.Uint16(table[at:]) != 0 {
			at = (at + 2) % len(table)
		}
		binary.LittleEndian.PutUint16(table[at:], uint16(i+1))
	}
	return table
}
