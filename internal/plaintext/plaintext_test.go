package plaintext_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/open-memex/open-memex/internal/plaintext"
)

func TestTextComesBackAsItWasSaved(t *testing.T) {
	t.Parallel()
	for raw, want := range map[string]string{
		"":                      "",
		"a":                     "a",
		"\ufeffa\r\nb":          "a\r\nb",
		"\xff\xfea\x00\xe9\x00": "aé",
		"\xfe\xff\x00a\x00\xe9": "aé",
		"a\x00b\x00":            "a\x00b\x00",
		"caf\xe9":               "caf\xe9",
	} {
		text := string(plaintext.Decode([]byte(raw)))
		streamed, err := io.ReadAll(plaintext.NewReader(iotest.OneByteReader(strings.NewReader(raw))))
		if err != nil || text != want || string(streamed) != want {
			t.Errorf("%q gives %q, and as a stream %q, %v", raw, text, streamed, err)
		}
		if again, err := plaintext.EncodeLike([]byte(raw), text); err != nil || string(again) != raw {
			t.Errorf("%q is written back as %q, %v", raw, again, err)
		}
	}
}
