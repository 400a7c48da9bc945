package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/internal/glob"
	"github.com/open-memex/open-memex/memex"
)

// Bearing is a memory that a reviewer of the change should have in mind.
type Bearing struct {
	ID    memex.ID
	Text  string
	State memex.ReviewState
	Why   []string
	// urgency is that of its weightiest reason.
	urgency int
}

// The reasons, least urgent first.
const (
	inScope = iota + 1
	namesFile
	codeTouched
	nameRemoved
	guardBroken
)

func (b *Bearing) because(urgency int, format string, args ...any) {
	b.urgency = max(b.urgency, urgency)
	b.Why = append(b.Why, fmt.Sprintf(format, args...))
}

// bearing returns the repository's live memories that bear on the change, the most urgent first.
func (c change) bearing(ws *store.Workspace, files folder) (all []Bearing) {
	for _, f := range files.valid() {
		if !f.Live(ws.Now()) {
			continue
		}
		b := Bearing{ID: f.ID}
		if broken := c.broken[f.ID]; len(broken) > 0 {
			b.because(guardBroken, "its guard is broken at `%s:%d`%s", broken[0].Path, max(broken[0].Line, 1), andMore(len(broken)))
		}
		c.onCode(ws, f, &b)
		c.onFiles(ws, f, &b)
		if b.urgency > 0 {
			b.Text, b.State = gist(ws, f.Content), view.State(ws, index.EntryOf(f.File))
			all = append(all, b)
		}
	}
	slices.SortStableFunc(all, func(a, b Bearing) int {
		return cmp.Or(b.urgency-a.urgency, files[b.ID].Importance-files[a.ID].Importance)
	})
	return all
}

func (c change) onCode(ws *store.Workspace, f file, b *Bearing) {
	for _, sign := range doubt.Distinct(view.Assess(ws, f.File).Signs) {
		loss, _ := ws.Lost(f.ID, sign.Term)
		if slices.Contains(c.paths, cmp.Or(loss.Was, sign.Left)) {
			b.because(nameRemoved, "it may be false now: %s", sign)
		}
	}
	for _, a := range f.Anchors {
		if c.touched[a] {
			b.because(codeTouched, "the change touches its code, `%s`", a)
		}
	}
}

func (c change) onFiles(ws *store.Workspace, f file, b *Bearing) {
	scope, lexicon := ws.FollowGlobs(f.AppliesTo), doubt.NewLexicon(doubt.Terms(f.Content))
	var named, covered []string
	for _, path := range c.paths {
		if len(scope) > 0 && glob.Covers(scope, path) {
			covered = append(covered, path)
		} else if len(lexicon.NamingFile(path)) > 0 {
			named = append(named, path)
		}
	}
	if len(covered) > 0 {
		b.because(inScope, "it applies to `%s`%s", covered[0], andMore(len(covered)))
	}
	if len(named) > 0 && b.urgency == 0 {
		b.because(namesFile, "it names `%s`%s", named[0], andMore(len(named)))
	}
}

func andMore(all int) string {
	if all < 2 {
		return ""
	}
	return " and " + textutil.Plural(all-1, "other", "others")
}
