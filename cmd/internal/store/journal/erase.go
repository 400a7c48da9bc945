package journal

import (
	"errors"
	"slices"

	"github.com/open-memex/open-memex/memex"
)

// Echoes finds the words of some memories in what conversations left.
type Echoes []echo

// EchoesOf prepares the search.
func EchoesOf(memories []memex.Memory) (echoes Echoes) {
	for _, m := range memories {
		echoes = append(echoes, echoOf(m))
	}
	return echoes
}

// EraseIn removes the words from the journals in dir. A file that cannot be read may hold them too.
// If an agent is the one who forgets, it is about to say what, so no turn under way keeps its answer.
func (echoes Echoes) EraseIn(w Writer, dir string, byAgent bool) error {
	for _, j := range All(dir) {
		if brief, readable := j.Brief(); !readable || slices.ContainsFunc(echoes, brief.holds) {
			j.RemoveBrief(w)
		}
		log, readable := j.Log()
		if !readable {
			j.RemoveLog(w)
			continue
		}
		changed, shown := byAgent, j.Trail().Everything()
		if byAgent {
			log.Current().OffRecord = true
		}
		for _, e := range echoes {
			changed = log.erase(e, shown) || changed
		}
		if !changed {
			continue
		}
		if err := j.SaveLog(w, log); err != nil {
			return err
		}
	}
	return echoes.eraseInTrails(w, dir)
}

func (echoes Echoes) eraseInTrails(w Writer, dir string) (err error) {
	erased := func(s Shown) bool { return slices.ContainsFunc(echoes, func(e echo) bool { return e.id == s.ID }) }
	for _, path := range trailPaths(dir) {
		trail := loadTrail(path)
		if !slices.ContainsFunc(trail.Everything(), erased) {
			continue
		}
		for _, agent := range trail.Agents {
			agent.Shown = slices.DeleteFunc(agent.Shown, erased)
		}
		err = errors.Join(err, w.WriteJSON(path, trail))
	}
	return err
}

func (b Brief) holds(e echo) bool {
	_, shown := b.Shown[e.id]
	return shown || e.in(b.Text, false)
}

func (l *Log) erase(e echo, shown []Shown) (changed bool) {
	involved := slices.Contains(l.Saved, e.id) || slices.ContainsFunc(shown, func(s Shown) bool { return s.ID == e.id && s.At != AtBrief })
	for i := range l.Turns {
		changed = e.blank(involved, &l.Turns[i].Prompt, &l.Turns[i].Answer) || changed
	}
	l.Saved = e.without(l.Saved)
	return changed || involved
}

// In reports whether text has the words.
func (echoes Echoes) In(text string) bool {
	return slices.ContainsFunc(echoes, func(e echo) bool { return e.in(text, false) })
}

// Without returns a digest's content without the lines that hold the words.
func (echoes Echoes) Without(digest string) string {
	for _, e := range echoes {
		d := ParseDigest(digest)
		if involved := slices.Contains(d.Saved, e.id); involved || e.in(digest, false) {
			e.blank(involved, &d.Goal, &d.Latest, &d.Outcome)
			d.Saved = e.without(d.Saved)
			digest = d.String()
		}
	}
	return digest
}

func (e echo) blank(involved bool, texts ...*string) (changed bool) {
	for _, text := range texts {
		if e.in(*text, involved) {
			*text = ""
			changed = true
		}
	}
	return changed
}

func (e echo) without(ids []memex.ID) []memex.ID {
	return slices.DeleteFunc(ids, func(id memex.ID) bool { return id == e.id })
}
