package mcpserver

import (
	"fmt"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// A reply stays under 16 KB: its body, then the outbox notice and warnings.
const (
	maxBody         = 14000
	maxWarnings     = 3
	maxWarningBytes = 400
	// listBudget leaves a body room for the fence and a line on either side.
	listBudget = maxBody - 1000
	// minExcerpt is how much of a long memory a list shows at the least.
	minExcerpt = 400
)

// What several tools add to a reply.
const (
	maskedNote  = "A secret or private span was masked before saving."
	pendingNote = "The old one is the team's, so it stays live, marked replacement pending, until the new one is submitted."
)

// numbered returns a fenced list that starts at number first and fits a reply,
// and how many views it holds. Long texts are shortened before any is left out.
func numbered(views []store.View, first int) (fenced string, shown int) {
	const labelRoom = 250
	share := max(minExcerpt, listBudget/max(1, len(views))-labelRoom)
	var lines strings.Builder
	lines.Grow(min(listBudget, len(views)*minExcerpt))
	for i, v := range views {
		content := modeltext.Text(v.Content)
		if short, cut := modeltext.Clip(content, share); cut {
			content = fmt.Sprintf("%s… (%d bytes in all; memory_get has the rest)", short, len(v.Content))
		}
		line := fmt.Sprintf("%d. %s — %s\n", first+i, modeltext.Label(v), content)
		if lines.Len()+len(line) > listBudget {
			break
		}
		lines.WriteString(line)
		shown++
	}
	return modeltext.Fence(lines.String()), shown
}

// bounded is the last guard of a reply's size; tools shorten their own more gracefully.
func bounded(text string, limit int) string {
	const notice = "\n(The rest was left out. Ask for less, or use the open-memex command line.)"
	if len(text) <= limit {
		return text
	}
	text, _ = modeltext.Clip(text, limit-len(notice)-len(modeltext.Close)-1)
	if strings.Count(text, modeltext.Open) > strings.Count(text, modeltext.Close) {
		text += "\n" + modeltext.Close
	}
	return text + notice
}

func failureText(e *memex.Error) string {
	text := fmt.Sprintf("error (%s): %s", e.Code, modeltext.Text(e.Message))
	if e.Revision != "" {
		text += "\ncurrent revision: " + string(e.Revision)
	}
	return text + "\nhint: " + modeltext.Text(e.Hint)
}

func warningsText(warnings []memex.Problem) string {
	var b strings.Builder
	for _, w := range warnings[:min(maxWarnings, len(warnings))] {
		line, _ := modeltext.Clip(modeltext.Text(w.String()+" ("+w.Hint+")"), maxWarningBytes)
		b.WriteString("\nwarning: " + line)
	}
	if more := len(warnings) - maxWarnings; more > 0 {
		fmt.Fprintf(&b, "\nwarning: and %d more; `open-memex check` lists them", more)
	}
	return b.String()
}

// ids returns "id=a, id=b".
func ids(all []memex.ID) string {
	cited := make([]string, len(all))
	for i, id := range all {
		cited[i] = "id=" + string(id)
	}
	return strings.Join(cited, ", ")
}

// sentence returns text after a space if it applies, and otherwise nothing.
func sentence(applies bool, text string) string {
	if applies {
		return " " + text
	}
	return ""
}
