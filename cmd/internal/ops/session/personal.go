package session

import (
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/capture"
)

// withoutPersonal keeps what is personal out of the digest, which is the project's.
func withoutPersonal(words string, found []capture.Capture) string {
	for _, c := range found {
		if c.Scope != memex.Personal {
			continue
		}
		for line := range strings.SplitSeq(c.Content, "\n") {
			words = withoutSentence(words, line)
		}
	}
	return words
}

// withoutSentence drops each part, with the "remember that" which leads up to it.
func withoutSentence(text, part string) string {
	pieces := strings.Split(text, part)
	for i, before := range pieces[:len(pieces)-1] {
		pieces[i] = strings.TrimRightFunc(before, func(r rune) bool { return !strings.ContainsRune(".!?\n。！？", r) })
	}
	return strings.Join(pieces, " ")
}

// repeatsPersonal reports whether text, from an answer, reads back what the
// turn's prompt gave to the personal store.
func (c conversation) repeatsPersonal(turn journal.Turn, text string) bool {
	return slices.ContainsFunc(turn.Personal, func(id memex.ID) bool {
		f, err := c.ws.Source(memex.InPersonal).Read(id)
		return err != nil || journal.Repeats(text, f.Memory) // if it was just forgotten, all the more
	})
}

// quotesPersonal reports whether text repeats a personal memory, however the agent
// came by it. If that cannot be found out, it says so too.
func (c conversation) quotesPersonal(text string) bool {
	if !c.ws.Access.Scope.Covers(memex.InPersonal) {
		return false
	}
	snapshot, err := c.ws.Snapshot(memex.Personal)
	if err != nil {
		return true
	}
	alike, err := snapshot.Search(view.Query(c.ws, text))
	if err != nil {
		return true
	}
	var shown journal.Agent
	if c.trail != "" {
		shown.Shown = c.trail.Trail().Everything()
	}
	return slices.ContainsFunc(alike.Hits, func(hit index.Hit) bool {
		f, err := c.ws.Read(hit.Entry)
		return err != nil || journal.Quotes(text, f.Memory, shown.Knows(f.ID))
	})
}
