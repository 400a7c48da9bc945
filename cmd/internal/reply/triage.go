package reply

import (
	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops/triage"
)

const reviewTask = `Prepare the user's review of these memories. Decide nothing for them.
- Check each draft and capture against the code. Say whether you would share it, keep it private or forget it, and why.
- Where a wording is unclear or lacks applies_to or anchors, offer a better one, and save it with memory_supersede after a yes.
- For a high doubt, say whether the memory still holds. For a near duplicate, say whether to merge.
- End with a short list, and tell the user to run ` + "`open-memex review`" + ` in a terminal, which takes one key for each.
`

// Review is the prompt with which an agent prepares a pass.
func Review(items []triage.Item) string {
	if len(items) == 0 {
		return "Tell the user that no memory waits for their review."
	}
	var lines []string
	for _, it := range items {
		line := string(it.Kind) + ": " + modeltext.Memory(it.Memory)
		if it.Other != nil {
			line += "\n  beside: " + modeltext.Memory(*it.Other)
		}
		lines = append(lines, line)
	}
	return reviewTask + firstOf(lines, "review")
}
