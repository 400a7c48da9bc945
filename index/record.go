package index

import (
	"time"

	"github.com/open-memex/open-memex/index/internal/text"
	"github.com/open-memex/open-memex/memex"
)

// record is what a segment keeps of a file, beside its words.
type record struct {
	Entry
	// foldHash is equal for texts that are equal under memex.Fold.
	foldHash      uint64
	alias, target string
	// problems have no path, so that the directory may move.
	problems []memex.Problem
}

func foldHash(content string) uint64 { return text.Hash(memex.Fold(content)) }

// transfer writes or reads every field, so that the two cannot fall out of step.
// A listing reads every record, and would take twice as long over it with codec.value.
func (r *record) transfer(c *codec) {
	c.texts(
		&r.Name, (*string)(&r.ID), (*string)(&r.Location), (*string)(&r.Type), (*string)(&r.Status), (*string)(&r.State),
		(*string)(&r.Source), (*string)(&r.Origin), &r.Session, (*string)(&r.Supersedes), (*string)(&r.SupersededBy),
		(*string)(&r.Slot), &r.ContentHash, (*string)(&r.Revision), &r.alias, &r.target,
	)
	for _, t := range [...]*time.Time{&r.CreatedAt, &r.UpdatedAt, &r.ExpiresAt} {
		c.time(t)
	}
	r.Importance = int(c.number(int64(r.Importance)))
	r.foldHash = uint64(c.number(int64(r.foldHash)))
	r.Standing = c.flag(r.Standing)
	c.list(&r.Tags)
	c.list(&r.AnchorPaths)
	c.list(&r.AppliesTo)
	c.texts(&r.Guard.Forbid, &r.Guard.Command)
	c.list(&r.Guard.With)
	for i := range resize(c, &r.Links) {
		c.text((*string)(&r.Links[i].Type))
		c.text((*string)(&r.Links[i].To))
	}
	for i := range resize(c, &r.problems) {
		p := &r.problems[i]
		p.Line = int(c.number(int64(p.Line)))
		c.text((*string)(&p.Severity))
		c.text(&p.Message)
		c.text(&p.Hint)
	}
}

func (r *record) encode() []byte {
	c := codec{writing: true, data: make([]byte, 0, 192)}
	r.transfer(&c)
	return c.data
}

// decodeRecord trusts data, which a checksum has covered.
func decodeRecord(data []byte) (r record) {
	r.transfer(&codec{data: data, copied: string(data)})
	return r
}
