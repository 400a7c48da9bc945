package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Filter selects memories by type and tags. The zero value selects all.
type Filter struct {
	Type memex.Type
	// Tags must all be present, in any letter case.
	Tags []string
}

// Match reports whether f selects e.
func (f Filter) Match(e index.Entry) bool {
	if f.Type != "" && e.Type != f.Type {
		return false
	}
	for _, want := range f.Tags {
		if !slices.ContainsFunc(Tags(e.Tags), func(tag string) bool { return strings.EqualFold(tag, want) }) {
			return false
		}
	}
	return true
}

// Optional is memex.Choose for a value that may be left empty.
func Optional[T ~string](what, typed string, choices []T) (T, error) {
	if typed == "" {
		return "", nil
	}
	return memex.Choose(what, typed, choices)
}

// NewestFirst orders entries by creation, and within one second by id.
func NewestFirst(a, b index.Entry) int {
	return cmp.Or(b.CreatedAt.Compare(a.CreatedAt), cmp.Compare(b.ID, a.ID))
}

// OldestFirst is the reverse of NewestFirst.
func OldestFirst(a, b index.Entry) int { return NewestFirst(b, a) }
