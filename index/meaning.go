package index

import (
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// TextKey identifies a text, so that a caller can keep its vector. An index holds no vectors and runs no model.
type TextKey uint64

// TextOf returns what a model should read of a memory: its content and aliases.
func TextOf(m memex.Memory) string {
	return strings.Join(append([]string{m.Content}, m.Aliases...), "\n")
}

// KeyOf returns the key of a text.
func KeyOf(text string) TextKey {
	sum := sha256.Sum256([]byte(text))
	return TextKey(binary.LittleEndian.Uint64(sum[:]))
}

// Texts yields the memories that a search may match and whose keys are wanted.
// One that is not wanted costs next to nothing.
func (s *Snapshot) Texts(wanted func(TextKey) bool) iter.Seq2[TextKey, Entry] {
	return func(yield func(TextKey, Entry) bool) {
		for doc, key := range s.corpus.Texts() {
			if wanted(TextKey(key)) && !yield(TextKey(key), s.record(doc).Entry) {
				return
			}
		}
	}
}
