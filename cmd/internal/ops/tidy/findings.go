package tidy

import (
	"fmt"
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/ops/tidy/contradict"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/internal/parallel"
	"github.com/open-memex/open-memex/memex"
)

// halvingsToDoubt is how often a memory's salience halves before tidy asks about it.
const halvingsToDoubt = 3

func (s *survey) slotConflicts() (found []Finding) {
	for _, e := range s.entries {
		if !view.InConflict(s.ws, e) {
			continue
		}
		f, err := s.ws.Read(e)
		if err != nil || f.Fact == nil || len(f.Fact.Conflicts) == 0 {
			continue // settled since the snapshot
		}
		set := func(value string) string {
			return command("fact", "set", "--scope", string(e.Location.Scope()), "--", f.Fact.Entity, f.Fact.Attribute, value)
		}
		found = append(found, Finding{
			Kind: SlotConflict, entries: []index.Entry{e}, Reason: "hidden until one value is chosen",
			Command: set(f.Fact.Conflicts[len(f.Fact.Conflicts)-1].Value), Otherwise: set(f.Fact.Value),
		})
	}
	return found
}

func (s *survey) declaredContradictions() (found []Finding) {
	position := map[memex.ID]int{}
	for i, e := range s.entries {
		position[e.ID] = i
	}
	for _, edge := range s.census.Edges() {
		from, fromHere := position[edge.From]
		to, toHere := position[edge.To]
		if !fromHere || !toHere || !s.census.Disputes(edge) {
			continue
		}
		older, newer := s.entries[min(from, to)], s.entries[max(from, to)]
		if older.Slot != "" || older.Location.Scope() != newer.Location.Scope() && !source.Of(older.Location).Personal && newer.Slot == "" {
			older, newer = newer, older // a slot cannot be archived, and the team's word outweighs one's own
		}
		found = append(found, Finding{
			Kind: Contradiction, entries: []index.Entry{older, newer}, Reason: "linked as contradicting each other",
			Command: replace(older, newer), Otherwise: unrelate(edge.From, edge.Type, edge.To),
		})
	}
	slices.SortStableFunc(found, func(a, b Finding) int { return position[a.entries[0].ID] - position[b.entries[0].ID] })
	return found
}

// likelyContradictions stays within a scope: one's own habits may well differ from a project's.
func (s *survey) likelyContradictions() (found []Finding) {
	for _, scope := range []memex.Scope{memex.Project, memex.Personal} {
		texts := make([]string, len(s.statements))
		for i, st := range s.statements {
			if scope.Covers(st.Location) && st.Type != memex.TypeTodo {
				texts[i] = st.text
			}
		}
		for _, p := range contradict.Find(texts) {
			older, newer := s.statements[p.A].Entry, s.statements[p.B].Entry
			if !s.firstSight(older.ID, newer.ID) {
				continue
			}
			reason := "one denies the other"
			if p.Values[0] != "" {
				reason = fmt.Sprintf("one says %q, the other %q", p.Values[0], p.Values[1])
			}
			found = append(found, Finding{
				Kind: Contradiction, entries: []index.Entry{older, newer}, Reason: reason,
				Command: replace(older, newer), Otherwise: keepBoth(older, newer),
			})
		}
	}
	return found
}

// duplicates also marks the statements that repeat another.
func (s *survey) duplicates() (found []Finding) {
	type text struct {
		scope  memex.Scope
		folded string
	}
	texts, kept := make([]text, len(s.statements)), map[text]index.Entry{}
	for i, st := range s.statements {
		texts[i] = text{st.Location.Scope(), memex.Fold(st.text)}
		if best, ok := kept[texts[i]]; !ok || s.worthier(st.Entry, best) < 0 {
			kept[texts[i]] = st.Entry
		}
	}
	for i, st := range s.statements {
		best := kept[texts[i]]
		s.statements[i].repeats = best.ID != st.ID
		if best.ID == st.ID || !s.firstSight(st.ID, best.ID) {
			continue
		}
		outlives := !best.ExpiresAt.IsZero() && (st.ExpiresAt.IsZero() || st.ExpiresAt.After(best.ExpiresAt))
		found = append(found, Finding{
			Kind: Duplicate, entries: []index.Entry{st.Entry, best}, Reason: "the same text",
			Command: archive(st.Entry), Otherwise: keepBoth(st.Entry, best),
			Safe: !shared(st.Entry) && !s.attached(st.Entry) && !st.names && !outlives,
		})
	}
	return found
}

// nearDuplicates reports each memory at most once, beside a worthier one that
// is not itself reported, so that following every command leaves one of each.
func (s *survey) nearDuplicates() (found []Finding) {
	ranked := slices.SortedFunc(slices.Values(s.statements), func(a, b statement) int { return s.worthier(a.Entry, b.Entry) })
	neighbours := make([][]memex.ID, len(ranked))
	alike := make([]int, len(ranked)) // how many of the neighbours share words too
	reworded := s.ws.AllRewordings(s.snapshot)
	parallel.For(len(ranked), func(i int) {
		for _, near := range s.snapshot.Similar(ranked[i].text) {
			neighbours[i] = append(neighbours[i], near.ID)
		}
		alike[i] = len(neighbours[i])
		neighbours[i] = append(neighbours[i], reworded[ranked[i].ID]...)
	})
	kept := map[memex.ID]index.Entry{}
	for i, st := range ranked {
		at := slices.IndexFunc(neighbours[i], func(id memex.ID) bool {
			near, ok := kept[id]
			return ok && near.Location.Scope() == st.Location.Scope() && s.firstSight(st.ID, id)
		})
		if at < 0 {
			kept[st.ID] = st.Entry
			continue
		}
		near := kept[neighbours[i][at]]
		reason := "nearly the same text"
		if at >= alike[i] {
			reason = "close in meaning: the same in other words, or its opposite"
		}
		found = append(found, Finding{
			Kind: NearDuplicate, entries: []index.Entry{st.Entry, near}, Reason: reason,
			Command: archive(st.Entry), Otherwise: keepBoth(st.Entry, near),
		})
	}
	return found
}

// expired leaves slots alone, whose next value simply takes their place.
func (s *survey) expired() (found []Finding) {
	for _, e := range s.entries {
		if e.Standing && !e.Live(s.now) && e.Slot == "" {
			found = append(found, Finding{
				Kind: Expired, entries: []index.Entry{e}, Reason: "expired on " + e.ExpiresAt.Format(time.DateOnly),
				Command: archive(e), Otherwise: command("edit", string(e.ID), "--expires", "never"),
				Safe: !shared(e),
			})
		}
	}
	return found
}

// unconfirmed puts the longest neglected first. What does not decay, and what
// the team has published, is not asked about.
func (s *survey) unconfirmed() (found []Finding) {
	for _, st := range s.statements {
		days := int(s.now.Sub(view.LastConfirmed(s.ws, st.Entry)).Hours() / 24)
		if days >= halvingsToDoubt*s.ws.Settings.DecayDays && st.Importance < memex.MaxImportance && view.State(s.ws, st.Entry) != memex.Published {
			found = append(found, Finding{
				Kind: Unconfirmed, entries: []index.Entry{st.Entry}, Reason: fmt.Sprintf("not confirmed for %d days", days),
				Command: command("useful", string(st.ID)), Otherwise: archive(st.Entry),
			})
		}
	}
	slices.SortStableFunc(found, func(a, b Finding) int {
		return view.LastConfirmed(s.ws, a.entries[0]).Compare(view.LastConfirmed(s.ws, b.entries[0]))
	})
	return found
}
