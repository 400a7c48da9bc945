package memex

import (
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/open-memex/open-memex/memex/typed"
)

// Extra is a top-level key that this version does not know.
type Extra struct {
	Key string
	// Value is YAML, in a form in which equal values have equal text.
	Value string
}

func extraOf(pair typed.Pair) Extra {
	value := plainCopy(pair.Value)
	want := string(appendJSON(nil, value))
	extra := Extra{Key: pair.Key.Value}
	if data, err := emit(value); err == nil {
		extra.Value = string(data)
	}
	if string(appendJSON(nil, extra.node())) != want {
		extra.Value = want + "\n" // JSON is YAML too, and yaml.v3 cannot garble it
	}
	return extra
}

// plainCopy copies n without its comments and without the styles that yaml.v3
// does not write back faithfully.
func plainCopy(n *yaml.Node) *yaml.Node {
	c := &yaml.Node{Kind: n.Kind, Tag: n.Tag, Value: n.Value}
	if n.Kind == yaml.ScalarNode && n.ShortTag() == "!!str" && n.Style != 0 {
		c = textNode(n.Value)
	}
	for _, child := range n.Content {
		c.Content = append(c.Content, plainCopy(child))
	}
	return c
}

func (e Extra) node() *yaml.Node {
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(e.Value), &doc); err != nil || len(doc.Content) == 0 {
		return textNode(e.Value)
	}
	return doc.Content[0]
}

// MapTexts returns e with f applied to each text in its value.
func (e Extra) MapTexts(f func(string) string) Extra {
	value := e.node()
	walk(value, func(n *yaml.Node) {
		if n.Kind == yaml.ScalarNode && n.ShortTag() == "!!str" {
			n.Value = f(n.Value)
		}
	})
	return extraOf(typed.Pair{Key: textNode(e.Key), Value: value})
}

// Comment holds the YAML comments, each with its '#', at one place in a file.
type Comment struct {
	// Key is the top-level key, or empty for the file as a whole.
	Key string
	// Item is the value of a list item under Key, or empty for the key itself.
	Item                 string
	Above, Beside, Below string
}

// commentsOf collects every comment in doc. Those deep inside a value move up
// to stand above its key.
func commentsOf(doc typed.Document, unknown []typed.Pair) []Comment {
	comments := []Comment{{Above: doc.Header, Below: doc.Footer}}
	for _, pair := range doc.Pairs {
		key, value := pair.Key, pair.Value
		c := Comment{
			Key:    pair.Name(),
			Above:  typed.JoinComments(key.HeadComment, value.HeadComment),
			Beside: strings.TrimSpace(key.LineComment + " " + value.LineComment),
			Below:  typed.JoinComments(value.FootComment, key.FootComment),
		}
		if len(unknown) > 0 && unknown[0] == pair { // both are in the file's order
			c.Key, unknown = key.Value, unknown[1:]
		}
		above := []string{c.Above}
		for _, child := range value.Content {
			if value.Kind == yaml.SequenceNode && child.Kind == yaml.ScalarNode && child.Value != "" {
				comments = append(comments, Comment{c.Key, child.Value, child.HeadComment, child.LineComment, child.FootComment})
				continue
			}
			walk(child, func(n *yaml.Node) { above = append(above, n.HeadComment, n.LineComment, n.FootComment) })
		}
		c.Above = typed.JoinComments(above...)
		comments = append(comments, c)
	}
	comments = slices.DeleteFunc(comments, func(c Comment) bool { return c.Above+c.Beside+c.Below == "" })
	return append([]Comment(nil), comments...)
}

// attachComments puts comments back. One whose item is gone moves to its key,
// and one whose key is gone to the end of the file.
func attachComments(doc *yaml.Node, comments []Comment) {
	if len(comments) == 0 {
		return
	}
	// A key's own place has no item. Of equal items, the first counts.
	type place struct{ key, item string }
	places := map[place]typed.Pair{}
	for pair := range slices.Chunk(doc.Content[0].Content, 2) {
		for _, item := range slices.Backward(pair[1].Content) {
			places[place{pair[0].Value, item.Value}] = typed.Pair{Key: item, Value: item}
		}
		places[place{pair[0].Value, ""}] = typed.Pair{Key: pair[0], Value: pair[1]}
	}
	for _, c := range comments {
		at := cmp.Or(places[place{c.Key, c.Item}], places[place{c.Key, ""}])
		switch {
		case c.Key == "":
			addComments(doc, c.Above, typed.JoinComments(c.Beside, c.Below))
		case at.Key == nil:
			addComments(doc, "", typed.JoinComments(c.Above, c.Beside, c.Below))
		default:
			c.attach(at.Key, at.Value)
		}
	}
}

func (c Comment) attach(owner, line *yaml.Node) {
	// Beside prose a comment would read as part of it, and beside a list yaml.v3 drops it.
	if line.Kind == yaml.ScalarNode && line.LineComment == "" && !slices.Contains(proseKeys(), c.Key) && !strings.Contains(c.Beside+line.Value, "\n") {
		line.LineComment, c.Beside = c.Beside, ""
	}
	addComments(owner, typed.JoinComments(c.Above, c.Beside), c.Below)
}

func addComments(n *yaml.Node, above, below string) {
	n.HeadComment = typed.JoinComments(n.HeadComment, above)
	n.FootComment = typed.JoinComments(n.FootComment, below)
}
