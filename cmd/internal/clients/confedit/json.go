package confedit

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/scanner"

	"github.com/tailscale/hujson"
)

type jsonSyntax struct{}

// parseJSON adds a line break, without which hujson refuses a final comment.
func parseJSON(text string) (hujson.Value, error) {
	if line := lineTooDeep(text); line > 0 {
		return hujson.Value{}, fmt.Errorf("line %d: it nests past the limit of %d levels", line, maxDepth)
	}
	return hujson.Parse([]byte(text + "\n"))
}

// maxDepth keeps hujson, which has no limit, within the stack.
const maxDepth = 1000

// lineTooDeep returns 0 if there is none. It scans text as Go, whose strings and comments end where these do.
func lineTooDeep(text string) int {
	var tokens scanner.Scanner
	tokens.Init(strings.NewReader(text))
	tokens.Error = func(*scanner.Scanner, string) {} // hujson reports them
	for depth := 0; depth <= maxDepth; {
		switch tokens.Scan() {
		case scanner.EOF:
			return 0
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
	}
	return tokens.Line
}

// withRoot gives a file that is empty, or all comments, an object to edit.
func withRoot(text string) string {
	rooted := text
	if rooted != "" && !strings.HasSuffix(rooted, "\n") {
		rooted = splice(rooted, len(rooted), len(rooted), "\n")
	}
	rooted = splice(rooted, len(rooted), len(rooted), "{}\n")
	if _, err := parseJSON(rooted); err == nil {
		return rooted
	}
	return text
}

func (jsonSyntax) decode(text string) (map[string]any, error) {
	root, err := parseJSON(withRoot(text))
	if err != nil {
		var line int
		where, cause, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ": ")
		_, _ = fmt.Sscanf(where, "line %d", &line) // the message stands without it
		return nil, syntaxError("JSON", line, cause)
	}
	if root.Value.Kind() != '{' {
		return nil, syntaxError("configuration", 1, "it is not a JSON object")
	}
	root.Standardize()
	var values map[string]any
	if err := json.Unmarshal(root.Pack(), &values); err != nil {
		return nil, syntaxError("JSON", 0, err.Error())
	}
	return values, nil
}

// item is a member of an object or an element of an array.
type item struct {
	name  string
	start int
	value *hujson.Value
	comma int // the offset of the comma after it, or -1
}

func itemsOf(container *hujson.Value) []item {
	var items []item
	switch c := container.Value.(type) {
	case *hujson.Object:
		for i := range c.Members {
			m := &c.Members[i]
			name, _ := m.Name.Value.(hujson.Literal)
			items = append(items, item{name: name.String(), start: m.Name.StartOffset, value: &m.Value})
		}
	case *hujson.Array:
		for i := range c.Elements {
			items = append(items, item{name: strconv.Itoa(i), start: c.Elements[i].StartOffset, value: &c.Elements[i]})
		}
	}
	for i, it := range items {
		items[i].comma = it.value.EndOffset + len(it.value.AfterExtra)
		if i == len(items)-1 && it.value.AfterExtra == nil {
			items[i].comma = -1
		}
	}
	return items
}

// lastNamed goes by the last of two equal keys, as JSON parsers do.
func lastNamed(items []item, name string) int {
	for i, it := range slices.Backward(items) {
		if it.name == name {
			return i
		}
	}
	return -1
}

// descend follows path as far as it exists, and returns the steps that remain.
func descend(value *hujson.Value, path Path) (*hujson.Value, Path) {
	for ; len(path) > 0; path = path[1:] {
		items := itemsOf(value)
		i := lastNamed(items, path[0])
		if i < 0 {
			break
		}
		value = items[i].value
	}
	return value, path
}

func nested(path Path, value any) any {
	for _, key := range slices.Backward(path) {
		value = map[string]any{key: value}
	}
	return value
}

func (jsonSyntax) set(text string, path Path, value any) (string, error) {
	text = withRoot(text)
	root, err := parseJSON(text)
	if err != nil {
		return "", err
	}
	step := "  "
	if items := itemsOf(&root); len(items) > 0 && startsLine(text, items[0].start) && indentAt(text, items[0].start) != "" {
		step = indentAt(text, items[0].start)
	}
	found, rest := descend(&root, path)
	switch kind := found.Value.Kind(); {
	case len(rest) == 0 || kind == 'n':
		with := marshal(nested(rest, value), "", "")
		if strings.Contains(text[found.StartOffset:found.EndOffset], "\n") {
			with = marshal(nested(rest, value), indentAt(text, found.StartOffset), step)
		}
		return splice(text, found.StartOffset, found.EndOffset, with), nil
	case kind == '{':
		return insert(text, found, marshal(rest[0], "", "")+": ", nested(rest[1:], value), step), nil
	case kind == '[' && rest[0] == strconv.Itoa(len(itemsOf(found))):
		return insert(text, found, "", nested(rest[1:], value), step), nil
	}
	return "", wrongKind(path[:len(path)-len(rest)], "an object")
}

// insert adds a last item in the style of the one before it.
func insert(text string, container *hujson.Value, label string, value any, step string) string {
	closing := container.EndOffset - 1
	end := len(strings.TrimRight(text[:closing], space)) // after any comments
	items := itemsOf(container)
	if len(items) == 0 {
		indent := indentAt(text, container.StartOffset)
		return splice(text, end, closing, "\n"+indent+step+label+marshal(value, indent+step, step)+"\n"+indent)
	}
	last := items[len(items)-1]
	if !startsLine(text, last.start) {
		return splice(text, last.value.EndOffset, last.value.EndOffset, ", "+label+marshal(value, "", ""))
	}
	indent := indentAt(text, last.start)
	line := "\n" + indent + label + marshal(value, indent, step)
	if last.comma >= 0 {
		return splice(text, end, end, line+",")
	}
	return splice(splice(text, end, end, line), last.value.EndOffset, last.value.EndOffset, ",")
}

// remove is the inverse of insert.
func (s jsonSyntax) remove(text string, path Path) string {
	root, err := parseJSON(text)
	if err != nil {
		return text
	}
	parent, name := path.split()
	container, _ := descend(&root, parent)
	items := itemsOf(container)
	i := lastNamed(items, name)
	from, to := items[i].start, max(items[i].value.EndOffset, items[i].comma+1)

	opening, closing := container.StartOffset+1, container.EndOffset-1
	if strings.Trim(text[opening:from]+text[to:closing], space) == "" {
		if len(parent) > 0 {
			return s.remove(text, parent)
		}
		return text[:opening] + text[closing:]
	}
	switch {
	case startsLine(text, from) && endsLine(text, to):
		from = previousLineEnd(text, from)
	case startsLine(text, from) || i == 0:
		to = len(text) - len(strings.TrimLeft(text[to:], blanks))
	default:
		from = len(strings.TrimRight(text[:from], blanks))
	}
	text = text[:from] + text[to:]
	if items[i].comma < 0 && i > 0 {
		text = text[:items[i-1].comma] + text[items[i-1].comma+1:]
	}
	return text
}
