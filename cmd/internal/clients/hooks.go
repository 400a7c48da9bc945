package clients

import (
	"slices"

	"github.com/kballard/go-shellquote"

	"github.com/open-memex/open-memex/cmd/internal/clients/confedit"
)

// hook is our command for one event, in the format that Claude Code began and
// Codex and Gemini CLI share: each event has groups, and each group has hooks.
type hook struct {
	event   string
	command []string
	// timeout is in the client's own unit.
	timeout int
}

func (s Site) hooks(c Client, timeout int, events ...string) []entry {
	entries := make([]entry, len(events))
	for i, event := range events {
		entries[i] = hook{event: event, command: s.command("hook", string(c)), timeout: timeout}
	}
	return entries
}

func (h hook) groups() confedit.Path { return confedit.Path{"hooks", h.event} }

// find returns the paths of our hooks for the event.
func (h hook) find(doc *confedit.Doc) (ours []confedit.Path) {
	for g := range doc.Len(h.groups()) {
		group := h.groups().At(g).To("hooks")
		for i := range doc.Len(group) {
			words, _ := shellquote.Split(doc.String(group.At(i).To("command"))) // ours always splits
			if startsUs(words, h.command) && slices.Contains(words, "hook") {
				ours = append(ours, group.At(i))
			}
		}
	}
	return ours
}

func (h hook) survey(doc *confedit.Doc) found {
	if len(h.find(doc)) > 0 {
		return foundOurs
	}
	return 0
}

func (h hook) install(doc *confedit.Doc) {
	type command struct {
		Type    string `json:"type"`
		Command string `json:"command"`
		Timeout int    `json:"timeout"`
	}
	ours := h.find(doc)
	if len(ours) == 0 {
		doc.Append(h.groups(), map[string][]command{"hooks": {{"command", shellquote.Join(h.command...), h.timeout}}})
		return
	}
	at := ours[0].To("command")
	current, _ := shellquote.Split(doc.String(at))
	if want := refreshed(current, h.command); !slices.Equal(current, want) {
		doc.Set(at, shellquote.Join(want...))
	}
}

func (h hook) remove(doc *confedit.Doc) {
	for _, path := range slices.Backward(h.find(doc)) {
		if group := path[:len(path)-2]; doc.Len(group.To("hooks")) == 1 {
			path = group // with any matcher, which means nothing alone
		}
		doc.Delete(path)
	}
}
