package conflicts

import (
	"testing"
)

func TestAttributesGetTheirBytesBack(t *testing.T) {
	const line = ".memex/memories/*.yaml merge=open-memex"
	for before, want := range map[string]string{
		"":                         line + "\n",
		"* text=auto\n":            "* text=auto\n" + line + "\n",
		"* text=auto":              "* text=auto\n" + line,
		"a -text\r\n\r\n":          "a -text\r\n\r\n" + line + "\r\n",
		"# x merge=open-memex\n":   "# x merge=open-memex\n" + line + "\n",
		"x merge=open-memex -text": "x merge=open-memex -text\n" + line,
	} {
		got := withAttribute(before, line)
		if again, back := withAttribute(got, line), withAttribute(got, ""); got != want || again != want || back != before {
			t.Errorf("%q becomes %q, then %q, and goes back to %q", before, got, again, back)
		}
	}
}
