package reply

import (
	"fmt"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
)

func Added(_ memories.AddRequest, added memories.Added) string {
	reply := fmt.Sprintf("Saved id=%s (%s).", added.ID, added.Location)
	if !added.Created {
		reply = fmt.Sprintf("Already known as id=%s; counted as a confirmation.", added.ID)
	}
	return reply + sentence(added.Redacted, maskedNote) + reach(added.Matches) +
		sentence(len(added.Similar) > 0, "Similar to "+ids(added.Similar)+": next time, supersede a memory that is out of date.")
}

func Page(req memories.ListRequest, page memories.Page) string {
	if len(page.Memories) == 0 {
		return fmt.Sprintf("No memories here (%d in all). Scope both includes the personal ones.", page.Total)
	}
	reply, shown := numbered(page.Memories, req.Offset+1, getTool)
	if next := req.Offset + shown; next < page.Total {
		reply += fmt.Sprintf("\n%d more of %d left out; go on with offset=%d.", page.Total-next, page.Total, next)
	}
	return reply
}

func Details(_ memories.GetRequest, v view.Memory) string {
	lines := []string{modeltext.Memory(v)}
	row := func(name, value string) {
		if value != "" {
			lines = append(lines, name+": "+modeltext.Text(value))
		}
	}
	row("tags", strings.Join(v.Tags, ", "))
	row("aliases", strings.Join(v.Aliases, "; "))
	row("alias", v.Alias)
	row("target", v.Target)
	row("importance", fmt.Sprint(v.Importance))
	for _, anchor := range v.Anchors {
		row("anchor", anchor.String())
	}
	for _, link := range v.Links {
		row(string(link.Type), "id="+string(link.To))
	}
	row("guard", v.Guard.String())
	row("supersedes", string(v.Supersedes))
	row("proposed by", v.ProposedBy)
	row("approved by", v.ApprovedBy)
	row("review note", v.ReviewNote)
	row("location", string(v.Location))
	row("revision", string(v.Revision))
	return modeltext.Fence(strings.Join(lines, "\n"))
}

func Superseded(_ memories.SupersedeRequest, result memories.Superseded) string {
	return fmt.Sprintf("Saved id=%s, which supersedes id=%s.", result.ID, result.Supersedes) +
		sentence(result.Redacted, maskedNote) + sentence(result.Pending, pendingNote) + reach(result.Matches)
}

func Forgotten(_ memories.ForgetRequest, changes ops.Each[memories.StatusChange]) string {
	const mostBytes = 4000
	change := changes[0]
	return fmt.Sprintf("id=%s is %s.", change.ID, change.Status) +
		sentence(len(change.Remains) > 0, "A copy remains in "+modeltext.Gist(strings.Join(change.Remains, ", "), mostBytes)+".") +
		sentence(change.InHistory, "Git's history keeps a copy of what was committed or synced.") +
		sentence(source.Of(change.Location).Tracked, "The change is in the work tree until it is submitted.")
}

func Confirmed(_ memories.UsefulRequest, confirmed memories.Confirmed) string {
	v := confirmed.Memories[0]
	return fmt.Sprintf("Confirmed id=%s; its salience is %.1f.", v.ID, v.Salience)
}

// reach says what a guard matches today.
func reach(r *view.Reach) string {
	said := strings.Join(r.Sentences(), "; ")
	return sentence(said != "", "Its guard: "+modeltext.Gist(said, 3*modeltext.GistBytes)+".")
}
