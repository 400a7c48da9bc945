package memex

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/open-memex/open-memex/memex/typed"
)

// EncodeJSON returns m as one line of JSON with the keys of its file, unknown
// ones included. Only comments are left behind.
func EncodeJSON(m Memory) []byte {
	m.Normalize()
	return appendJSON(make([]byte, 0, len(m.Content)+256), m.mapping())
}

// DecodeJSON reads one JSON object with the keys of a memory file, by the rules
// of Decode. Keys that it lacks keep their value in defaults, which must have an id.
func DecodeJSON(data []byte, defaults Memory) (Memory, error) {
	if !utf8.Valid(data) {
		return Memory{}, Errorf(CodeInvalid, "the text is not valid UTF-8").WithHint("save the file as UTF-8")
	}
	node, err := parseJSON(data)
	if err != nil || node.Kind != yaml.MappingNode {
		if err == nil {
			err = errors.New("it is not an object")
		}
		return Memory{}, Errorf(CodeInvalid, "invalid JSON: %w", err).WithHint(`write one object, such as {"content": "…"}`)
	}
	doc, err := typed.Mapping(node)
	if err != nil {
		return Memory{}, Explain(err)
	}
	if len(doc.Pairs) == 0 {
		return Memory{}, Memory{}.validateText()
	}
	return fromDocument(doc, defaults.Clone())
}

// JSON returns e's value as JSON.
func (e Extra) JSON() json.RawMessage { return appendJSON(nil, e.node()) }

// parseJSON keeps the order of keys, which a map would lose. yaml.v3 cannot do
// it, since it refuses JSON's escaped surrogate pairs.
func parseJSON(data []byte) (*yaml.Node, error) {
	// The whole is checked first, which also bounds its depth.
	if err := json.Unmarshal(data, new(json.RawMessage)); err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return nextJSON(decoder)
}

func nextJSON(decoder *json.Decoder) (*yaml.Node, error) {
	token, err := decoder.Token()
	if err != nil {
		return nil, err
	}
	scalar := &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}
	switch token := token.(type) {
	case string:
		return textNode(token), nil
	case json.Number:
		scalar.Value = token.String()
	case bool:
		scalar.Value = strconv.FormatBool(token)
	case json.Delim:
		n := &yaml.Node{Kind: yaml.SequenceNode}
		if token == '{' {
			n.Kind = yaml.MappingNode
		}
		for decoder.More() {
			child, err := nextJSON(decoder)
			if err != nil {
				return nil, err
			}
			n.Content = append(n.Content, child)
		}
		_, err := decoder.Token()
		return n, err
	}
	return scalar, nil
}

func appendJSON(out []byte, n *yaml.Node) []byte {
	switch n.Kind {
	case yaml.MappingNode:
		out = append(out, '{')
		for i := 0; i+1 < len(n.Content); i += 2 {
			if i > 0 {
				out = append(out, ',')
			}
			out = append(appendJSONString(out, n.Content[i].Value), ':')
			out = appendJSON(out, n.Content[i+1])
		}
		return append(out, '}')
	case yaml.SequenceNode:
		out = append(out, '[')
		for i, child := range n.Content {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendJSON(out, child)
		}
		return append(out, ']')
	}
	switch tag := n.ShortTag(); {
	case tag == "!!null":
		return append(out, "null"...)
	case (tag == "!!bool" || tag == "!!int" || tag == "!!float") && json.Valid([]byte(strings.ToLower(n.Value))):
		return append(out, strings.ToLower(n.Value)...)
	}
	return appendJSONString(out, n.Value)
}

func appendJSONString(out []byte, s string) []byte {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return append(append(append(out, '"'), s...), '"')
	}
	buffer := bytes.NewBuffer(out)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
}
