package ops

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"
)

// Front is a front end that takes requests.
type Front string

// The front ends.
const (
	CLI Front = "cli"
	MCP Front = "mcp"
	Web Front = "web"
)

// Kind is the type of a field, by its name in JSON Schema.
type Kind string

// The kinds.
const (
	Text   Kind = "string"
	Number Kind = "integer"
	Switch Kind = "boolean"
	List   Kind = "array"
	Object Kind = "object"
)

// Field is a field of a request, as one front end offers it.
//
// A field with no tags is for Go callers alone. Any other is offered wherever
// its operation is: AllWords as the flag --all-words and the key all_words. A
// pointer or a list stays nil unless it is given. The tags are:
//
//	only      the front ends that offer it, if not all: "cli web"
//	arg       makes it an argument: "ID", "[ID]" if optional, "ID..." for all the rest.
//	          The rest of a text is joined by spaces, and "-" is standard input
//	help      the flag's help, in which <NAME> names its value; by default, its choices
//	agent     the description of the tool's parameter; by default, its default
//	default   what the operation takes if the field is left out, in words
//	choices   its values, as "text json" or "$types" (see Expand). The operation checks them
//	complete  replaces choices on the command line
//	required  a tool requires it, as it does any argument that is not optional
//	flag      other names than its own for the flag: "output o"
//	json, web another name than its own for the key: in tools and routes, or in routes alone
//	one       the key by which tools and routes give a list as a single item: "id"
//	split     what divides the items of a list that comes as one text; by default, a comma
//	repeat    the flag gives one item at a time, and is never split
//	stdin     the flag reads "-" as standard input
type Field struct {
	// Name is the flag or the key.
	Name    string
	Aliases []string
	Kind    Kind
	// Arg is set for an argument, which is a flag too if it has Help.
	Arg           string
	Help, Default string
	Choices       []string
	Required      bool
	Repeat, Stdin bool
	IsFormat      bool
	// Fields are those of an Object. The command line offers them as the request's own.
	Fields []Field
	// Verbatim marks an Object that is set as JSON text, since the operation parses it.
	Verbatim bool

	separator string
	index     []int
}

// JSON is a document that an operation parses itself. The tags of Shape describe it.
// On the command line it comes from a file.
type JSON[Shape any] []byte

func (JSON[Shape]) shape() reflect.Type { return reflect.TypeFor[Shape]() }

type document interface{ shape() reflect.Type }

// Fields returns the fields of the request that a front end offers.
func (u Untyped) Fields(front Front) []Field { return fieldsOf(u.Request, nil, front) }

func fieldsOf(t reflect.Type, parent []int, front Front) []Field {
	var fields []Field
	for declared := range t.Fields() {
		only := declared.Tag.Get("only")
		if declared.Tag == "" && !declared.Anonymous || only != "" && !slices.Contains(strings.Fields(only), string(front)) {
			continue
		}
		f := Field{index: slices.Concat(parent, declared.Index)}
		f.readType(declared.Type, front)
		f.readTags(declared, front)
		if declared.Anonymous || front == CLI && f.Kind == Object && !f.Verbatim {
			fields = append(fields, f.Fields...)
		} else {
			fields = append(fields, f)
		}
	}
	return fields
}

func (f *Field) readType(t reflect.Type, front Front) {
	if doc, ok := reflect.Zero(t).Interface().(document); ok {
		t, f.Verbatim = doc.shape(), true
	}
	switch t.Kind() {
	case reflect.Pointer:
		f.readType(t.Elem(), front)
	case reflect.Int:
		f.Kind = Number
	case reflect.Bool:
		f.Kind = Switch
	case reflect.Slice:
		f.Kind = List
	case reflect.Struct:
		f.Kind = Object
		f.Fields = fieldsOf(t, f.index, front)
	default:
		f.Kind = Text
		f.IsFormat = t == reflect.TypeFor[Format]()
	}
}

func (f *Field) readTags(declared reflect.StructField, front Front) {
	tag := declared.Tag.Get
	has := func(key string) bool {
		_, ok := declared.Tag.Lookup(key)
		return ok
	}
	f.Arg = tag("arg")
	f.Default = tag("default")
	f.Required = front != Web && f.Arg != "" && f.Arg[0] != '[' || front == MCP && has("required")
	f.separator = cmp.Or(tag("split"), ",")
	if front == CLI {
		names := strings.Fields(cmp.Or(tag("flag"), words(declared.Name, '-')))
		f.Name, f.Aliases = names[0], names[1:]
		f.Choices = choices(cmp.Or(tag("complete"), tag("choices")))
		f.Repeat, f.Stdin = has("repeat"), has("stdin")
		f.Help = Expand(tag("help"))
		if f.Help == "" && f.Arg == "" {
			f.Help = "<" + strings.ToUpper(f.Name) + ">: " + Alternatives(f.Choices)
		}
		return
	}
	f.Name = cmp.Or(tag("one"), tag("json"), words(declared.Name, '_'))
	if front == Web {
		f.Name = cmp.Or(tag("web"), f.Name)
	}
	if has("one") {
		f.Kind = Text
	}
	f.Choices = choices(tag("choices"))
	f.Help = tag("agent")
	if !has("agent") && f.Default != "" {
		f.Help = "Default " + f.Default
	}
}

// words spells a Go name in lower case: AllWords as all_words, and IDs as ids.
func words(name string, separator rune) string {
	var spelt []rune
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(name[i-1])) {
			spelt = append(spelt, separator)
		}
		spelt = append(spelt, unicode.ToLower(r))
	}
	return string(spelt)
}

// Split divides a list that came as one text, which may also be written as in JSON or Python.
func (f Field) Split(text string) []string {
	items := []string{}
	if strings.HasPrefix(strings.TrimSpace(text), "[") && strings.HasSuffix(strings.TrimSpace(text), "]") {
		var listed []string
		if yaml.Unmarshal([]byte(text), &listed) == nil {
			return append(items, listed...)
		}
	}
	for item := range strings.SplitSeq(text, f.separator) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// Set gives the field of a request a value of its Kind: a string, int, bool,
// []string or, if Verbatim, []byte.
func (f Field) Set(request, value any) {
	target := reflect.ValueOf(request).Elem().FieldByIndex(f.index)
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	if item, ok := value.(string); ok && target.Kind() == reflect.Slice {
		value = []string{item}
	}
	target.Set(reflect.ValueOf(value).Convert(target.Type()))
}
