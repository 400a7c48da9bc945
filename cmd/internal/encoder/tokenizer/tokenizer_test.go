package tokenizer_test

import (
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/encoder"
	"github.com/open-memex/open-memex/cmd/internal/encoder/encodertest"
	"github.com/open-memex/open-memex/cmd/internal/encoder/tokenizer"
)

func FuzzIDsFitTheModel(f *testing.F) {
	f.Add(encodertest.BERT("un ##do")[encoder.TokenizerFile], "Undó, 字 \xff")
	f.Add(encodertest.ModernBERT()[encoder.TokenizerFile], "abc's  ab\n 12")
	f.Add([]byte(`{"added_tokens": [{"id": 1, "content": "[SEP]", "lstrip": true}], "normalizer": {"type": "NFC"},
		"pre_tokenizer": {"type": "ByteLevel"}, "model": {"type": "BPE", "vocab": {"a": 2}, "merges": [["a", "a"]]}}`), "aaa [SEP]")
	f.Fuzz(func(t *testing.T, description []byte, text string) {
		const size, limit = 40, 16
		parsed, err := tokenizer.Parse(description, size)
		if err != nil {
			return
		}
		ids := parsed.Encode(text, limit)
		if len(ids) > limit || ids[0] != parsed.First || ids[len(ids)-1] != parsed.Last {
			t.Errorf("%v is too long, or not framed", ids)
		}
		for _, id := range ids {
			if id < 0 || id >= size {
				t.Errorf("the model has no row %d", id)
			}
		}
	})
}
