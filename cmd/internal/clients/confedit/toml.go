package confedit

import (
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

type tomlSyntax struct{}

func (tomlSyntax) decode(text string) (map[string]any, error) {
	values := map[string]any{}
	err := toml.Unmarshal([]byte(text), &values)
	if err == nil {
		return values, nil
	}
	line := 0
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = located.Position()
	}
	return nil, syntaxError("TOML", line, strings.TrimPrefix(err.Error(), "toml: "))
}

// statement is a table's header or a key with its value.
type statement struct {
	path       Path // from the top of the document
	table      Path // the header that it stands under
	start, end int
}

func (s statement) isHeader() bool { return len(s.path) == len(s.table) }

func statementsOf(text string) []statement {
	var (
		parser     unstable.Parser
		table      Path
		statements []statement
	)
	parser.Reset([]byte(text))
	for parser.NextExpression() {
		node := parser.Expression()
		var key Path
		var s statement
		for parts := node.Key(); parts.Next(); {
			key = append(key, string(parts.Node().Data))
			s.start = int(parts.Node().Raw.Offset)
		}
		if node.Kind == unstable.KeyValue {
			s.path, s.start, s.end = table.To(key...), int(node.Raw.Offset), int(node.Raw.Offset+node.Raw.Length)
		} else {
			table = key
			s.path, s.end = key, lineEnd(text, s.start)
		}
		s.table = table
		statements = append(statements, s)
	}
	return statements
}

// set takes keys that need no quotes, and strings and lists of strings, which
// JSON writes as TOML does.
func (tomlSyntax) set(text string, path Path, value any) (string, error) {
	table, key := path.split()
	assignment := key + " = " + marshal(value, "", "")
	if list, ok := value.([]string); ok {
		quoted := make([]string, len(list))
		for i, s := range list {
			quoted[i] = marshal(s, "", "")
		}
		assignment = key + " = [" + strings.Join(quoted, ", ") + "]"
	}
	end := -1
	for _, s := range statementsOf(text) {
		if !slices.Equal(s.table, table) {
			continue
		}
		if slices.Equal(s.path, path) {
			return splice(text, s.start, s.end, assignment), nil
		}
		end = lineEnd(text, s.end)
	}
	if end >= 0 {
		return splice(text, end, end, "\n"+assignment), nil
	}
	section := "[" + table.String() + "]\n" + assignment
	if text == "" {
		return section + "\n", nil
	}
	end = len(strings.TrimRight(text, "\r\n"))
	return splice(text, end, end, "\n\n"+section), nil
}

// remove takes out the lines of every statement at or below path.
func (tomlSyntax) remove(text string, path Path) string {
	for _, s := range slices.Backward(statementsOf(text)) {
		if len(s.path) < len(path) || !slices.Equal(s.path[:len(path)], path) {
			continue
		}
		from, to := previousLineEnd(text, s.start), lineEnd(text, s.end)
		if s.isHeader() && lineStart(text, from) == from {
			from = previousLineEnd(text, from) // the blank line that set put above it
		}
		if lineStart(text, s.start) == 0 {
			to = len(text) - len(strings.TrimLeft(text[to:], "\r\n"))
		}
		text = text[:from] + text[to:]
	}
	return text
}
