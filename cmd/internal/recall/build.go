package recall

import (
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/internal/glob"
	"github.com/open-memex/open-memex/memex"
)

// stampOf stands for one version of a memory, with the paths that it has today.
func stampOf(e index.Entry) Key {
	stamp := memory.key(string(e.Location) + "/" + e.Name + "/" + string(e.Revision))
	for _, path := range slices.Concat(e.AnchorPaths, e.AppliesTo, e.Guard.With) {
		stamp += memory.key(path)
	}
	return stamp
}

// Holds reports whether t was built from just these entries.
func (t *Table) Holds(entries iter.Seq[index.Entry]) bool {
	sum := Key(1) // never that of the zero Table
	for e := range entries {
		sum += stampOf(e)
	}
	return sum == t.fingerprint
}

// Source is what a table is built from.
type Source struct {
	Entries iter.Seq[index.Entry]
	Read    func(index.Entry) (memex.File, error)
	// Files lists the work tree.
	Files func() []string
}

// Build returns a table, for Open. It reads only the memories that
// are not in old as they are now, and leaves out those that cannot be read.
func Build(old Table, from Source) []byte {
	known := make(map[Key]int, old.Len())
	for card := range old.Len() {
		_, stamp, _ := old.row(card)
		known[stamp] = card
	}
	t := Table{fingerprint: 1}
	disputed := disputedAmong(from.Entries)
	tree := &census{list: from.Files}
	var analyzer index.Analyzer
	for e := range from.Entries {
		stamp := stampOf(e)
		if card, ok := known[stamp]; ok {
			t.appendItem(cardEnds, old.item(cardEnds, card))
			t.appendItem(cueEnds, old.item(cueEnds, card))
		} else if f, err := from.Read(e); err == nil {
			t.appendItem(cardEnds, []byte(cardOf(e, f).encode()))
			t.appendItem(cueEnds, cuesOf(f.Memory, tree, &analyzer).encode())
		} else {
			continue
		}
		t.fingerprint += stamp
		t.appendRow(e, stamp, disputed[e.ID])
	}
	t.invert()
	return t.bytes()
}

// disputedAmong returns the memories that another contradicts or is to replace.
func disputedAmong(entries iter.Seq[index.Entry]) map[memex.ID]bool {
	disputed := map[memex.ID]bool{}
	for e := range entries {
		disputed[e.Supersedes] = true
		for _, link := range e.Links {
			if link.Type == memex.LinkContradicts || link.Type == memex.LinkSupersedes {
				disputed[e.ID], disputed[link.To] = true, true
			}
		}
	}
	return disputed
}

func (t *Table) appendRow(e index.Entry, stamp Key, disputed bool) {
	var flags byte
	if len(glob.Including(e.AppliesTo)) > 0 {
		flags |= isScoped
	}
	if len(e.AnchorPaths) > 0 {
		flags |= isAnchored
	}
	if e.Type == memex.TypeFact {
		flags |= isFact
	}
	if disputed {
		flags |= isDisputed
	}
	data := endian.AppendUint64(t.sections[rows], uint64(KeyOf(e.ID)))
	t.sections[rows] = append(endian.AppendUint64(data, uint64(stamp)), flags)
}

func (c cues) encode() (data []byte) {
	for _, key := range slices.Sorted(maps.Keys(c)) {
		data = append(endian.AppendUint64(data, uint64(key)), byte(c[key].kind), c[key].weight)
	}
	return data
}

// invert makes the postings from the cues.
func (t *Table) invert() {
	counts := map[Key]int{}
	for card := range t.Len() {
		for c := range t.cues(card) {
			counts[c.key]++
		}
	}
	// A word that very many memories have tells nothing, and would take longest to follow.
	most := max(50, t.Len()/20)
	postings, scopes := make(map[Key][]byte, len(counts)), map[Key]bool{}
	for card := range t.Len() {
		weigh, firstOfScope := t.weigher(card, counts), false
		for c := range t.cues(card) {
			if c.kind == scope && !scopes[c.key] {
				scopes[c.key], firstOfScope = true, true
			}
		}
		for c := range t.cues(card) {
			// One card stands for all that have its scope, whose globs are then tried once.
			if c.kind == scopeRoot && !firstOfScope || c.kind <= identifier && counts[c.key] > most {
				continue
			}
			postings[c.key] = endian.AppendUint32(postings[c.key], uint32(card)<<8|uint32(weigh(c)))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(postings)) {
		t.sections[sortedKeys] = endian.AppendUint64(t.sections[sortedKeys], uint64(key))
		t.appendItem(postingEnds, postings[key])
	}
}

// weigher returns what each cue of a card adds to a sign. A word adds more the
// fewer memories have it, and the fewer words its memory has.
func (t *Table) weigher(card int, counts map[Key]int) func(cue) uint8 {
	const usualTotal = 10
	n := float64(t.Len())
	scale := full * math.Log1p(n)
	rarity := func(c cue) float64 { return float64(c.weight) * math.Log1p(n/float64(counts[c.key])) / scale }
	total := 0.0
	for c := range t.cues(card) {
		if c.kind == word {
			total += rarity(c)
		}
	}
	return func(c cue) uint8 {
		switch c.kind {
		case word:
			return strength(rarity(c) / math.Sqrt(usualTotal*total))
		case tag:
			return strength(rarity(c))
		}
		return c.weight
	}
}
