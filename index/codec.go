package index

import (
	"encoding/binary"
	"reflect"
	"time"

	"github.com/open-memex/open-memex/index/internal/text"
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

func (c *codec) flag(set bool) bool {
	if set {
		return c.number(1) == 1
	}
	return c.number(0) == 1
}

var timeType = reflect.TypeFor[time.Time]()

// value transfers anything field by field, so that a new field needs no code.
func (c *codec) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		s := v.String()
		c.text(&s)
		v.SetString(s)
	case reflect.Bool:
		v.SetBool(c.flag(v.Bool()))
	case reflect.Pointer:
		if !c.flag(!v.IsNil()) {
			return
		}
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		c.value(v.Elem())
	case reflect.Slice:
		n := int(c.number(int64(v.Len())))
		v.Grow(n - v.Len())
		v.SetLen(n)
		for i := range n {
			c.value(v.Index(i))
		}
	case reflect.Struct:
		if v.Type() == timeType {
			c.time(v.Addr().Interface().(*time.Time))
			return
		}
		for i := range v.NumField() {
			c.value(v.Field(i))
		}
	default:
		v.SetInt(c.number(v.Int()))
	}
}

// shapeOf returns a hash of the fields of t, and of theirs.
func shapeOf(t reflect.Type) uint64 {
	shape := uint64(t.Kind())
	switch {
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer:
		shape ^= shapeOf(t.Elem())
	case t.Kind() == reflect.Struct && t != timeType:
		for field := range t.Fields() {
			shape = text.Mix(shape ^ text.Hash(field.Name) ^ shapeOf(field.Type))
		}
	}
	return text.Mix(shape)
}
