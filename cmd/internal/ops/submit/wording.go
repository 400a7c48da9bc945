package submit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// mostListed keeps a list of memories short enough for a command line and a tool's reply.
const mostListed = 25

// title serves as a commit's subject too.
func title(items []*item) string {
	verb := items[0].verb()
	if slices.ContainsFunc(items, func(it *item) bool { return it.verb() != verb }) {
		verb = "Update"
	}
	switch it := items[0]; {
	case len(items) > 1:
		return fmt.Sprintf("%s %d memories", verb, len(items))
	case it.edit == gitsync.EditDeleted: // its words are to be forgotten
		return fmt.Sprintf("%s memory %s", verb, it.ID)
	default:
		return fmt.Sprintf("%s memory: %s", verb, gist(it.Memory))
	}
}

func (it *item) verb() string {
	switch {
	case it.edit == gitsync.EditDeleted:
		return "Forget"
	case it.edit == gitsync.EditModified:
		return "Update"
	case len(rules.ReplacedBy(it.Memory)) > 0:
		return "Replace"
	}
	return "Add"
}

// body is the text of the pull request, in Markdown.
func body(items []*item) string {
	return "Memories for this project's coding agents. Please check that each is true and worth keeping.\n\n" + list(items, markdown)
}

func commitMessage(items []*item) string { return title(items) + "\n\n" + list(items, inert) }

func list(items []*item, quote func(string) string) string {
	var lines []string
	for _, it := range items[:min(len(items), mostListed)] {
		line := fmt.Sprintf("- %s %s: %s", it.verb(), quote(modeltext.Word(string(it.Type))), quote(modeltext.Gist(it.Content, modeltext.GistBytes)))
		switch {
		case it.edit == gitsync.EditDeleted:
			line = "- Forget " + quote(string(it.ID))
		case it.Status != memex.Active:
			line += " (now " + string(it.Status) + ")"
		case it.edit == gitsync.EditModified:
			line += " (" + string(it.State()) + ")"
		}
		lines = append(lines, line)
	}
	if more := len(items) - mostListed; more > 0 {
		lines = append(lines, fmt.Sprintf("- and %d more", more))
	}
	return strings.Join(lines, "\n")
}

// gist is the start of m's text, short enough for a subject line.
func gist(m memex.Memory) string {
	const most = 56
	text := []rune(inert(modeltext.Gist(m.Content, modeltext.GistBytes)))
	if len(text) <= most {
		return strings.TrimSuffix(string(text), ".")
	}
	start := string(text[:most])
	if space := strings.LastIndexByte(start, ' '); space > most/2 {
		start = start[:space]
	}
	return strings.TrimRight(start, ",;:") + "…"
}

// inert keeps a commit message that quotes "fixes #12" or "[skip ci]" from doing that.
func inert(text string) string {
	for _, digit := range "0123456789" {
		text = strings.ReplaceAll(text, "#"+string(digit), "# "+string(digit))
	}
	if lower := strings.ToLower(text); strings.Contains(lower, "skip") || strings.Contains(lower, "[no ci]") {
		return strings.NewReplacer("[", "(", "]", ")").Replace(text)
	}
	return text
}

// markdown escapes markup. No escape stops a mention, a reference or a link, so
// those go in code spans.
func markdown(text string) string {
	var out strings.Builder
	for word := range strings.FieldsSeq(text) {
		out.WriteByte(' ')
		if strings.ContainsAny(word, "@#") || strings.Contains(word, "://") {
			out.WriteString("`" + strings.ReplaceAll(word, "`", "'") + "`")
			continue
		}
		for _, r := range word {
			if strings.ContainsRune("\\`*_[]<>~&$", r) {
				out.WriteByte('\\')
			}
			out.WriteRune(r)
		}
	}
	return strings.TrimSpace(out.String())
}
