package index

import (
	"reflect"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/open-memex/open-memex/memex"
)

// fill gives everything below v a value of its own.
func fill(t *testing.T, v reflect.Value, next *int64) {
	*next++
	switch {
	case v.Type() == timeType:
		v.Set(reflect.ValueOf(time.Unix(*next, *next).UTC()))
	case v.CanInt():
		v.SetInt(-*next)
	case v.Kind() == reflect.String:
		v.SetString(string(rune('a' + *next)))
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem(), next)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(t, v.Index(0), next)
		fill(t, v.Index(1), next)
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			fill(t, field, next)
		}
	default:
		t.Fatalf("a segment cannot hold a %s: add its kind to codec.go", v.Type())
	}
}

func TestEveryFieldOfAnEntryReadsBack(t *testing.T) {
	t.Parallel()
	var want record
	fill(t, reflect.ValueOf(&want.Entry).Elem(), new(int64))
	if diff := cmp.Diff(want.Entry, decodeRecord(want.encode()).Entry); diff != "" {
		t.Errorf("record.transfer misses a field (-want +got):\n%s", diff)
	}
}

func TestEveryFieldOfAMemoryReadsBack(t *testing.T) {
	t.Parallel()
	var empty, full memex.File
	fill(t, reflect.ValueOf(&full.Memory).Elem(), new(int64))
	for _, want := range []memex.File{empty, full} {
		if diff := cmp.Diff(want, *decodeCopy(encodeCopy(want))); diff != "" {
			t.Errorf("the copy differs (-want +got):\n%s", diff)
		}
	}
}

func TestAChangedFieldChangesTheShape(t *testing.T) {
	t.Parallel()
	seen := map[uint64]any{}
	for _, value := range []any{
		struct{ A string }{},
		struct{ B string }{},
		struct{ A int }{},
		struct{ A []string }{},
		struct{ A, B string }{},
		struct{ B, A string }{},
		struct{ A []struct{ A string } }{},
		struct{ A []struct{ A, B string } }{},
	} {
		shape := shapeOf(reflect.TypeOf(value))
		if other, taken := seen[shape]; taken {
			t.Errorf("%T has the shape of %T", value, other)
		}
		seen[shape] = value
	}
}
