package session

import (
	"fmt"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/recall"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// delivery is what one event gives an agent.
type delivery struct {
	*turn
	at, heading string
	lines       string
	entries     int
}

// open reads a memory that is about to be shown, since the table may be behind its file.
func (d *delivery) open(card recall.Card) (memex.File, bool) {
	f, err := d.ws.Read(index.Entry{ID: card.ID, Location: card.Location, Name: card.Name})
	return f, err == nil && f.ID == card.ID && f.Live(d.ws.Now())
}

func (d *delivery) describe(due recall.Due, f memex.File) view.Memory {
	if due.Disputed {
		return view.Of(d.ws, f)
	}
	return view.Alone(d.ws, f)
}

func (d *delivery) fits(line string) bool { return len(fenced(d.heading, d.lines+line)) <= d.left() }

func (d *delivery) add(id memex.ID, line, why string) {
	d.lines += line
	d.entries++
	d.agent.Note(journal.Shown{ID: id, At: d.at, Why: why})
}

// addDue fills the delivery up to most entries.
func (d *delivery) addDue(o *recall.Observer, most int) {
	known := map[recall.Key]bool{}
	for _, s := range d.agent.Shown {
		known[recall.KeyOf(s.ID)] = !s.Lapsed
	}
	for _, due := range o.Due(func(key recall.Key) bool { return known[key] }) {
		if d.entries >= most || !d.fits(strings.Repeat(" ", minEntryBytes)) {
			return
		}
		f, ok := d.open(due.Card)
		if !ok || d.agent.Knows(f.ID) || d.hasAlready(f.Memory) {
			continue
		}
		if line := excerpt(d.describe(due, f)); d.fits(line) {
			d.add(f.ID, line, strings.Join(due.Signs.Why(), "; "))
		}
	}
}

// hasAlready reports whether the conversation itself gave rise to a memory, or the client has loaded it from a rule file.
func (c conversation) hasAlready(m memex.Memory) bool {
	return c.id != "" && m.Session == c.id || c.echoes.Has(m)
}

// addChanged tells the agent, once for each, of the memories whose lines it has edited.
func (d *delivery) addChanged(changed []recall.Due) {
	var ids []string
	for _, due := range changed {
		f, ok := d.open(due.Card)
		line := ""
		if ok && !d.agent.Knows(f.ID) {
			line = excerpt(d.describe(due, f))
		}
		id := "id=" + rules.ShortID(f.ID)
		if !ok || d.entries >= mostAtTool || !d.fits(line+changedNote(append(ids, id))) || !d.agent.Once("changed", string(f.ID)) {
			continue
		}
		ids = append(ids, id)
		if line != "" {
			d.add(f.ID, line, recall.EditedLines.String())
		}
	}
	if len(ids) > 0 {
		d.lines += changedNote(ids)
	}
}

func changedNote(ids []string) string {
	return fmt.Sprintf("You edited the lines under %s: supersede what no longer holds.\n", strings.Join(ids, ", "))
}

// text charges the delivery to the agent's budget.
func (d *delivery) text() string { return d.agent.Spend(fenced(d.heading, d.lines)) }
