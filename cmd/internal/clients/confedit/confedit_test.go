package confedit_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/open-memex/open-memex/cmd/internal/clients/confedit"
	"github.com/open-memex/open-memex/memex"
)

type (
	path   = confedit.Path
	parser = func([]byte) (*confedit.Doc, error)
)

func edited(t *testing.T, parse parser, text string, edit func(*confedit.Doc)) string {
	t.Helper()
	doc, err := parse([]byte(text))
	if err != nil {
		t.Fatalf("parse %q: %v", text, err)
	}
	edit(doc)
	out, err := doc.Bytes()
	if err != nil {
		t.Fatalf("edit %q: %v", text, err)
	}
	return string(out)
}

func add(d *confedit.Doc)  { d.Set(path{"mcp", "ours", "command"}, "x") }
func drop(d *confedit.Doc) { d.Delete(path{"mcp", "ours"}) }

func TestDeleteUndoesSet(t *testing.T) {
	for _, c := range []struct {
		name          string
		parse         parser
		before, after string
	}{
		{"empty object", confedit.JSON, "{}", "{\n  \"mcp\": {\n    \"ours\": {\n      \"command\": \"x\"\n    }\n  }\n}"},
		{"one line", confedit.JSON, `{"mcp":{"a":1}}`, `{"mcp":{"a":1, "ours": {"command":"x"}}}`},
		{
			"tabs and a comment after the last member", confedit.JSON,
			"{\n\t\"mcp\": {\n\t\t\"a\": 1 // why\n\t}\n} // end",
			"{\n\t\"mcp\": {\n\t\t\"a\": 1, // why\n\t\t\"ours\": {\n\t\t\t\"command\": \"x\"\n\t\t}\n\t}\n} // end",
		},
		{
			"trailing commas, CRLF and a byte order mark", confedit.JSON,
			"\ufeff{\r\n \"mcp\": {\r\n  \"a\": 1,\r\n  // \"b\": 2,\r\n },\r\n}\r\n",
			"\ufeff{\r\n \"mcp\": {\r\n  \"a\": 1,\r\n  // \"b\": 2,\r\n  \"ours\": {\r\n   \"command\": \"x\"\r\n  },\r\n },\r\n}\r\n",
		},
		{
			"a container that holds only a comment", confedit.JSON,
			"{\n  \"mcp\": {\n    // none yet\n  }\n}\n",
			"{\n  \"mcp\": {\n    // none yet\n    \"ours\": {\n      \"command\": \"x\"\n    }\n  }\n}\n",
		},
		{"the last of two equal keys", confedit.JSON, `{"mcp":{"a":1},"mcp":{"b":2}}`, `{"mcp":{"a":1},"mcp":{"b":2, "ours": {"command":"x"}}}`},
		{"empty TOML", confedit.TOML, "", "[mcp.ours]\ncommand = \"x\"\n"},
		{"TOML without a final line break", confedit.TOML, "a = 1 # why", "a = 1 # why\n\n[mcp.ours]\ncommand = \"x\""},
		{
			"TOML with CRLF and our header inside a string", confedit.TOML,
			"a = '''\r\n[mcp.ours]\r\n'''\r\n[mcp.other]\r\nb = 2\r\n",
			"a = '''\r\n[mcp.ours]\r\n'''\r\n[mcp.other]\r\nb = 2\r\n\r\n[mcp.ours]\r\ncommand = \"x\"\r\n",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			if diff := cmp.Diff(c.after, edited(t, c.parse, c.before, add)); diff != "" {
				t.Errorf("set: %s", diff)
			}
			if diff := cmp.Diff(c.after, edited(t, c.parse, c.after, add)); diff != "" {
				t.Errorf("set again: %s", diff)
			}
			if diff := cmp.Diff(c.before, edited(t, c.parse, c.after, drop)); diff != "" {
				t.Errorf("delete: %s", diff)
			}
		})
	}
}

func TestEditsAmongForeignEntries(t *testing.T) {
	for _, c := range []struct {
		name          string
		parse         parser
		edit          func(*confedit.Doc)
		before, after string
	}{
		{"first of a line", confedit.JSON, drop, `{"mcp":{"ours":1, "a":2}}`, `{"mcp":{"a":2}}`},
		{"beside a comment", confedit.JSON, drop, "{\"mcp\":{\n \"ours\":1, // mine\n \"a\":2}}", "{\"mcp\":{\n // mine\n \"a\":2}}"},
		{"between a comment and the bracket", confedit.JSON, drop, "{\"mcp\":{\"a\":2, // why\n\"ours\":1}}", "{\"mcp\":{\"a\":2 // why\n}}"},
		{"null", confedit.JSON, add, `{"mcp":{"ours":null}}`, `{"mcp":{"ours":{"command":"x"}}}`},
		{"a value of several lines", confedit.JSON, func(d *confedit.Doc) { d.Set(path{"a"}, []int{2}) }, "{\n \"a\": [\n  1\n ]\n}", "{\n \"a\": [\n  2\n ]\n}"},
		{"only comments", confedit.JSON, func(d *confedit.Doc) { d.Set(path{"a"}, 1) }, "// hello", "// hello\n{\n  \"a\": 1\n}\n"},
		{"append", confedit.JSON, func(d *confedit.Doc) { d.Append(path{"p"}, "<b>") }, `{"p":["a"]}`, `{"p":["a", "<b>"]}`},
		{
			"a TOML value of several lines", confedit.TOML, func(d *confedit.Doc) { d.Set(path{"t", "args"}, []string{`C:\x`, "y"}) },
			"[t]\nargs = [\n 'old',\n] # why\nb = 1\n", "[t]\nargs = [\"C:\\\\x\", \"y\"] # why\nb = 1\n",
		},
		{
			"a TOML table with quoted keys and a sub-table", confedit.TOML, drop,
			"a = 1\n\n[mcp.\"ours\"]\nx = 1\n\n# theirs\n[other]\ny = 2\n\n[mcp.ours.env]\nz = 3\n", "a = 1\n\n# theirs\n[other]\ny = 2\n",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			if diff := cmp.Diff(c.after, edited(t, c.parse, c.before, c.edit)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestUTF16StaysUTF16(t *testing.T) {
	encode := func(text string) string {
		out, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		return out
	}
	got := edited(t, confedit.JSON, encode(`{"mcp":{"é":1}}`), add)
	if want := encode(`{"mcp":{"é":1, "ours": {"command":"x"}}}`); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		parse      parser
		text, want string
		line       int
	}{
		{confedit.JSON, "{\n\"a\": 1\n\"b\": 2}", "not valid JSON", 3},
		{confedit.JSON, `// "` + "\n" + strings.Repeat(`["]",`, 1001), "limit of 1000 levels", 2},
		{confedit.JSON, "[]", "not a JSON object", 1},
		{confedit.JSON, `{"mcp": "none"}`, "mcp is not an object", 0},
		{confedit.JSON, `{"mcp": []}`, "mcp is not an object", 0},
		{confedit.JSON, "{\"a\": \"caf\xe9\"}", "neither UTF-8 nor UTF-16", 1},
		{confedit.TOML, "a = 1\nb =\n", "not valid TOML", 2},
		{confedit.TOML, "mcp = { other = { a = 1 } }", "cannot be edited safely", 0},
	} {
		doc, err := c.parse([]byte(c.text))
		if err == nil {
			add(doc)
			_, err = doc.Bytes()
		}
		if err == nil {
			t.Errorf("%q was edited", c.text)
		} else if e := memex.Explain(err); !strings.Contains(e.Message, c.want) || e.Line != c.line {
			t.Errorf("%q: line %d: %s; want line %d: %s", c.text, e.Line, e.Message, c.line, c.want)
		}
	}
}

// Whatever the file, adding and deleting our entry keeps the foreign value.
func FuzzEdits(f *testing.F) {
	f.Add("{\n \"keep\": [1, {\"a\": null}], // why\n \"mcp\": {/* x */},\n}")
	f.Add(`{"mcp":{"ours":{"a":1},"b":2},"keep":"x"}`)
	f.Add("keep = 'x'\n[mcp.other]\na = [\n1]\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, parse := range []parser{confedit.JSON, confedit.TOML} {
			doc, err := parse([]byte(text))
			if err != nil || strings.Contains(text, "nan") {
				continue
			}
			keep := doc.Get(path{"keep"})
			add(doc)
			drop(doc)
			out, err := doc.Bytes()
			if err != nil {
				continue
			}
			again, err := parse(out)
			if err != nil {
				t.Fatalf("%q became %q: %v", text, out, err)
			}
			if diff := cmp.Diff(keep, again.Get(path{"keep"})); diff != "" {
				t.Fatalf("%q became %q: %s", text, out, diff)
			}
		}
	})
}
