// Package reply words the results of operations for a model. Each exported
// function of a request and a result is named by an entry of the catalog.
package reply

import (
	"fmt"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
)

// MaxBytes bounds a reply. With the notes that a server adds, it stays under 16 KB.
const MaxBytes = 14000

const (
	// listBudget leaves room for the fence and a line on either side.
	listBudget = MaxBytes - 1000
	// minExcerpt is how much of a long memory a list shows at the least.
	minExcerpt = 400
	// mostNamed bounds a list of ids or short lines.
	mostNamed = 40
)

// What several replies add.
const (
	maskedNote  = "A secret or private span was masked before saving."
	pendingNote = "The old one is the team's, so it stays live, marked replacement pending, until the new one is submitted."
)

// getTool reads a whole memory over MCP.
const getTool = "memory_get"

// numbered returns a fenced list that starts at number first and fits a reply,
// and how many views it holds. Long texts are shortened before any is left out,
// and name the tool get for the rest.
func numbered(views []view.Memory, first int, get string) (fenced string, shown int) {
	const labelRoom = 250
	share := max(minExcerpt, listBudget/max(1, len(views))-labelRoom)
	var lines strings.Builder
	lines.Grow(min(listBudget, len(views)*minExcerpt))
	for i, v := range views {
		content := modeltext.Text(v.Content)
		if short, cut := textutil.Clip(content, share); cut {
			content = fmt.Sprintf("%s… (%d bytes in all; %s has the rest)", short, len(v.Content), get)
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

// ids returns "id=a, id=b".
func ids(all []memex.ID) string {
	if len(all) == 0 {
		return ""
	}
	return "id=" + textutil.Join(all, ", id=")
}

// sentence returns text after a space if it applies, and otherwise nothing.
func sentence(applies bool, text string) string {
	if applies {
		return " " + text
	}
	return ""
}

// firstOf joins at most mostNamed lines, and counts the rest.
func firstOf(lines []string, command string) string {
	if more := len(lines) - mostNamed; more > 0 {
		lines = append(lines[:mostNamed], fmt.Sprintf("(%d more left out; `open-memex %s` lists them)", more, command))
	}
	return strings.Join(lines, "\n")
}
