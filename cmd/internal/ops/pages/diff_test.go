package pages

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// spell writes pieces as [-deleted-], {+inserted+} and <matched>.
func spell(pieces []Piece) string {
	marks := map[Kind][2]string{Delete: {"[-", "-]"}, Insert: {"{+", "+}"}, Match: {"<", ">"}}
	var out strings.Builder
	for _, p := range pieces {
		out.WriteString(marks[p.Kind][0] + p.Text + marks[p.Kind][1])
	}
	return out.String()
}

func TestDiff(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"Retry three times.", "Retry thirty times.", "Retry [-three-]{+thirty+} times."},
		{"Deploy on Fridays", "Never deploy on Fridays", "[-Deploy-]{+Never deploy+} on Fridays"},
		{"发布前先检查", "发布后先检查", "发布[-前-]{+后+}先检查"},
		{"", "new", "{+new+}"},
		{"same", "same", "same"},
		{"", "", ""},
	} {
		if got := spell(Diff(c.before, c.after)); got != c.want {
			t.Errorf("Diff(%q, %q) = %s, want %s", c.before, c.after, got, c.want)
		}
	}
}

func FuzzDiffSpellsBothTexts(f *testing.F) {
	f.Add("a b c d e f g", "x b y d z f 🎉")
	f.Add("one two three four", "three four five one two")
	f.Add("abc xxx yyy zzz", "xxx yyy zzz def")
	f.Fuzz(func(t *testing.T, before, after string) {
		if !utf8.ValidString(before + " " + after) {
			return
		}
		var old, current string
		for _, p := range Diff(before, after) {
			if p.Kind != Insert {
				old += p.Text
			}
			if p.Kind != Delete {
				current += p.Text
			}
		}
		if old != before || current != after {
			t.Errorf("the diff spells %q and %q", old, current)
		}
	})
}
