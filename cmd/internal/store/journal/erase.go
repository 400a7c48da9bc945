package journal

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// Erase removes m's words from one project's journals, in dir, and from the
// digests in its outbox. It reports whether a digest changed.
func Erase(m memex.Memory, dir string, outbox memex.Dir) (digestChanged bool, err error) {
	e := echoOf(m)
	err = durable.Sweep(dir)
	const anyAge = 100 * 365 * 24 * time.Hour
	for _, j := range In(dir, time.Now().Add(anyAge)) {
		err = errors.Join(err, e.eraseFrom(j))
	}
	names, listErr := outbox.Names()
	for _, name := range names {
		if !strings.HasPrefix(name, digestPrefix) {
			continue
		}
		// A file that cannot be read is reported by every search, and never rewritten.
		if f, readErr := outbox.ReadFile(name); readErr == nil && f.ID != m.ID {
			changed, digestErr := e.eraseFromDigest(f, outbox)
			digestChanged, err = digestChanged || changed, errors.Join(err, digestErr)
		}
	}
	return digestChanged, errors.Join(err, listErr)
}

func (e echo) eraseFrom(j Journal) error {
	brief, readable := j.Brief()
	_, shown := brief.Shown[e.id]
	if !readable || shown || e.in(brief.Text, false) {
		if err := j.RemoveBrief(); err != nil {
			return err
		}
	}
	log, readable := j.Log()
	if !readable {
		return j.RemoveLog()
	}
	involved := slices.Contains(log.Saved, e.id) || slices.Contains(log.Recalled, e.id)
	changed := involved
	for i := range log.Turns {
		for _, text := range []*string{&log.Turns[i].Prompt, &log.Turns[i].Answer} {
			if e.in(*text, involved) {
				*text, changed = "", true
			}
		}
	}
	if !changed {
		return nil
	}
	log.Saved, log.Recalled = e.without(log.Saved), e.without(log.Recalled)
	return j.SaveLog(log)
}

func (e echo) eraseFromDigest(f memex.File, outbox memex.Dir) (changed bool, err error) {
	d := ParseDigest(f.Content)
	involved := slices.Contains(d.Saved, e.id)
	if !involved && !e.in(f.Content, false) {
		return false, nil
	}
	for _, text := range []*string{&d.Goal, &d.Outcome} {
		if e.in(*text, involved) {
			*text = ""
		}
	}
	d.Saved = e.without(d.Saved)
	if f.Content = d.String(); f.Content == "" {
		return true, outbox.Remove(f.ID)
	}
	_, err = outbox.Write(f.Memory)
	return true, err
}

func (e echo) without(ids []memex.ID) []memex.ID {
	return slices.DeleteFunc(ids, func(id memex.ID) bool { return id == e.id })
}
