package sync

import (
	"slices"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/slot"
	"github.com/open-memex/open-memex/review"
)

// reconcile returns what both machines should hold of one memory, which is nil
// if it is forgotten. It fails where only a person can choose.
func reconcile(v review.Versions) (merged *memex.Memory, ok bool) {
	switch {
	case same(v.Ours, v.Theirs) || same(v.Theirs, v.Base):
		return v.Ours, true
	case same(v.Ours, v.Base):
		return v.Theirs, true
	case v.Ours != nil && v.Ours.Fact != nil && v.Theirs != nil && v.Theirs.Fact != nil:
		m := slot.Merge(*v.Ours, *v.Theirs)
		return &m, true
	}
	merged, conflicts := v.Merge(nil)
	return merged, len(conflicts) == 0
}

// same ignores how the files were laid out, but not their comments.
func same(a, b *memex.Memory) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Revision() == b.Revision() && slices.Equal(a.Comments, b.Comments)
}
