// Package tokenizer turns text into the token ids that Hugging Face's
// tokenizers library gives, for WordPiece and for byte-level BPE.
package tokenizer

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Kind names a way to split words into tokens.
type Kind string

// The kinds, as tokenizer.json names them.
const (
	WordPiece Kind = "WordPiece"
	BPE       Kind = "BPE"
)

// Tokenizer is a vocabulary in a form that needs no parsing: a few settings,
// and a sorted table that can lie in a mapped file.
type Tokenizer struct {
	Kind Kind
	// First and Last frame every text. Unknown stands for a word that WordPiece cannot spell.
	First, Last, Unknown int32
	// Cased keeps WordPiece from dropping capitals and accents.
	Cased bool
	// Added are the tokens that match wherever they stand, the longest first.
	Added []Added

	Keys   []uint64 `json:"-"`
	Values []uint64 `json:"-"`
}

// Added is a token that is matched before a text is split into words.
type Added struct {
	ID      int32  `json:"id"`
	Content string `json:"content"`
	// TakesSpace makes the white space before the token a part of it.
	TakesSpace bool `json:"lstrip,omitempty"`
}

// bytesPerToken bounds how much of a long text is read. No real text has tokens that long on average.
const bytesPerToken = 32

// Encode returns the ids of text, with First and Last, cut to at most limit.
func (t *Tokenizer) Encode(text string, limit int) []int32 {
	text = strings.ToValidUTF8(text[:min(len(text), limit*bytesPerToken)], "\ufffd")
	ids := []int32{t.First}
	for text != "" && len(ids) < limit {
		before, added, after := t.cutAtAdded(text)
		if t.Kind == BPE {
			ids = t.appendBPE(ids, norm.NFC.String(before), limit)
		} else {
			ids = t.appendWordPieces(ids, before, limit)
		}
		if added != nil {
			ids = append(ids, added.ID)
		}
		text = after
	}
	return append(ids[:min(len(ids), limit-1)], t.Last)
}

// cutAtAdded cuts text around its first added token, if it has one.
func (t *Tokenizer) cutAtAdded(text string) (before string, found *Added, after string) {
	before = text
	for i, added := range t.Added {
		at := strings.Index(text, added.Content)
		if at < 0 {
			continue
		}
		lead := text[:at]
		if added.TakesSpace {
			lead = strings.TrimRightFunc(lead, unicode.IsSpace)
		}
		if len(lead) < len(before) || len(lead) == len(before) && len(lead) < at {
			before = lead
			found = &t.Added[i]
			after = text[at+len(added.Content):]
		}
	}
	return before, found, after
}

func (t *Tokenizer) lookUp(key uint64) (uint64, bool) {
	i, ok := slices.BinarySearch(t.Keys, key)
	if !ok {
		return 0, false
	}
	return t.Values[i], true
}
