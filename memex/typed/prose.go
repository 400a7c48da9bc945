package typed

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// quoteProse puts quotes around the sentences that YAML would refuse or cut
// short, such as `content: note: x` and `content: fixed in PR #12`. Lines keep
// their numbers.
func quoteProse(text []byte, keys []string) ([]byte, []Error) {
	var warnings []Error
	lines := bytes.Split(text, []byte("\n"))
	for i, line := range lines {
		key, rest, ok := bytes.Cut(line, []byte(":"))
		if !ok || !slices.ContainsFunc(keys, func(k string) bool { return bytes.EqualFold(key, []byte(k)) }) {
			continue
		}
		parts := []string{strings.TrimSpace(string(rest))}
		if parts[0] == "" || isBlockHeader(parts[0]) {
			continue
		}
		for _, more := range lines[i+1 : endOf(lines, i, continues)] {
			parts = append(parts, strings.TrimSpace(string(more)))
		}
		sentence := strings.Join(parts, " ")
		entry := bytes.Join(lines[i:endOf(lines, i, isNested)], []byte("\n"))
		if isAlias(sentence, text) || !misread(entry, sentence) {
			continue
		}
		if strings.Contains(" "+sentence, " #") {
			warnings = append(warnings, *errorAt(i+1, "put the text in double quotes, or a comment on a line of its own",
				"the '#' in %s is read as text, though YAML starts a comment there", key))
		}
		lines[i] = []byte(string(key) + ": " + strconv.Quote(sentence))
		clear(lines[i+1 : i+len(parts)])
	}
	return bytes.Join(lines, []byte("\n")), warnings
}

// endOf returns the index of the first line after start that does not belong to it.
func endOf(lines [][]byte, start int, belongs func(line []byte) bool) int {
	end := start + 1
	for end < len(lines) && belongs(lines[end]) {
		end++
	}
	return end
}

// continues reports whether line carries on the sentence above it.
func continues(line []byte) bool {
	words := bytes.TrimLeft(line, " \t")
	return len(words) > 0 && len(words) < len(line) && words[0] != '#'
}

// isNested reports whether line starts no key of its own.
func isNested(line []byte) bool {
	return len(line) == 0 || line[0] == ' ' || line[0] == '#' || continues(line)
}

func isBlockHeader(value string) bool {
	header, _, _ := strings.Cut(value, "#")
	return (value[0] == '|' || value[0] == '>') && strings.Trim(header[1:], "+-123456789 \t") == ""
}

// isAlias reports whether value names an anchor of the document.
func isAlias(value string, document []byte) bool {
	value, _, _ = strings.Cut(value, " #")
	name, starred := strings.CutPrefix(strings.TrimSpace(value), "*")
	if !starred || name == "" || strings.Contains(name, " ") {
		return false
	}
	return bytes.Contains(document, []byte("&"+name+" ")) || bytes.Contains(document, []byte("&"+name+"\n"))
}

// misread reports whether YAML finds no text in entry, a key with its sentence,
// or takes some of the sentence for a comment.
func misread(entry []byte, sentence string) bool {
	doc, err := parse(entry)
	if quoted := sentence[0] == '"' || sentence[0] == '\''; quoted {
		// A quote that never closes here may do so further down; leave that to the parser.
		return err != nil && strings.Contains(sentence[1:], sentence[:1]) && !strings.Contains(err.Error(), "end of stream")
	}
	if err != nil || len(doc.Content[0].Content) != 2 {
		return true
	}
	switch value := doc.Content[0].Content[1]; {
	case value.Kind != yaml.ScalarNode, value.Value == "":
		return true
	case value.Style&yaml.TaggedStyle != 0: // no reader knows the tag in "!important rule"
		return !slices.Contains([]string{"!!str", "!!int", "!!float", "!!bool", "!!null", "!!timestamp"}, value.Tag)
	case sentence[0] == '#': // a comment above the text, unless it is "#12"
		return strings.IndexAny(sentence, "0123456789") == 1
	default:
		return value.Style == 0 && strings.Contains(strings.ReplaceAll(sentence, "\t", " "), " #")
	}
}
