package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/internal/glob"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/typed"
)

func (m *merger) mergeLists() {
	mergeList(m, "tags", memex.MaxListItems, func(m *memex.Memory) *[]string { return &m.Tags })
	mergeList(m, "aliases", memex.MaxListItems, func(m *memex.Memory) *[]string { return &m.Aliases })
	mergeList(m, "anchors", memex.MaxListItems, func(m *memex.Memory) *[]memex.Anchor { return &m.Anchors })
	mergeList(m, "links", memex.MaxLinks, func(m *memex.Memory) *[]memex.Link { return &m.Links })
	m.mergeAppliesTo()
}

// mergeAppliesTo merges globs as a set. One that takes files out works only
// after the others, so where both sides changed such a list it goes last.
func (m *merger) mergeAppliesTo() {
	at := func(m *memex.Memory) *[]string { return &m.AppliesTo }
	mergeList(m, "applies_to", memex.MaxListItems, at)
	switch globs := m.out.AppliesTo; {
	case slices.Equal(globs, m.ours.AppliesTo) && slices.Equal(globs, m.theirs.AppliesTo):
		m.out.AppliesToLine = min(m.ours.AppliesToLine, m.theirs.AppliesToLine)
	case slices.Equal(globs, m.ours.AppliesTo):
		m.out.AppliesToLine = m.ours.AppliesToLine
	case slices.Equal(globs, m.theirs.AppliesTo):
		m.out.AppliesToLine = m.theirs.AppliesToLine
	default:
		including := glob.Including(globs)
		excluding := slices.DeleteFunc(slices.Clone(globs), func(g string) bool { return slices.Contains(including, g) })
		m.out.AppliesTo = slices.Concat(including, excluding)
	}
}

// mergeList merges a list as a set. Only a result over the limit needs a person.
func mergeList[T comparable](m *merger, name Field, limit int, at func(*memex.Memory) *[]T) {
	byText := func(a, b T) int { return strings.Compare(jsonText(a), jsonText(b)) }
	*at(&m.out) = mergeSet(*at(&m.base), *at(&m.ours), *at(&m.theirs), byText)
	if len(*at(&m.out)) > limit {
		m.dispute(valueAt(name, at, jsonText[[]T]))
	}
}

// mergeSet keeps the additions and the removals of both sides.
func mergeSet[T comparable](base, ours, theirs []T, compare func(a, b T) int) []T {
	inBase, inOurs, inTheirs := setOf(base), setOf(ours), setOf(theirs)
	return slices.DeleteFunc(mergeOrder(base, ours, theirs, compare), func(item T) bool {
		return inBase[item] && (!inOurs[item] || !inTheirs[item])
	})
}

// mergeOrder returns every item of the three lists once, in an order that does
// not depend on which side is ours: that of the only side that changed, or else
// the base's with the additions sorted after it.
func mergeOrder[T comparable](base, ours, theirs []T, compare func(a, b T) int) []T {
	first := base
	switch {
	case slices.Equal(ours, base):
		first = theirs
	case slices.Equal(theirs, base), slices.Equal(theirs, ours):
		first = ours
	}
	rest := slices.Concat(base, ours, theirs)
	slices.SortFunc(rest, compare)
	seen := map[T]bool{}
	return slices.DeleteFunc(slices.Concat(first, rest), func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

func setOf[T comparable](list []T) map[T]bool {
	set := make(map[T]bool, len(list))
	for _, item := range list {
		set[item] = true
	}
	return set
}

// spot is where in a file comments stand.
type spot struct{ key, item string }

// mergeComments never asks a person: where both sides wrote at one spot, both remarks stay.
func (m *merger) mergeComments() {
	baseSpots, base := commentsBySpot(m.base)
	ourSpots, ours := commentsBySpot(m.ours)
	theirSpots, theirs := commentsBySpot(m.theirs)
	compare := func(a, b spot) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.item, b.item)) }
	for _, s := range mergeOrder(baseSpots, ourSpots, theirSpots, compare) {
		b, o, t := base[s], ours[s], theirs[s]
		c := memex.Comment{
			Key: s.key, Item: s.item,
			Above:  mergeRemarks(b.Above, o.Above, t.Above),
			Beside: mergeRemarks(b.Beside, o.Beside, t.Beside),
			Below:  mergeRemarks(b.Below, o.Below, t.Below),
		}
		if c.Above+c.Beside+c.Below != "" {
			m.out.Comments = append(m.out.Comments, c)
		}
	}
}

func commentsBySpot(m memex.Memory) ([]spot, map[spot]memex.Comment) {
	var spots []spot
	comments := map[spot]memex.Comment{}
	for _, c := range m.Comments {
		s := spot{c.Key, c.Item}
		if first, repeated := comments[s]; repeated {
			c.Above = typed.JoinComments(first.Above, first.Beside, first.Below, c.Above)
		}
		spots, comments[s] = append(spots, s), c
	}
	return spots, comments
}

// mergeRemarks merges comment lines as a set, and keeps each side's lines in their order.
func mergeRemarks(base, ours, theirs string) string {
	if side, ok := (Conflict{Base: base, Ours: ours, Theirs: theirs}).winner(); ok {
		if side == Ours {
			return ours
		}
		return theirs
	}
	lines := func(s string) []string { return strings.Split(s, "\n") }
	both := lines(min(ours, theirs) + "\n" + max(ours, theirs))
	inOrder := func(a, b string) int { return slices.Index(both, a) - slices.Index(both, b) }
	return typed.JoinComments(mergeSet(lines(base), lines(ours), lines(theirs), inOrder)...)
}
