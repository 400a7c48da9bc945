package recall

import (
	"encoding/binary"
	"iter"
	"slices"
	"sort"
)

// Table leads from keys to memories. It is read where it lies, usually in a
// mapped file, so that a tool call pays only for what it looks up. The zero
// Table is empty.
type Table struct {
	fingerprint Key
	sections    [sectionCount][]byte
}

// The sections. The first are in the order of the cards, and the last three in
// that of the keys. A list of ends cuts the section that follows it into items.
const (
	rows = iota
	cardEnds
	cardTexts
	cueEnds
	cueLists
	sortedKeys
	postingEnds
	postingLists
	sectionCount
)

// magic changes whenever a memory would give other cues, or the layout changes.
const magic = "recall/1"

const (
	headerSize = len(magic) + 8 + 4*sectionCount
	// A row is the memory's key, the stamp of its version, and flags.
	rowSize = 8 + 8 + 1
	cueSize = 8 + 1 + 1
)

// The flags of a row.
const (
	isScoped = 1 << iota
	isAnchored
	isFact
	isDisputed
)

var endian = binary.LittleEndian

// Open returns the table that Build wrote, or false if data is anything else.
func Open(data []byte) (t Table, ok bool) {
	if len(data) < headerSize || string(data[:len(magic)]) != magic {
		return Table{}, false
	}
	t.fingerprint = Key(endian.Uint64(data[len(magic):]))
	sizes, rest := data[len(magic)+8:], data[headerSize:]
	for i := range t.sections {
		size := int(endian.Uint32(sizes[4*i:]))
		if size > len(rest) {
			return Table{}, false
		}
		t.sections[i], rest = rest[:size], rest[size:]
	}
	return t, len(rest) == 0
}

func (t *Table) bytes() []byte {
	data := endian.AppendUint64([]byte(magic), uint64(t.fingerprint))
	for _, section := range t.sections {
		data = endian.AppendUint32(data, uint32(len(section)))
	}
	for _, section := range t.sections {
		data = append(data, section...)
	}
	return data
}

// Fingerprint tells this table from one of other memories.
func (t *Table) Fingerprint() Key { return t.fingerprint }

// Len is the number of memories.
func (t *Table) Len() int { return len(t.sections[rows]) / rowSize }

func (t *Table) row(card int) (key, stamp Key, flags byte) {
	row := t.sections[rows][card*rowSize:]
	return Key(endian.Uint64(row)), Key(endian.Uint64(row[8:])), row[16]
}

// item returns nothing where the file is damaged.
func (t *Table) item(ends, i int) []byte {
	list, data := t.sections[ends], t.sections[ends+1]
	if 4*i+4 > len(list) {
		return nil
	}
	start, end := uint32(0), endian.Uint32(list[4*i:])
	if i > 0 {
		start = endian.Uint32(list[4*i-4:])
	}
	if start > end || int(end) > len(data) {
		return nil
	}
	return data[start:end]
}

func (t *Table) appendItem(ends int, item []byte) {
	t.sections[ends+1] = append(t.sections[ends+1], item...)
	t.sections[ends] = endian.AppendUint32(t.sections[ends], uint32(len(t.sections[ends+1])))
}

func (t *Table) card(card int) Card { return decodeCard(string(t.item(cardEnds, card))) }

func (t *Table) cues(card int) iter.Seq[cue] {
	return func(yield func(cue) bool) {
		for data := t.item(cueEnds, card); len(data) >= cueSize; data = data[cueSize:] {
			if !yield(cue{Key(endian.Uint64(data)), kind(data[8]), data[9]}) {
				return
			}
		}
	}
}

// postings yields the cards that key leads to, each with what the key tells of it.
func (t *Table) postings(key Key) iter.Seq2[int, uint8] {
	return func(yield func(int, uint8) bool) {
		keys := t.sections[sortedKeys]
		at := func(i int) Key { return Key(endian.Uint64(keys[8*i:])) }
		i := sort.Search(len(keys)/8, func(i int) bool { return at(i) >= key })
		if i == len(keys)/8 || at(i) != key {
			return
		}
		for data := t.item(postingEnds, i); len(data) >= 4; data = data[4:] {
			posting := endian.Uint32(data)
			if card := int(posting >> 8); card < t.Len() && !yield(card, uint8(posting)) {
				return
			}
		}
	}
}

// cards returns those that any of keys leads to, each once.
func (t *Table) cards(keys ...Key) (cards []int) {
	for _, key := range keys {
		for card := range t.postings(key) {
			cards = append(cards, card)
		}
	}
	slices.Sort(cards)
	return slices.Compact(cards)
}

// Guarded returns the memories that have a guard.
func (t *Table) Guarded() (cards []Card) {
	for _, card := range t.cards(guarded.key("")) {
		cards = append(cards, t.card(card))
	}
	return cards
}
