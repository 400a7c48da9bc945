package show

import (
	"fmt"
	"strings"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops/links"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
)

// heading prints the line that stands above a memory's text in a list.
func (p *Printer) heading(v view.Memory) {
	id := string(v.ID)
	if p.Short != nil {
		id = p.Short(v.ID)
	}
	p.Text("%s  %s  %s  %s", cyan(id), v.Type, standing(v), dim(day(v.CreatedAt)+"  "+string(v.Origin)))
	if !v.ExpiresAt.IsZero() {
		p.Text("  %s", dim("expires "+day(v.ExpiresAt)))
	}
	if len(v.Tags) > 0 {
		p.Text("  %s", dim("#"+strings.Join(v.Tags, " #")))
	}
	if where := v.Where(); where != "" {
		p.Text("  %s", where)
	}
	for _, mark := range v.Marks() {
		p.Text("  %s", yellow("["+mark+"]"))
	}
	switch v.Doubt {
	case doubt.High:
		p.Text("  %s", red("high doubt"))
	case doubt.Low:
		p.Text("  %s", dim("[stale: "+v.Stale+"]  low doubt"))
	}
	p.Line("")
}

// Memory prints one entry of a list.
func (p *Printer) Memory(v view.Memory) {
	p.heading(v)
	p.Line("  %s", indent(v.Content, "  "))
	if !v.Guard.IsZero() {
		p.Line("  %s %s", dim("guard:"), v.Guard)
	}
}

// day is the reader's own. A time at midnight UTC was given as a bare date, and keeps it.
func day(t time.Time) string {
	if t.Equal(t.Truncate(24 * time.Hour)) {
		return t.UTC().Format(time.DateOnly)
	}
	return t.Local().Format(time.DateOnly)
}

// standing is the review state, which a personal memory does not have.
func standing(v view.Memory) styled {
	switch {
	case v.Scope == memex.Personal:
		return dim(memex.Personal)
	case v.ReviewState.Reviewed():
		return green(v.ReviewState)
	case v.ReviewState == memex.Rejected:
		return red(v.ReviewState)
	}
	return yellow(v.ReviewState)
}

// Details prints all that is known of a memory.
func Details(p *Printer, _ memories.GetRequest, v view.Memory) {
	p.Short = nil
	p.Memory(v)
	p.Line("")
	p.row("aliases", strings.Join(v.Aliases, "; "))
	if v.Alias != "" {
		p.row("alias", v.Alias+" = "+v.Target)
	}
	p.row("source", string(v.Source))
	p.row("importance", fmt.Sprintf("%d (salience %.1f)", v.Importance, v.Salience))
	p.row("updated", v.UpdatedAt.Local().Format(time.RFC3339))
	for _, anchor := range v.Anchors {
		p.row("anchor", anchor.String())
	}
	for _, link := range v.Links {
		p.row(string(link.Type), string(link.To))
	}
	p.row("supersedes", string(v.Supersedes))
	p.row("derived from", string(v.DerivedFrom))
	p.row("proposed by", v.ProposedBy)
	p.row("approved by", v.ApprovedBy)
	p.row("review note", v.ReviewNote)
	for _, step := range v.ReviewHistory {
		p.row("history", strings.TrimSuffix(fmt.Sprintf("%s %s → %s by %s: %s", day(step.At), step.From, step.To, step.By, step.Note), ": "))
	}
	p.row("revision", string(v.Revision))
	p.row("file", v.Path)
}

// row prints a name and its value, unless the value is empty.
func (p *Printer) row(name, value string) {
	if value != "" {
		p.Line("%-13s %s", dim(name), indent(value, strings.Repeat(" ", 14)))
	}
}

// redacted says that a reply's text differs from what was typed.
func (p *Printer) redacted(masked bool) {
	if masked {
		p.Line("%s", yellow("a secret or <private> span was masked before saving"))
	}
}

// reach says what a guard matches today.
func (p *Printer) reach(r *view.Reach) {
	for _, sentence := range r.Sentences() {
		p.Line("guard: %s", sentence)
	}
}

// uncommitted reminds that a change to a repo memory is only in the work tree.
func (p *Printer) uncommitted(id memex.ID, at memex.Location) {
	if source.Of(at).Tracked {
		p.Line("the change is in the work tree; commit it with: open-memex submit %s", id)
	}
}

// oneLine is a memory for a tree or a report: its id, the start of its text and its standing.
func oneLine(v view.Memory) string {
	about := []string{modeltext.Word(string(v.Type)), standing(v).text, string(v.Origin)}
	if !v.ExpiresAt.IsZero() {
		about = append(about, "expires "+day(v.ExpiresAt))
	}
	if where := v.Where(); where != "" {
		about = append(about, modeltext.Word(where))
	}
	for _, mark := range v.Marks() {
		about = append(about, modeltext.Word(mark))
	}
	return fmt.Sprintf("%s %s [%s]", v.ID, links.Excerpt(v.Content), strings.Join(about, ", "))
}
