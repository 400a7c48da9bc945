package recall

import (
	"cmp"
	"maps"
	"slices"

	"github.com/open-memex/open-memex/internal/glob"
	"github.com/open-memex/open-memex/memex"
)

// Evidence is the signs that a conversation has given of each memory.
type Evidence map[Key]*Signs

const evidenceSize = 8 + int(SignCount)

// ParseEvidence reads what Bytes wrote.
func ParseEvidence(data []byte) Evidence {
	e := make(Evidence, len(data)/evidenceSize)
	for ; len(data) >= evidenceSize; data = data[evidenceSize:] {
		e[Key(endian.Uint64(data))] = new(Signs(data[8:]))
	}
	return e
}

// Bytes keeps the memories that are nearest to being due, so that its size is bounded.
func (e Evidence) Bytes() (data []byte) {
	const most = 256
	keys := slices.Sorted(maps.Keys(e))
	if len(keys) > most {
		keys = e.ranked(keys, fittedSize)[:most]
	}
	for _, key := range keys {
		data = append(endian.AppendUint64(data, uint64(key)), e[key][:]...)
	}
	return data
}

// ranked puts the best first.
func (e Evidence) ranked(keys []Key, memories int) []Key {
	type scored struct {
		key   Key
		score float64
	}
	all := make([]scored, len(keys))
	for i, key := range keys {
		all[i] = scored{key, e[key].Score(memories)}
	}
	slices.SortFunc(all, func(a, b scored) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.key, b.key)) })
	for i := range all {
		keys[i] = all[i].key
	}
	return keys
}

// Due is a memory that the evidence calls for.
type Due struct {
	Card
	Signs *Signs
	// Disputed is set if another memory may contradict or replace it.
	Disputed bool
}

// Due returns the memories that the evidence calls for and that are not yet
// shown, best first. One with a scope waits until the agent is within it.
func (o *Observer) Due(shown func(Key) bool) (due []Due) {
	const most = 32
	var keys []Key
	for key, signs := range o.Evidence {
		if signs.Score(o.Table.Len()) >= 0 && !shown(key) {
			keys = append(keys, key)
		}
	}
	for _, key := range o.Evidence.ranked(keys, o.Table.Len()) {
		for _, card := range o.Table.cards(key) {
			if d := o.Table.due(card, o.Evidence[key]); o.within(d) {
				due = append(due, d)
			}
		}
		if len(due) >= most {
			break
		}
	}
	return due
}

func (t *Table) due(card int, signs *Signs) Due {
	_, _, flags := t.row(card)
	return Due{t.card(card), signs, flags&isDisputed != 0}
}

func (o *Observer) within(d Due) bool {
	if len(o.files) > 0 {
		return slices.ContainsFunc(o.files, func(file string) bool { return glob.Covers(d.AppliesTo, file) })
	}
	return d.Signs[Scoped] == 0 || d.Signs[InScope] > 0 || !o.AtWork
}

// Note adds a sign that was found by other means than the table's.
func (o *Observer) Note(id memex.ID, sign Sign, share float64) {
	for _, card := range o.Table.cards(KeyOf(id)) {
		o.note(card, sign, share)
	}
}

func (o *Observer) note(card int, sign Sign, share float64) {
	key, _, flags := o.Table.row(card)
	signs := o.Evidence[key]
	if signs == nil {
		signs = new(Signs)
		o.Evidence[key] = signs
		for trait := Scoped; trait < SignCount; trait++ { // in the order of the flags
			signs[trait] = full * (flags >> (trait - Scoped) & 1)
		}
	}
	signs[sign] = max(signs[sign], strength(share))
}
