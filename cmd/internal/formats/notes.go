package formats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/internal/lazy"
	"github.com/open-memex/open-memex/memex"
)

// noteIndex lists the notes of Claude Code's auto memory, each of which is a file with one fact.
const noteIndex = "MEMORY.md"

func (f frontMatter) isNote() bool {
	return f.name != "" && slices.Contains([]string{"user", "feedback", "project", "reference"}, f.kind)
}

// note takes a whole file for one memory. What is about the user, or was said by them, is personal.
func (s *Source) note(p page, front frontMatter, at Position, body string) {
	body = strings.TrimSpace(body)
	summary := cmp.Or(front.description, front.name)
	text := body
	if !strings.Contains(memex.Fold(body), memex.Fold(summary)) {
		text = summary + "\n\n" + body
	}
	r := p.record(at.Line, text, body)
	r.Memory.Tags = append(r.Memory.Tags, slug(front.name))
	r.Scope = cmp.Or(r.Scope, memex.Project)
	if front.kind == "user" || front.kind == "feedback" {
		r.Scope, r.Memory.Type = memex.Personal, memex.TypePreference
	}
	s.add(r)
}

// withoutIndex makes a table of contents of the lines that only point to notes.
func withoutIndex(body string) string { return indexEntry().ReplaceAllString(body, "- [note](#)") }

var indexEntry = lazy.Regexp(`(?m)^[-*] \[[^\]\n]*\]\([^):\n]+\.md\).*$`)
