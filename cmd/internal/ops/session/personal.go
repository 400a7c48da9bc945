package session

import (
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/store/journal"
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

// quotesPersonal reports whether text repeats a personal memory, however the speaker came by it.
func (c conversation) quotesPersonal(text string) bool {
	var shown []journal.Shown
	if c.trail != "" {
		shown = c.trail.Trail().Everything()
	}
	return c.ws.QuotesPersonal(text, shown)
}

// knowsWithdrawn reports whether the agent may have read a personal memory that was forgotten or reworded since.
func (c conversation) knowsWithdrawn() bool {
	if c.trail == "" || !c.ws.Access.Scope.Covers(memex.InPersonal) {
		return false
	}
	trail := c.trail.Trail()
	return len(trail.Agents) > 0 && trail.Withdrawal != c.ws.LastWithdrawal()
}

// copiesPersonal reports whether a capture would put a personal memory into the project.
func (c conversation) copiesPersonal(one capture.Capture) bool {
	return one.Scope != memex.Personal && c.ws.RefusePersonal(one.Content, "") != nil
}
