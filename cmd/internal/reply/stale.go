package reply

import (
	"fmt"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops/stale"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/cmd/internal/view"
)

const howToSettle = "If it still holds, call memory_stale with action revalidate and its id " +
	"(give anchors if its code is now elsewhere, or drop_gone). If not, call memory_supersede with what is true now. " +
	"If nothing takes its place, ask the user before memory_forget."

func Stale(_ stale.ActRequest, acted stale.Acted) string {
	switch acted.Action {
	case stale.Diffing:
		return difference(acted.Diff)
	case stale.Flagging:
		return fmt.Sprintf("Flagged id=%s. It counts as stale until it is revalidated.", acted.Memories[0].ID)
	case stale.Revalidating:
		return revalidated(acted.Result)
	}
	return doubts(acted.Memories)
}

// doubts gives the memories in low doubt a few words each, and only once no other is left.
func doubts(all []view.Memory) string {
	high := slices.DeleteFunc(slices.Clone(all), func(v view.Memory) bool { return v.Doubt != doubt.High })
	if len(high) > 0 {
		fenced, shown := numbered(high, 1, getTool)
		left := len(high) - shown
		return fenced + "\nFor each, action diff shows its code then and now. " + howToSettle +
			sentence(left > 0, fmt.Sprintf("%d more were left out; list again after settling these.", left))
	}
	if len(all) == 0 {
		return "No memory is stale."
	}
	lines := make([]string, len(all))
	for i, v := range all {
		lines[i] = "id=" + string(v.ID) + " " + modeltext.Word(v.Stale)
	}
	return "No memory is in high doubt. The code under these has changed, but most such memories still hold; " +
		"leave them unless the user asks.\n" + modeltext.Fence(firstOf(lines, "stale list"))
}

func difference(d stale.Difference) string {
	const textBytes = 2000
	var lines []string
	for _, c := range slices.Concat(d.Anchors, d.Names) {
		lines = append(append(lines, c.Heading()), c.Patch()...)
	}
	code, cut := textutil.Clip(modeltext.Text(strings.Join(lines, "\n")), listBudget-2*textBytes)
	memory := modeltext.Label(d.Memory) + " — " + modeltext.Gist(d.Memory.Content, textBytes)
	return modeltext.Fence(memory+"\n    "+code) + "\n" + howToSettle +
		sentence(cut, "The diff is cut short; read the file for the rest.")
}

func revalidated(result stale.Result) string {
	const codeBytes = 2000
	v := result.Memories[0]
	reply := fmt.Sprintf("Revalidated id=%s.", v.ID) +
		sentence(len(v.Anchors) > 0, "Anchored to "+modeltext.Word(fmt.Sprint(v.Anchors))+".") +
		sentence(result.Rewritten && source.Of(v.Location).Tracked, "The change is in the work tree; memory_submit commits it.")
	var taken strings.Builder
	for _, code := range result.Code[v.ID] {
		taken.WriteString(code.Anchor.String() + "\n" + code.Text)
	}
	if taken.Len() == 0 {
		return reply
	}
	text, _ := textutil.Clip(modeltext.Text(strings.TrimSpace(taken.String())), codeBytes)
	return reply + " If this is not the code that it speaks of, revalidate again with anchors.\n" + modeltext.Fence(text)
}
