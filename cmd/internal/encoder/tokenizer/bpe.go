package tokenizer

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// byteKey stands for a byte in the table, whose value is the byte's id.
func byteKey(b byte) uint64 { return pairKey(-1, int32(b)) }

// pairKey stands for two tokens that merge. The value has the merge's rank in
// its upper half, so that the least value is the next merge, and the new id below.
func pairKey(left, right int32) uint64 { return uint64(uint32(left))<<32 | uint64(right) }

const noMerge = math.MaxUint64

func (t *Tokenizer) appendBPE(ids []int32, text string, limit int) []int32 {
	for text != "" && len(ids) < limit {
		length := wordLength(text)
		ids = append(ids, t.merged(text[:length])...)
		text = text[length:]
	}
	return ids
}

// merged returns the tokens of a word: its bytes, after every merge that applies.
func (t *Tokenizer) merged(word string) []int32 {
	ids := make([]int32, 0, len(word))
	for _, b := range []byte(word) {
		if id, ok := t.lookUp(byteKey(b)); ok {
			ids = append(ids, int32(id))
		}
	}
	mergeAt := func(i int) uint64 {
		if i+1 < len(ids) {
			if merge, ok := t.lookUp(pairKey(ids[i], ids[i+1])); ok {
				return merge
			}
		}
		return noMerge
	}
	merges := make([]uint64, len(ids))
	for i := range merges {
		merges[i] = mergeAt(i)
	}
	for len(ids) > 1 {
		next := slices.Min(merges)
		if next == noMerge {
			break
		}
		i := slices.Index(merges, next)
		ids = slices.Replace(ids, i, i+2, int32(next))
		merges = slices.Delete(merges, i, i+1)
		merges[i] = mergeAt(i)
		if i > 0 {
			merges[i-1] = mergeAt(i - 1)
		}
	}
	return ids
}

// wordLength returns the length of text's first word by GPT-2's pattern, whose look-ahead Go's regexp lacks:
//
//	's|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+
func wordLength(text string) int {
	for _, ending := range [...]string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"} {
		if strings.HasPrefix(text, ending) {
			return len(ending)
		}
	}
	for _, class := range [...]func(rune) bool{unicode.IsLetter, unicode.IsNumber, isMark} {
		word := strings.TrimPrefix(text, " ")
		if rest := strings.TrimLeftFunc(word, class); len(rest) < len(word) {
			return len(text) - len(rest)
		}
	}
	length := len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
	_, last := utf8.DecodeLastRuneInString(text[:length])
	if length < len(text) && length > last {
		return length - last
	}
	return length
}

func isMark(r rune) bool { return !unicode.IsSpace(r) && !unicode.IsLetter(r) && !unicode.IsNumber(r) }
