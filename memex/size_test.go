package memex

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkLargeFiles shows that the cost of a file is in proportion to its
// size, whatever its shape: MB/s should be about the same at both sizes.
func BenchmarkLargeFiles(b *testing.B) {
	for name, shape := range map[string]struct{ head, line string }{
		"keys":           {"content: a\n", "k%x: 1\n"},
		"commented keys": {"content: a\n", "k%x: 1 #c\n"},
		"commented list": {"content: a\nnotes:\n", "  - k%x #c\n"},
		"deep comments":  {"content: a\nnotes:\n", "  k%x: 1 #c\n"},
		"long sentence":  {"content: a\nreview_note: a\n", " %x\n"},
	} {
		for _, size := range []int{MaxFileBytes / 16, MaxFileBytes * 3 / 4} {
			var file strings.Builder
			file.WriteString(shape.head)
			for i := 0; file.Len() < size; i++ {
				fmt.Fprintf(&file, shape.line, i)
			}
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					if m, _, err := Decode([]byte(file.String()), "id", InRepo); err == nil {
						_, _ = Encode(m) // which may be over the limit
					}
				}
			})
		}
	}
}
