package submit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// description lets a reviewer judge each memory without opening its file. It stays within what every forge takes.
func description(changes []*item, before map[memex.ID]*item) string {
	const mostBytes = 50_000
	text := "Memories for this project's coding agents. Please check that each is true, worth keeping, and applies where it says.\n"
	for i, it := range changes {
		section := describe(it, before)
		if len(text)+len(section) > mostBytes {
			return text + fmt.Sprintf("\nThe files have %d more.\n", len(changes)-i)
		}
		text += section
	}
	return text
}

func describe(it *item, before map[memex.ID]*item) string {
	var b strings.Builder
	fmt.Fprintf(&b, "\n### %s %s %s\n", it.verb(), markdown(modeltext.Word(string(it.Type))), code(string(it.ID)))
	if it.edit == gitsync.EditDeleted { // its words are to be forgotten
		return b.String()
	}
	b.WriteString("\n" + blockquote(it.Content) + "\n")
	note := func(label string, values ...string) {
		for i := range values {
			values[i] = code(values[i])
		}
		if len(values) > 0 && values[0] != code("") {
			fmt.Fprintf(&b, "- %s: %s\n", label, strings.Join(values, ", "))
		}
	}
	note("Applies to", slices.Clone(it.AppliesTo)...)
	for _, a := range it.Anchors {
		note("About the code at", a.String())
	}
	note("Forbids new lines that match", it.Guard.Forbid)
	note("Needs a change to", slices.Clone(it.Guard.With)...)
	note("Asks before a command that matches", it.Guard.Command)
	if it.Status != memex.Active {
		note("Status", string(it.Status))
	}
	fmt.Fprintf(&b, "- Importance %d of 5; origin: %s\n", it.Importance, code(string(it.Origin)))
	for _, id := range append(rules.ReplacedBy(it.Memory), it.ID) {
		if old := before[id]; old != nil && old.Content != it.Content {
			b.WriteString("\nIn place of:\n\n" + blockquote(old.Content))
		}
	}
	return b.String()
}

func blockquote(text string) string {
	const mostBytes = 4000
	quoted := ""
	for line := range strings.Lines(textutil.Shorten(text, mostBytes)) {
		quoted += "> " + markdown(modeltext.Text(line)) + "\n"
	}
	return quoted
}

func code(text string) string {
	text = strings.Join(strings.Fields(modeltext.Text(text)), " ")
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}
