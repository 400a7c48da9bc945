package index

import (
	"encoding/binary"
	"time"
)

// codec appends to data, or reads it from offset at.
type codec struct {
	writing bool
	data    []byte
	at      int
	// copied is data again, so that one allocation serves every string of a record.
	copied string
}

func (c *codec) number(n int64) int64 {
	if c.writing {
		c.data = binary.AppendVarint(c.data, n)
		return n
	}
	n, size := binary.Varint(c.data[c.at:])
	c.at += size
	return n
}

func (c *codec) text(s *string) {
	n := int(c.number(int64(len(*s))))
	if c.writing {
		c.data = append(c.data, *s...)
		return
	}
	*s, c.at = c.copied[c.at:c.at+n], c.at+n
}

func (c *codec) texts(all ...*string) {
	for _, s := range all {
		c.text(s)
	}
}

func (c *codec) list(list *[]string) {
	for i := range resize(c, list) {
		c.text(&(*list)[i])
	}
}

func (c *codec) time(t *time.Time) {
	seconds := c.number(t.Unix())
	*t = time.Unix(seconds, c.number(int64(t.Nanosecond()))).UTC()
}

// resize transfers the length of a list, and returns it.
func resize[T any](c *codec, list *[]T) int {
	n := int(c.number(int64(len(*list))))
	if n > len(*list) {
		*list = make([]T, n)
	}
	return n
}
