package memex

import (
	"bytes"
	"encoding/json"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/open-memex/open-memex/memex/typed"
)

// record is a list item of several values. Each is written on one line, so
// that a plain line merge keeps it whole.
type record[T any] interface {
	*T
	fields() []field
}

func (a *Anchor) fields() []field {
	return []field{textField("path", &a.Path), textField("lines", &a.Lines), textField("hash", &a.Hash), textField("commit", &a.Commit)}
}

func (l *Link) fields() []field {
	return []field{choiceField("type", &l.Type, LinkTypes, ""), idField("to", &l.To)}
}

func (s *ReviewStep) fields() []field {
	return []field{
		timeField("at", &s.At), textField("by", &s.By),
		choiceField("from", &s.From, ReviewStates, ""), choiceField("to", &s.To, ReviewStates, ""),
		textField("note", &s.Note),
	}
}

func recordsField[T any, P record[T]](key string, at *[]T) field {
	return field{
		key: key,
		read: func(n *yaml.Node) error {
			items := n.Content
			if n.Kind != yaml.SequenceNode {
				items = []*yaml.Node{n}
			}
			*at = make([]T, len(items))
			for i, item := range items {
				if err := readRecord(key, item, P(&(*at)[i]).fields()); err != nil {
					return located(err, item.Line)
				}
			}
			return nil
		},
		write: func() *yaml.Node {
			return listNode(*at, func(item T) *yaml.Node {
				return &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle, Content: writeFields(P(&item).fields())}
			})
		},
	}
}

func readRecord(key string, n *yaml.Node, fields []field) error {
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.key
	}
	shape := "write each item as {" + strings.Join(keys, ": …, ") + ": …}"
	doc, err := typed.Mapping(n)
	if err != nil {
		return Errorf(CodeInvalid, "an item of %s is not a record", key).WithHint("%s", shape)
	}
	unknown, err := readFields(doc.Pairs, fields)
	if err == nil && len(unknown) > 0 {
		// Dropping it at the next rewrite would lose it in silence.
		return Errorf(CodeInvalid, "an item of %s has the unknown key %q", key, clip(unknown[0].Key.Value)).WithHint("%s", shape)
	}
	return err
}

func factField(at **Fact) field {
	return field{
		key: "fact",
		read: func(n *yaml.Node) error {
			*at = new(Fact)
			// Through JSON, which can refuse unknown keys where a yaml.Node cannot.
			decoder := json.NewDecoder(bytes.NewReader(appendJSON(nil, n)))
			decoder.DisallowUnknownFields()
			if err := decoder.Decode(*at); err != nil {
				return Errorf(CodeInvalid, "fact is not a fact slot: %s", strings.TrimPrefix(err.Error(), "json: ")).
					WithHint("change fact slots with `open-memex fact`; an ordinary memory keeps its text under content")
			}
			return nil
		},
		write: func() *yaml.Node {
			if *at == nil {
				return nil
			}
			data, _ := json.Marshal(*at) // strings and numbers always encode
			n, _ := parseJSON(data)
			return n
		},
	}
}
