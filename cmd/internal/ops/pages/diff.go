package pages

import (
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"

	"github.com/open-memex/open-memex/cmd/internal/textutil"
)

// Kind says why a piece of text stands out. Plain text has none.
type Kind string

// The kinds.
const (
	Match  Kind = "match"
	Insert Kind = "insert"
	Delete Kind = "delete"
)

// Piece is a run of text. Pages get text cut up, never offsets or markup.
type Piece struct {
	Kind Kind   `json:"kind,omitempty"`
	Text string `json:"text"`
}

// Diff compares two texts word by word. The pieces that are not inserted spell
// before, and those that are not deleted spell after.
func Diff(before, after string) []Piece {
	// The library compares runes, so each distinct word stands in as one.
	const first = 0x10000 // past the surrogates, which a string cannot hold
	var vocabulary []string
	codes := map[string]rune{}
	encode := func(text string) (coded []rune) {
		for _, word := range textutil.Tokens(text) {
			if _, known := codes[word]; !known {
				codes[word] = first + rune(len(vocabulary))
				vocabulary = append(vocabulary, word)
			}
			coded = append(coded, codes[word])
		}
		return coded
	}
	differ := diffmatchpatch.New()
	kinds := map[diffmatchpatch.Operation]Kind{diffmatchpatch.DiffInsert: Insert, diffmatchpatch.DiffDelete: Delete}
	pieces := []Piece{}
	for _, d := range differ.DiffCleanupSemantic(differ.DiffMainRunes(encode(before), encode(after), false)) {
		var text strings.Builder
		for _, code := range d.Text {
			text.WriteString(vocabulary[code-first])
		}
		pieces = appendPiece(pieces, kinds[d.Type], text.String())
	}
	return pieces
}

func appendPiece(pieces []Piece, kind Kind, text string) []Piece {
	if text == "" {
		return pieces
	}
	return append(pieces, Piece{kind, text})
}
