package typed

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// quoteProse puts quotes around the sentences that YAML would misread, such as
// `content: note: x` and `content: fixed in PR #12`. Lines keep their numbers.
func quoteProse(text []byte, keys []string) ([]byte, []Error) {
	var warnings []Error
	lines := bytes.Split(text, []byte("\n"))
	for i, line := range lines {
		key, rest, ok := bytes.Cut(line, []byte(":"))
		if !ok || !slices.ContainsFunc(keys, func(k string) bool { return bytes.EqualFold(key, []byte(k)) }) {
			continue
		}
		end := i + 1
		for end < len(lines) && continues(lines[end]) {
			end++
		}
		sentence := strings.TrimSpace(string(rest))
		if sentence == "" || isBlockHeader(sentence) {
			continue
		}
		parts := []string{sentence}
		for _, more := range lines[i+1 : end] {
			parts = append(parts, strings.TrimSpace(string(more)))
		}
		sentence = strings.Join(parts, " ")
		if !misread(string(bytes.Join(lines[i:end], []byte("\n"))), sentence) {
			continue
		}
		if strings.Contains(" "+sentence, " #") {
			warnings = append(warnings, *errorAt(i+1, "put the text in double quotes, or a comment on a line of its own",
				"the '#' in %s is read as text, though YAML starts a comment there", key))
		}
		lines[i] = []byte(string(key) + ": " + strconv.Quote(sentence))
		clear(lines[i+1 : end])
		text = nil
	}
	if text == nil {
		text = bytes.Join(lines, []byte("\n"))
	}
	return text, warnings
}

// continues reports whether line carries on the sentence above it.
func continues(line []byte) bool {
	words := bytes.TrimLeft(line, " \t")
	return len(words) > 0 && len(words) < len(line) && words[0] != '#'
}

func isBlockHeader(value string) bool {
	header, _, _ := strings.Cut(value, "#")
	return (value[0] == '|' || value[0] == '>') && strings.Trim(header[1:], "+-123456789 \t") == ""
}

// misread reports whether YAML takes entry, a key with its sentence, for
// something other than that sentence.
func misread(entry, sentence string) bool {
	var doc yaml.Node
	err := yaml.Unmarshal([]byte(entry), &doc)
	if quoted := sentence[0] == '"' || sentence[0] == '\''; quoted {
		// A quote that never closes here may do so further down; leave that to the parser.
		return err != nil && strings.Contains(sentence[1:], sentence[:1]) && !strings.Contains(err.Error(), "end of stream")
	}
	if err != nil || len(doc.Content[0].Content) != 2 {
		return true
	}
	value := doc.Content[0].Content[1]
	return value.Kind != yaml.ScalarNode || value.Value != sentence
}
