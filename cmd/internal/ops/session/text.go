package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/cmd/internal/view"
)

// minEntryBytes is less than any cited memory takes, label included.
const minEntryBytes = 40

// excerpt cites a memory on a line of its own, shortened if it is long.
func excerpt(v view.Memory) string {
	const most = 1200
	text, cut := textutil.Clip(modeltext.Text(v.Content), most)
	if cut {
		text += fmt.Sprintf("… (%d bytes in all; get it by its id)", len(v.Content))
	}
	return modeltext.ShortLabel(v, true) + " — " + text + "\n"
}

// fenced is empty if there are no lines.
func fenced(heading, lines string) string {
	if lines == "" {
		return ""
	}
	return modeltext.Fence(heading + lines)
}

// paragraphs joins the texts that are not empty.
func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n")
}
