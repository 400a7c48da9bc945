package tokenizer

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// description is the part of tokenizer.json that we read.
type description struct {
	Added      []Added `json:"added_tokens"`
	Normalizer struct {
		Type      string
		Lowercase bool
	}
	PreTokenizer struct {
		Type           string
		AddPrefixSpace bool `json:"add_prefix_space"`
	} `json:"pre_tokenizer"`
	Model struct {
		Type   Kind
		Vocab  json.RawMessage
		Merges []pair
	}
}

// pair is a merge, which older files write as one string.
type pair [2]string

func (p *pair) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, (*[2]string)(p))
	}
	var joined string
	err := json.Unmarshal(data, &joined)
	p[0], p[1], _ = strings.Cut(joined, " ")
	return err
}

// maxAdded bounds the added tokens, each of which is looked for in every text.
const maxAdded = 1000

// Parse reads a tokenizer.json for a model that has a row for each id below size.
func Parse(data []byte, size int) (*Tokenizer, error) {
	var d description
	if err := json.Unmarshal(data, &d); err != nil {
		return nil, err
	}
	steps := fmt.Sprintf("%s, %s, %s", d.Normalizer.Type, d.PreTokenizer.Type, d.Model.Type)
	known := steps == "BertNormalizer, BertPreTokenizer, WordPiece" || steps == "NFC, ByteLevel, BPE"
	if !known || d.PreTokenizer.AddPrefixSpace {
		return nil, fmt.Errorf("the tokenizer (%s) is not supported", steps)
	}
	if len(d.Added) > maxAdded {
		return nil, fmt.Errorf("it adds %d tokens; the limit is %d", len(d.Added), maxAdded)
	}
	vocabulary, err := d.vocabulary(size)
	if err != nil {
		return nil, err
	}
	t := &Tokenizer{
		Kind: d.Model.Type, Cased: !d.Normalizer.Lowercase, Added: d.Added,
		First: vocabulary["[CLS]"], Last: vocabulary["[SEP]"], Unknown: vocabulary["[UNK]"],
	}
	slices.SortStableFunc(t.Added, func(a, b Added) int { return len(b.Content) - len(a.Content) })
	table := pieceTable(vocabulary)
	if t.Kind == BPE {
		table = mergeTable(vocabulary, d.Model.Merges)
	}
	t.Keys = slices.Sorted(maps.Keys(table))
	for _, key := range t.Keys {
		t.Values = append(t.Values, table[key])
	}
	return t, nil
}

func (d description) vocabulary(size int) (map[string]int32, error) {
	var listed map[string]int32
	if err := json.Unmarshal(d.Model.Vocab, &listed); err != nil {
		return nil, err
	}
	ids := map[string]int32{}
	maps.Copy(ids, listed)
	all := slices.Clone(d.Added)
	for token, id := range listed {
		all = append(all, Added{ID: id, Content: token})
	}
	for _, token := range all {
		if token.Content == "" || token.ID < 0 || int(token.ID) >= size {
			return nil, fmt.Errorf("the token %.80q (%d) does not fit a model of %d tokens", token.Content, token.ID, size)
		}
	}
	for _, added := range d.Added {
		ids[added.Content] = added.ID
	}
	if ids["[CLS]"] == ids["[SEP]"] {
		return nil, errors.New("the tokens [CLS] and [SEP] are missing")
	}
	return ids, nil
}

func pieceTable(vocabulary map[string]int32) map[uint64]uint64 {
	table := map[uint64]uint64{}
	for piece, id := range vocabulary {
		table[pieceKey(piece)] = uint64(id)
	}
	return table
}

func mergeTable(vocabulary map[string]int32, merges []pair) map[uint64]uint64 {
	table := map[uint64]uint64{}
	// A vocabulary spells the bytes that are not printable as the letters from U+0100 on.
	substitute := rune(0x100)
	for b := range rune(256) {
		letter := b
		if b <= ' ' || 0x7f <= b && b <= 0xa0 || b == 0xad {
			letter = substitute
			substitute++
		}
		if id, ok := vocabulary[string(letter)]; ok {
			table[byteKey(byte(b))] = uint64(id)
		}
	}
	for rank, p := range merges {
		table[pairKey(vocabulary[p[0]], vocabulary[p[1]])] = uint64(rank)<<32 | uint64(vocabulary[p[0]+p[1]])
	}
	return table
}
