package tidy

import (
	"github.com/kballard/go-shellquote"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// command quotes its words, which may be a user's, for a POSIX shell.
func command(words ...string) string { return "open-memex " + shellquote.Join(words...) }

func archive(e index.Entry) string { return command("status", string(e.ID), string(memex.Archived)) }

// replace retires older, in favour of newer where that can be recorded.
func replace(older, newer index.Entry) string {
	if older.Status != memex.Active || newer.Slot != "" || older.Location.Scope() != newer.Location.Scope() {
		return archive(older)
	}
	return command("relate", string(newer.ID), string(memex.LinkSupersedes), string(older.ID))
}

// keepBoth links a pair, which tidy then leaves alone. The link goes into a private file if there is one.
func keepBoth(a, b index.Entry) string {
	if shared(a) {
		a, b = b, a
	}
	return command("relate", string(a.ID), string(memex.LinkRelatedTo), string(b.ID))
}

func unrelate(from memex.ID, typ memex.LinkType, to memex.ID) string {
	return command("relate", string(from), string(typ), string(to), "--remove")
}
