package check

import (
	"cmp"
	"slices"

	"github.com/open-memex/open-memex/memex"
)

// change is what git knows of the way from a base to the work tree.
type change struct {
	// base is the revision as it was named.
	base string
	// edited holds each memory whose file the change adds or alters, as it was
	// before; an added one is the zero Memory.
	edited map[memex.ID]memex.Memory
	// deleted are the ids that the base once had, and has no more.
	deleted map[memex.ID]bool
	// unforgotten are the paths that the change deleted and that merging it would keep.
	unforgotten []string
	// renamedFrom pairs the files of the base's history that git takes for one.
	renamedFrom map[memex.ID]memex.ID
	// departed are versions of the memories that the work tree no longer has.
	departed []memex.Memory
	// written are the versions that the change's own commits wrote.
	written []memex.Memory
	// touched are the anchors whose code the change alters.
	touched map[memex.Anchor]bool
	// paths are the other files that it changes, and broken says where it breaks each memory's guard.
	paths  []string
	broken map[memex.ID][]memex.Problem
}

func (c change) problems(files folder) []memex.Problem {
	var problems []memex.Problem
	for _, path := range c.unforgotten {
		problems = append(problems, file{File: memex.File{Path: path}}.warnf(1, "if it should go, merge "+c.base+" and forget it again",
			"this change deleted %s, but merging with %s brings it back", idOf(path), c.base))
	}
	for _, f := range files.valid() {
		if before, ok := c.edited[f.ID]; ok {
			problems = slices.Concat(problems, raisedState(f, before), c.revived(f), c.movedRecord(f, before), c.movedStatus(f, before))
			problems = append(problems, weakenedGuard(f, before)...)
		}
	}
	return problems
}

// raisedState names a claim of review, which only the reviewer of this change can enforce.
func raisedState(f file, before memex.Memory) []memex.Problem {
	const hint = "a state in a file is only a claim; merge it if the team has really reviewed this text"
	ladder := []memex.ReviewState{memex.Rejected, memex.Proposed, memex.Approved, memex.Published}
	from, to, line := cmp.Or(before.State(), memex.Proposed), f.State(), f.keyLine("review_state")
	switch raised := slices.Index(ladder, to) > slices.Index(ladder, from); {
	case raised && before.ID == "":
		return []memex.Problem{f.warnf(line, hint, "this change raises a review state: it adds %s as %s", f.ID, to)}
	case raised:
		return []memex.Problem{f.warnf(line, hint, "this change raises the review state of %s from %s to %s", f.ID, from, to)}
	case to.Reviewed() && f.Content != before.Content:
		return []memex.Problem{f.warnf(line, hint, "this change rewords %s and raises the new text to %s", f.ID, to)}
	case to.Reviewed() && f.ApprovalHash() != before.ApprovalHash():
		return []memex.Problem{f.warnf(line, hint, "this change gives %s other globs or another guard, and keeps it %s", f.ID, to)}
	}
	return nil
}

// revived finds what a branch stacked on a squashed one brings back.
func (c change) revived(f file) []memex.Problem {
	if !c.deleted[f.ID] {
		return nil
	}
	return []memex.Problem{f.warnf(1, "delete the file, unless the memory is meant to return",
		"this change brings back %s, which %s has deleted", f.ID, c.base)}
}

// Git takes a deleted memory and a similar new one for a rename, and merges
// another branch's edit of the old file into the new one without a conflict.
const falseRenameHint = "if git took two memories for one renamed file, restore these lines; `open-memex init --git` prevents that"

// movedRecord finds an approval or rejection that was given to another memory.
func (c change) movedRecord(f file, before memex.Memory) []memex.Problem {
	foreignApproval := f.ApprovedHash != "" && f.ApprovedHash != before.ApprovedHash && !f.CoveredBy(f.ApprovedHash)
	newRejection := f.ReviewState == memex.Rejected && before.ReviewState != memex.Rejected
	for _, other := range c.departed {
		approval := foreignApproval && other.CoveredBy(f.ApprovedHash)
		rejection := newRejection && other.ReviewState == memex.Rejected && other.ReviewNote == f.ReviewNote
		if approval || rejection && !c.wroteItself(f, before, func(m memex.Memory) bool { return m.ReviewState == memex.Rejected }) {
			return []memex.Problem{f.warnf(f.keyLine("review_state"), falseRenameHint,
				"the review record of %s belongs to %s: a false rename moved it", f.ID, other.ID)}
		}
	}
	if from, ok := c.renamedFrom[f.ID]; ok && newRejection {
		return []memex.Problem{f.warnf(f.keyLine("review_state"), falseRenameHint,
			"the rejection of %s may be meant for %s, and moved by a false rename", f.ID, from)}
	}
	return nil
}

// movedStatus finds a memory that was retired in another's place.
func (c change) movedStatus(f file, before memex.Memory) []memex.Problem {
	if f.Status == memex.Active || f.Status == before.Status {
		return nil
	}
	same := func(m memex.Memory) bool { return m.Status == f.Status && m.SupersededBy == f.SupersededBy }
	if i := slices.IndexFunc(c.departed, same); i >= 0 && !c.wroteItself(f, before, same) {
		return []memex.Problem{f.warnf(f.keyLine("status"), falseRenameHint,
			"the status %s of %s belongs to %s: a false rename moved it", f.Status, f.ID, c.departed[i].ID)}
	}
	// A rebase rewrites the commit, and leaves only the rename as evidence.
	if from, ok := c.renamedFrom[f.ID]; ok {
		return []memex.Problem{f.warnf(f.keyLine("status"), falseRenameHint,
			"the status %s of %s may be meant for %s, and moved by a false rename", f.Status, f.ID, from)}
	}
	return nil
}

// wroteItself reports whether the change gave f a mark by an edit of its own.
// A mark that only a merge produced is not, nor one that f was born with.
func (c change) wroteItself(f file, before memex.Memory, marked func(memex.Memory) bool) bool {
	var with, without, others bool
	for _, m := range c.written {
		own := m.ID == f.ID
		with = with || own && marked(m)
		without = without || own && !marked(m)
		others = others || !own && marked(m)
	}
	if before.ID == "" {
		return with && without
	}
	return with || !others
}
