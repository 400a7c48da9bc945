package memex

import (
	"bytes"
	"cmp"
	"strings"

	"gopkg.in/yaml.v3"
)

// Revision is an opaque hash of a memory's state. Line ends, key order and
// comments in the file do not change it.
type Revision string

// Revision returns the revision of m.
func (m Memory) Revision() Revision {
	m.Normalize()
	return Revision(shortHash(EncodeJSON(m)))
}

// Encode returns m's file: keys in a fixed order, defaults left out, text
// unescaped where YAML allows. It reads its own output back, and fails rather
// than return a file that would not give m.
func Encode(m Memory) ([]byte, error) {
	m.Normalize()
	if err := m.Validate(); err != nil {
		return nil, err
	}
	// yaml.v3 writes some texts in a form that it reads differently; in quotes it never does.
	for _, quoted := range []bool{false, true} {
		doc := m.document()
		if quoted {
			quoteTexts(doc)
		}
		data, err := emit(doc)
		if err != nil {
			continue
		}
		if len(data) > MaxFileBytes {
			return nil, errFileTooLarge()
		}
		if back, _, err := Decode(data, m.ID, InOutbox); err == nil && back.Revision() == m.Revision() {
			return data, nil
		}
	}
	return nil, Errorf(CodeInvalid, "%s would not read back unchanged from YAML", m.ID).
		WithHint("remove unusual comments and keys from the memory")
}

func (m Memory) mapping() *yaml.Node {
	pairs := append([]*yaml.Node{textNode("schema"), intNode(Schema)}, writeFields(m.fields())...)
	for _, extra := range m.Extras {
		pairs = append(pairs, textNode(extra.Key), extra.node())
	}
	return &yaml.Node{Kind: yaml.MappingNode, Content: pairs}
}

func (m Memory) document() *yaml.Node {
	doc := &yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{m.mapping()}}
	attachComments(doc, m.Comments)
	return doc
}

// writeFields returns the keys and values of a mapping.
func writeFields(fields []field) []*yaml.Node {
	pairs := make([]*yaml.Node, 0, len(fields))
	for _, f := range fields {
		if value := f.write(); value != nil {
			pairs = append(pairs, textNode(f.key), value)
		}
	}
	return pairs
}

func walk(n *yaml.Node, visit func(*yaml.Node)) {
	visit(n)
	for _, child := range n.Content {
		walk(child, visit)
	}
}

func quoteTexts(doc *yaml.Node) {
	walk(doc, func(n *yaml.Node) {
		if n.Kind == yaml.ScalarNode && n.ShortTag() == "!!str" && strings.ContainsFunc(n.Value, notInID) {
			n.Style = yaml.DoubleQuotedStyle
		}
	})
}

// emit writes a node as YAML that a reviewer can read. It changes the node.
func emit(doc *yaml.Node) ([]byte, error) {
	restore := hideFromEscaping(doc)
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(doc); err != nil {
		return nil, err
	}
	if err := encoder.Close(); err != nil {
		return nil, err
	}
	return bytes.Map(restore, out.Bytes()), nil
}

// hideFromEscaping works around yaml.v3, which escapes emoji as \U… and tags a
// time inside {…} for its colons. It swaps each such character for a private
// one that doc does not use, and returns the way back.
func hideFromEscaping(doc *yaml.Node) (restore func(rune) rune) {
	const firstPrivate, lastPrivate = 0xE000, 0xF8FF
	used := map[rune]bool{}
	walk(doc, func(n *yaml.Node) {
		for _, r := range n.Value + n.HeadComment + n.LineComment + n.FootComment {
			if r >= firstPrivate {
				used[r] = true
			}
		}
	})
	standIn, original, next := map[rune]rune{}, map[rune]rune{}, rune(firstPrivate)
	hide := func(r rune) rune {
		for standIn[r] == 0 && next <= lastPrivate {
			if !used[next] {
				standIn[r], original[next] = next, r
			}
			next++
		}
		return cmp.Or(standIn[r], r)
	}
	walk(doc, func(n *yaml.Node) {
		isTime := n.Tag == "!!timestamp" && strings.Contains(n.Value, ":")
		n.Value = strings.Map(func(r rune) rune {
			if r > 0xFFFF || isTime && r == ':' {
				return hide(r)
			}
			return r
		}, n.Value)
		if isTime {
			n.Tag = ""
		}
	})
	return func(r rune) rune { return cmp.Or(original[r], r) }
}
