package typed

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// Document is a YAML file of keys and values.
type Document struct {
	// Pairs are in the file's order. Aliases are already expanded.
	Pairs []Pair
	// Header and Footer are the comments that belong to no key.
	Header, Footer string
	// Warnings name lines that another YAML reader would read differently.
	Warnings []Error
}

// Pair is one top-level key with its value.
type Pair struct{ Key, Value *yaml.Node }

// Name returns the key in lower case, with '_' between words however they
// were typed: "Created At", "created-at" and "createdAt" are all "created_at".
func (p Pair) Name() string {
	if !strings.ContainsFunc(p.Key.Value, func(r rune) bool { return (r < 'a' || r > 'z') && r != '_' }) {
		return p.Key.Value
	}
	var name strings.Builder
	lower := false
	for _, r := range p.Key.Value {
		switch {
		case r == '-' || r == ' ':
			r = '_'
		case 'A' <= r && r <= 'Z' && lower:
			name.WriteByte('_')
		}
		lower = 'a' <= r && r <= 'z'
		name.WriteRune(r)
	}
	return strings.ToLower(name.String())
}

// YAML parses one document of keys and values. The values of the prose keys
// are sentences, in which ": " and " #" are text and not syntax. It refuses
// what yaml.v3 would take in silence: repeated keys, a second document and
// alias bombs. An empty file gives a Document without pairs.
func YAML(data []byte, prose ...string) (Document, error) {
	text, err := Text(data)
	if err != nil {
		return Document{}, err
	}
	if line := firstLine(text, isConflictMarker); line > 0 {
		return Document{}, errorAt(line, "run `open-memex resolve`, or keep one side by hand", "the file has merge conflict markers")
	}
	text, warnings := quoteProse(unpaste(text), prose)
	root, err := parse(text)
	if err != nil || root == nil {
		return Document{}, err
	}
	doc, err := Mapping(root.Content[0])
	doc.Header, doc.Footer = JoinComments(root.HeadComment, doc.Header), JoinComments(doc.Footer, root.FootComment)
	doc.Warnings = warnings
	return doc, err
}

// Mapping returns the pairs of a parsed mapping, with the checks of YAML.
func Mapping(node *yaml.Node) (Document, error) {
	if node.Kind != yaml.MappingNode {
		return Document{}, errorAt(node.Line, "write each line as `key: value`", "the file is not a list of keys and values")
	}
	budget := maxExpansion
	if err := expand(node, &budget, 0); err != nil {
		return Document{}, err
	}
	doc := Document{Header: node.HeadComment, Footer: JoinComments(node.LineComment, node.FootComment)}
	for i := 0; i < len(node.Content); i += 2 {
		doc.Pairs = append(doc.Pairs, Pair{node.Content[i], node.Content[i+1]})
	}
	return doc, nil
}

// JoinComments puts the comments that are not empty on lines of their own.
func JoinComments(comments ...string) string {
	var lines []string
	for _, c := range comments {
		if c = strings.TrimSpace(c); c != "" {
			lines = append(lines, c)
		}
	}
	return strings.Join(lines, "\n")
}

func isConflictMarker(line []byte) bool {
	return bytes.HasPrefix(line, []byte("<<<<<<<")) || bytes.HasPrefix(line, []byte(">>>>>>>"))
}

// unpaste undoes what copying from a chat or a web page does: a Markdown fence
// around the whole, and a no-break space after a key. Lines keep their numbers.
func unpaste(text []byte) []byte {
	const fence = "```"
	if body, ok := bytes.CutSuffix(bytes.TrimRight(text, " \n"), []byte("\n"+fence)); ok && bytes.HasPrefix(text, []byte(fence)) {
		text = body[max(0, bytes.IndexByte(body, '\n')):]
	}
	if !bytes.Contains(text, []byte(":\u00a0")) {
		return text
	}
	return regexp.MustCompile(`(?m)^(\w+:)\x{a0}`).ReplaceAll(text, []byte("$1 "))
}

// parse returns the only document in text that holds anything, or nil.
func parse(text []byte) (root *yaml.Node, err error) {
	text, restore := hideEscapedSlashes(text)
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var next yaml.Node
		switch err := decoder.Decode(&next); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxError(err)
		case next.Content[0].ShortTag() == "!!null":
		case root != nil:
			return nil, errorAt(next.Line, "remove the `---` line, or move the rest to a file of its own", "the file holds a second YAML document")
		default:
			root = &next
			restore(root)
		}
	}
}

// hideEscapedSlashes respells \/, which YAML has and yaml.v3 lacks. Only between
// double quotes is it an escape, so restore puts it back everywhere else.
func hideEscapedSlashes(text []byte) (hidden []byte, restore func(*yaml.Node)) {
	const slash, respelt = `\/`, `\U0000002F`
	if !bytes.Contains(text, []byte(slash)) {
		return text, func(*yaml.Node) {}
	}
	restore = func(n *yaml.Node) {
		literal := []*string{&n.HeadComment, &n.LineComment, &n.FootComment}
		if n.Style&yaml.DoubleQuotedStyle == 0 {
			literal = append(literal, &n.Value)
		}
		for _, s := range literal {
			*s = strings.ReplaceAll(*s, respelt, slash)
		}
		for _, child := range n.Content {
			restore(child)
		}
	}
	return []byte(strings.NewReplacer(`\\`, `\\`, slash, respelt).Replace(string(text))), restore
}

func syntaxError(err error) *Error {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if rest, ok := strings.CutPrefix(message, "line "); ok {
		number, cause, _ := strings.Cut(rest, ": ")
		if n, err := strconv.Atoi(number); err == nil {
			line, message = n, cause
		}
	}
	return errorAt(line, "indent with spaces, and put text with special characters in double quotes", "invalid YAML: %s", message)
}

const (
	// maxExpansion bounds what aliases may add to a file, in nodes plus bytes.
	maxExpansion = 64 << 10
	maxDepth     = 64
)

// expand replaces aliases by copies, and refuses repeated keys on the way.
func expand(node *yaml.Node, budget *int, depth int) error {
	if depth > maxDepth {
		return errorAt(node.Line, "write the values out plainly", "the values nest too deeply")
	}
	if node.Kind == yaml.AliasNode {
		target, line := node.Alias, node.Line
		*budget -= 1 + len(target.Value) + len(target.Content)
		if *budget < 0 {
			return errorAt(line, "write the values out without & and *", "the file's YAML aliases expand too far")
		}
		*node = yaml.Node{Kind: target.Kind, Style: target.Style, Tag: target.Tag, Value: target.Value, Alias: target.Alias,
			Line: line, HeadComment: node.HeadComment, LineComment: node.LineComment, FootComment: node.FootComment}
		for _, child := range target.Content {
			node.Content = append(node.Content, &yaml.Node{Kind: yaml.AliasNode, Alias: child, Line: line})
		}
		return expand(node, budget, depth+1)
	}
	node.Anchor = ""
	for _, child := range node.Content {
		if err := expand(child, budget, depth+1); err != nil {
			return err
		}
	}
	if node.Kind == yaml.MappingNode {
		return checkKeys(node)
	}
	return nil
}

func checkKeys(mapping *yaml.Node) error {
	seen := make(map[string]int, len(mapping.Content)/2)
	for i := 0; i < len(mapping.Content); i += 2 {
		key := mapping.Content[i]
		if key.Kind != yaml.ScalarNode {
			return errorAt(key.Line, "write each line as `key: value`", "a key is not a plain name")
		}
		if first, repeated := seen[key.Value]; repeated {
			return errorAt(key.Line, "keep one of them", "the key %.40q is already on line %d", key.Value, first)
		}
		seen[key.Value] = key.Line
	}
	return nil
}
