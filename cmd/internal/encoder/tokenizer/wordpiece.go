package tokenizer

import (
	"hash/fnv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	// continuation marks a piece that does not start its word.
	continuation = "##"
	longestWord  = 100
)

// pieceKey stands for a piece in the table, whose value is the piece's id.
func pieceKey(piece string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(piece))
	return hash.Sum64()
}

func (t *Tokenizer) appendWordPieces(ids []int32, text string, limit int) []int32 {
	for word := range strings.FieldsSeq(t.spaced(text)) {
		if len(ids) >= limit {
			break
		}
		ids = t.appendWord(ids, word)
	}
	return ids
}

// spaced normalises text as BERT does, and sets each ideograph and mark of punctuation apart.
func (t *Tokenizer) spaced(text string) string {
	if !t.Cased {
		text = strings.ToLower(norm.NFD.String(text))
	}
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			b.WriteByte(' ')
		case r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co):
		case !t.Cased && unicode.Is(unicode.Mn, r):
		case isIdeograph(r) || unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r):
			b.WriteString(" " + string(r) + " ")
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// isIdeograph has BERT's list of blocks, which is shorter than unicode.Han.
func isIdeograph(r rune) bool {
	for _, block := range [...][2]rune{
		{0x3400, 0x4dbf}, {0x4e00, 0x9fff}, {0xf900, 0xfaff}, {0x20000, 0x2a6df},
		{0x2a700, 0x2b81f}, {0x2b920, 0x2ceaf}, {0x2f800, 0x2fa1f},
	} {
		if block[0] <= r && r <= block[1] {
			return true
		}
	}
	return false
}

// appendWord spells word with the longest pieces that fit, from the left.
func (t *Tokenizer) appendWord(ids []int32, word string) []int32 {
	start := len(ids)
	if utf8.RuneCountInString(word) > longestWord {
		return append(ids, t.Unknown)
	}
	for prefix := ""; word != ""; prefix = continuation {
		id, length := t.longestPiece(prefix, word)
		if length == 0 {
			return append(ids[:start], t.Unknown)
		}
		ids = append(ids, id)
		word = word[length:]
	}
	return ids
}

func (t *Tokenizer) longestPiece(prefix, word string) (id int32, length int) {
	for length = len(word); length > 0; length-- {
		if value, ok := t.lookUp(pieceKey(prefix + word[:length])); ok {
			return int32(value), length
		}
	}
	return 0, 0
}
