package memex

import (
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/open-memex/open-memex/memex/typed"
)

// field ties one key of the file to its place in a Memory.
type field struct {
	key  string
	read func(*yaml.Node) error
	// write returns nil for a value that the file leaves out.
	write func() *yaml.Node
	// foreign, if set, tells the values that are kept as an unknown key's.
	foreign func(*yaml.Node) bool
}

// fields lists the keys after "schema", in the order in which files hold them.
func (m *Memory) fields() []field {
	return []field{
		idField("id", &m.ID),
		typeField(&m.Type),
		contentField(&m.Content),
		labelsField("tags", &m.Tags, ",;"),
		labelsField("aliases", &m.Aliases, ";"),
		textField("alias", &m.Alias),
		textField("target", &m.Target),
		choiceField("status", &m.Status, Statuses, Active),
		choiceField("source", &m.Source, Sources, ""),
		choiceField("origin", &m.Origin, Origins, OwnerStatement),
		importanceField(&m.Importance),
		textField("session", &m.Session),
		timeField("created_at", &m.CreatedAt),
		timeField("updated_at", &m.UpdatedAt),
		timeField("expires_at", &m.ExpiresAt),
		recordsField("anchors", &m.Anchors),
		recordsField("links", &m.Links),
		idField("supersedes", &m.Supersedes),
		idField("superseded_by", &m.SupersededBy),
		idField("derived_from", &m.DerivedFrom),
		choiceField("review_state", &m.ReviewState, ReviewStates, Draft),
		textField("proposed_by", &m.ProposedBy),
		textField("approved_by", &m.ApprovedBy),
		textField("approved_hash", &m.ApprovedHash),
		textField("review_note", &m.ReviewNote),
		recordsField("review_history", &m.ReviewHistory),
		factField(&m.Fact),
		appliesToField(m),
		guardField(&m.Guard),
		importedFromField(&m.ImportedFrom),
	}
}

// scalarField is a key with one value, which is left out when it equals omitted.
func scalarField[T ~string](key string, at *T, omitted T, parse func(string) (T, error)) field {
	return field{
		key: key,
		read: func(n *yaml.Node) (err error) {
			if n.Kind != yaml.ScalarNode {
				return errNotScalar(key)
			}
			if text := strings.TrimSpace(n.Value); text != "" {
				*at, err = parse(text)
			}
			return err
		},
		write: func() *yaml.Node {
			if *at == omitted {
				return nil
			}
			return textNode(string(*at))
		},
	}
}

func errNotScalar(key string) error {
	return Errorf(CodeInvalid, "%s must be a single value", key).WithHint("put the value in double quotes")
}

func textField(key string, at *string) field {
	return scalarField(key, at, "", func(s string) (string, error) { return s, nil })
}

func idField(key string, at *ID) field { return scalarField(key, at, "", ParseID) }

func choiceField[T ~string](key string, at *T, choices func() []T, omitted T) field {
	return scalarField(key, at, omitted, func(s string) (T, error) { return Choose(key, s, choices()) })
}

// A file may hold a type that we do not know, which is kept as it is.
func typeField(at *Type) field {
	return scalarField("type", at, "", func(s string) (Type, error) {
		if known, err := Choose("type", s, Types()); err == nil {
			return known, nil
		}
		return Type(s), nil
	})
}

// Releases that did not know the key stored any value under it. One that is no path in the work tree is only kept.
func importedFromField(at *string) field {
	f := textField("imported_from", at)
	f.foreign = func(n *yaml.Node) bool { return n.Kind != yaml.ScalarNode || !insideTree(n.Value) }
	return f
}

func contentField(at *string) field {
	f := textField("content", at)
	f.write = func() *yaml.Node {
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: *at, Style: yaml.LiteralStyle}
	}
	return f
}

func importanceField(at *int) field {
	return field{
		key: "importance",
		read: func(n *yaml.Node) error {
			value, err := strconv.ParseFloat(strings.TrimSpace(n.Value), 64)
			*at = int(value)
			if err != nil || float64(*at) != value || CheckImportance(*at) != nil {
				return Errorf(CodeInvalid, "importance %q is not a whole number from %d to %d", clip(n.Value), MinImportance, MaxImportance).
					WithHint("use %d (least) to %d (most)", MinImportance, MaxImportance)
			}
			return nil
		},
		write: func() *yaml.Node {
			if *at == DefaultImportance {
				return nil
			}
			return intNode(*at)
		},
	}
}

func timeField(key string, at *time.Time) field {
	return field{
		key: key,
		read: func(n *yaml.Node) (err error) {
			*at, err = typed.Time(n.Value)
			return err
		},
		write: func() *yaml.Node {
			if at.IsZero() {
				return nil
			}
			return timeNode(*at)
		},
	}
}

// labelsField is a list of words, which people also type on one line.
func labelsField(key string, at *[]string, separators string) field {
	return field{
		key: key,
		read: func(n *yaml.Node) error {
			if n.Kind == yaml.ScalarNode {
				*at = strings.FieldsFunc(n.Value, func(r rune) bool { return strings.ContainsRune(separators, r) })
				return nil
			}
			for _, item := range n.Content {
				if n.Kind != yaml.SequenceNode || item.Kind != yaml.ScalarNode {
					return Errorf(CodeInvalid, "%s must be a list of plain values", key).WithHint("put an item that holds ': ' in double quotes")
				}
				*at = append(*at, item.Value)
			}
			return nil
		},
		write: func() *yaml.Node { return listNode(*at, textNode) },
	}
}

func textNode(s string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: s}
	switch strings.ToLower(s) {
	case "y", "n", "yes", "no", "on", "off", "<<": // not text to a YAML 1.1 reader
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

func intNode(i int) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!int", Value: strconv.Itoa(i)}
}

func timeNode(t time.Time) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!timestamp", Value: t.UTC().Format(time.RFC3339Nano)}
}

func listNode[T any](items []T, node func(T) *yaml.Node) *yaml.Node {
	if len(items) == 0 {
		return nil
	}
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, item := range items {
		list.Content = append(list.Content, node(item))
	}
	return list
}

// proseKeys are the keys whose values people type as sentences.
func proseKeys() []string { return []string{"content", "review_note"} }
