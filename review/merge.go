package review

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/open-memex/open-memex/memex"
)

// Versions are the three states of one memory in a merge. A version is nil
// where that side has no such file.
type Versions struct{ Base, Ours, Theirs *memex.Memory }

// Side is one of the two versions being merged.
type Side string

// The sides.
const (
	Ours   Side = "ours"
	Theirs Side = "theirs"
)

// Field is a top-level key of a memory file, or WholeFile.
type Field string

// WholeFile is in conflict when one side deleted what the other changed, or
// when the sides are different memories.
const WholeFile Field = "file"

// Choices are the sides that a person took. Only those for fields in conflict count.
type Choices map[Field]Side

// Conflict is a field that the sides changed in different ways. A value is
// empty where that side has none.
type Conflict struct {
	Field  Field  `json:"field"`
	Base   string `json:"base"`
	Ours   string `json:"ours"`
	Theirs string `json:"theirs"`
}

// ParseVersions reads the three files of the memory id at a location. No bytes
// mean no file. A base that cannot be read counts as none, since git's own
// merge of several ancestors may hold conflict markers.
func ParseVersions(id memex.ID, at memex.Location, base, ours, theirs []byte) (Versions, error) {
	parse := func(data []byte) (*memex.Memory, error) {
		if len(data) == 0 {
			return nil, nil
		}
		m, _, err := memex.Decode(data, id, at)
		if err != nil {
			return nil, err
		}
		return &m, nil
	}
	var v Versions
	var err error
	v.Base, _ = parse(base)
	if v.Ours, err = parse(ours); err != nil {
		return Versions{}, fmt.Errorf("our version of %s cannot be read: %w", id, err)
	}
	if v.Theirs, err = parse(theirs); err != nil {
		return Versions{}, fmt.Errorf("their version of %s cannot be read: %w", id, err)
	}
	return v, nil
}

// Merge combines the sides field by field. If conflicts remain that take does
// not settle, it returns only those. Otherwise it returns the merged memory,
// which is nil if it is deleted. Swapping the sides does not change the result.
func (v Versions) Merge(take Choices) (*memex.Memory, []Conflict) {
	if !v.sameMemory() {
		return v.mergeWhole(take[WholeFile])
	}
	m := v.mergeFields(take)
	if len(m.conflicts) > 0 {
		return nil, m.conflicts
	}
	return &m.out, nil
}

func (v Versions) sameMemory() bool {
	return v.Ours != nil && v.Theirs != nil && v.Ours.ID == v.Theirs.ID
}

func (v Versions) mergeWhole(take Side) (*memex.Memory, []Conflict) {
	twoMemories := v.Ours != nil && v.Theirs != nil
	if only := cmp.Or(v.Ours, v.Theirs); !twoMemories && only != nil && v.Base != nil && v.Base.ID != only.ID {
		return only, nil // both deleted the base, which git took for this memory's earlier name
	}
	c := Conflict{Field: WholeFile, Base: fileText(v.Base), Ours: fileText(v.Ours), Theirs: fileText(v.Theirs)}
	side, ok := c.winner()
	if !ok || twoMemories {
		side = take
	}
	switch side {
	case Ours:
		return v.Ours, nil
	case Theirs:
		return v.Theirs, nil
	}
	return nil, []Conflict{c}
}

func fileText(m *memex.Memory) string {
	if m == nil {
		return ""
	}
	data, err := memex.Encode(*m)
	if err != nil {
		data = memex.EncodeJSON(*m)
	}
	return string(data)
}

// winner is the rule for a single value: a one-sided change wins, and equal changes agree.
func (c Conflict) winner() (Side, bool) {
	if c.Ours == c.Base {
		return Theirs, true
	}
	return Ours, c.Theirs == c.Base || c.Theirs == c.Ours
}

// merger is one merge of two versions of the same memory.
type merger struct {
	base, ours, theirs memex.Memory
	take               Choices
	// out holds our value in each field that is in conflict.
	out       memex.Memory
	conflicts []Conflict
	// toTheirs turns those fields of out to their values.
	toTheirs []func(*memex.Memory)
}

func (v Versions) mergeFields(take Choices) *merger {
	m := &merger{ours: v.Ours.Clone(), theirs: v.Theirs.Clone(), take: take}
	m.ours.Normalize()
	m.theirs.Normalize()
	// An empty base has only the values that a file leaves out.
	m.base = memex.Memory{Status: memex.Active, Origin: memex.OwnerStatement, Importance: memex.DefaultImportance}
	if v.Base != nil && v.Base.ID == v.Ours.ID {
		m.base = v.Base.Clone()
		m.base.Normalize()
	}

	m.out.ID = m.ours.ID
	for _, f := range values(m.ours.Fact != nil || m.theirs.Fact != nil) {
		m.mergeValue(f)
	}
	m.mergeLists()
	m.mergeGuard()
	m.mergeTimes()
	m.mergeRecord()
	m.mergeExtras()
	m.mergeComments()
	m.completeAlias(&m.out)
	return m
}

// mergeValue merges a field that changes as a whole.
func (m *merger) mergeValue(f value) {
	switch side, ok := m.compare(f).winner(); {
	case !ok:
		m.dispute(f)
	case side == Ours:
		f.copy(&m.out, &m.ours)
	default:
		f.copy(&m.out, &m.theirs)
	}
}

func (m *merger) compare(f value) Conflict {
	return Conflict{Field: f.name, Base: f.text(&m.base), Ours: f.text(&m.ours), Theirs: f.text(&m.theirs)}
}

// dispute applies a person's choice for f, or else records the conflict.
func (m *merger) dispute(f value) {
	if m.take[f.name] == Theirs {
		f.copy(&m.out, &m.theirs)
		return
	}
	f.copy(&m.out, &m.ours)
	if m.take[f.name] != Ours {
		m.conflicts = append(m.conflicts, m.compare(f))
		m.toTheirs = append(m.toTheirs, func(out *memex.Memory) { f.copy(out, &m.theirs) })
	}
}

func (m *merger) disputed(name Field) bool {
	return slices.ContainsFunc(m.conflicts, func(c Conflict) bool { return c.Field == name })
}

// completeAlias brings back the other half where one side removed the alias
// and its target, and a person kept the other side's change to one of them.
func (m *merger) completeAlias(out *memex.Memory) {
	if (out.Alias == "") != (out.Target == "") {
		out.Alias, out.Target = max(m.ours.Alias, m.theirs.Alias), max(m.ours.Target, m.theirs.Target)
	}
}
