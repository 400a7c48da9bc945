package typed_test

import (
	"testing"

	"github.com/open-memex/open-memex/memex/typed"
)

func TestTextGoesByTheMarkAlone(t *testing.T) {
	t.Parallel()
	for raw, want := range map[string]string{
		"\ufeffa\r\nb":          "a\nb",
		"\xff\xfea\x00\xe9\x00": "aé",
		"\xfe\xff\x00a\x00\xe9": "aé",
		"a\x00b\x00":            "a\x00b\x00",
		"\xff\xfea\x00b":        "the file is damaged UTF-16",
		"caf\xe9":               "the text is neither UTF-8 nor UTF-16",
	} {
		text, err := typed.Text([]byte(raw))
		if err != nil {
			text = []byte(err.Error())
		}
		if string(text) != want {
			t.Errorf("%q gives %q, want %q", raw, text, want)
		}
	}
}
