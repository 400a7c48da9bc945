package formats

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/open-memex/open-memex/cmd/internal/ops/search"
	"github.com/open-memex/open-memex/memex"
)

func read(t *testing.T, name, text string) *Source {
	t.Helper()
	s, err := Read(name, strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func records(s *Source) []Record {
	all := make([]Record, s.Len())
	for i := range all {
		all[i] = s.Record(i)
	}
	return all
}

// outlineOf gives "line: text" for each record, and "line! message" for a bad one.
func outlineOf(s *Source) []string {
	var lines []string
	for _, r := range records(s) {
		if r.Err != nil {
			p := r.Problem(memex.SeverityError, r.Err)
			lines = append(lines, fmt.Sprintf("%d! %s", p.Line, p.Message))
		} else {
			lines = append(lines, fmt.Sprintf("%d: %s", r.Line, r.Memory.Content))
		}
	}
	return lines
}

func same(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmp.Comparer(func(a, b error) bool { return fmt.Sprint(a) == fmt.Sprint(b) })); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func sample(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeTree(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

var samples = map[string]Format{
	"memories.jsonl": JSONL, "notes.md": Markdown, "rule.mdc": Markdown,
	"typescript.md": TypeScript, "graph.jsonl": Graph, "engram.json": Engram,
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			out, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
			return out
		}
	}
	variants := map[string]func(string) string{
		"byte order mark":  func(s string) string { return "\ufeff" + s },
		"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"CR":               func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"UTF-16LE":         utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
		"no final newline": strings.TrimSpace,
		"blank lines":      func(s string) string { return s + "\n \n" },
	}
	for name, format := range samples {
		clean := read(t, name, sample(t, name))
		same(t, []Format{format}, clean.Formats)
		for variant, change := range variants {
			t.Run(name+"/"+variant, func(t *testing.T) {
				same(t, records(clean), records(read(t, name, change(sample(t, name)))))
			})
		}
		t.Run(name+"/on standard input", func(t *testing.T) {
			same(t, outlineOf(clean), outlineOf(read(t, "stdin", sample(t, name))))
		})
	}
}

func TestJSONShapes(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"a bad line hides no other": {"{\"content\":\"a\"\n\n{\"content\":\"b\"}\n[1]\n{\"tags\":[]}\n{\"content\":\"caf\xe9\"}\n", []string{
			"1! invalid JSON: unexpected end of JSON input", "3: b", "4! invalid JSON: it is not an object",
			"5! the memory has no text", "6! the text is not valid UTF-8"}},
		"an id that is a path":  {`{"id":"../x","content":"a"}`, []string{`1! "../x" is not a memory id`}},
		"an array":              {"[\n {\"content\": \"a\"},\n {\"content\": \"b\"}\n]", []string{"2: a", "3: b"}},
		"the output of jq":      {"{\n \"content\": \"a\"\n}\n{\n \"content\": \"b\"\n}\n", []string{"1: a", "4: b"}},
		"the output of list":    {"{\n\"memories\": [\n{\"content\": \"a\"}], \"total\": 1}", []string{"3: a"}},
		"a broken document":     {"[\n {\"content\": \"a\"},\n {\"content\" \"b\"}\n]", []string{`3! invalid JSON: invalid character '"' after object key`}},
		"a document cut short":  {"{\n \"observations\": [\n", []string{"2! invalid JSON: unexpected end of JSON input"}},
		"copied from a chat":    {"```json\n// notes\n{\n \"content\": \"a\"\n}\n```\n", []string{"3: a"}},
		"an array cut short":    {`[{"content":"a"},`, []string{"1! invalid JSON: unexpected end of JSON input"}},
		"two files joined":      {"\ufeff{\"content\":\"a\"}\n\ufeff{\"content\":\"b\"}\n", []string{"1: a", "2: b"}},
		"prose is not taken in": {"hello there\n", []string{"1! invalid JSON: invalid character 'h' looking for beginning of value"}},
		"nothing":               {"\n", nil},
	} {
		t.Run(name, func(t *testing.T) { same(t, c.want, outlineOf(read(t, "stdin", c.text))) })
	}
}

func TestKeysOfAnotherStoreAreDropped(t *testing.T) {
	r := read(t, "stdin", `{"content":"a","scope":"personal","location":"personal","path":"/x","revision":"1","x_team":"blue"}`).Record(0)
	same(t, memex.Personal, r.Scope)
	same(t, []memex.Extra{{Key: "x_team", Value: "blue\n"}}, r.Memory.Extras)

	for _, field := range reflect.VisibleFields(reflect.TypeFor[search.Match]()) {
		if len(field.Index) > 2 { // a key of the file itself
			continue
		}
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if slices.Contains([]string{"", "schema", "extra", "scope", "location", "revision"}, key) {
			continue
		}
		r := read(t, "stdin", `{"content":"a","location":"repo","revision":"1","`+key+`":"x"}`).Record(0)
		if r.Err != nil || r.Memory.Extras != nil {
			t.Errorf("%s gives the keys %v, and the error %v", key, r.Memory.Extras, r.Err)
		}
	}
}

func TestOwnKeysComeBackFromExtra(t *testing.T) {
	r := read(t, "stdin", `{"content":"a","location":"repo","revision":"1","confidence":"high",`+
		`"extra":{"applies_to":["a/**"],"review_state":"approved","confidence":0.5}}`).Record(0)
	same(t, []memex.Extra{{Key: "confidence", Value: "0.5\n"}}, r.Memory.Extras)
	same(t, false, r.Memory.ReviewState == memex.Approved)

	r = read(t, "stdin", `{"content":"a","location":"repo","revision":"1","extra":"cheese"}`).Record(0)
	same(t, []memex.Extra{{Key: "extra", Value: "cheese\n"}}, r.Memory.Extras)
}

func TestEveryFieldRoundTrips(t *testing.T) {
	var files []memex.File
	for i, r := range records(read(t, "all.jsonl", sample(t, "memories.jsonl"))) {
		if r.Err != nil {
			t.Fatal(r.Err)
		}
		files = append(files, memex.File{Memory: r.Memory, Location: []memex.Location{memex.InRepo, memex.InPersonal}[i%2]})
	}
	var lines, archive bytes.Buffer
	if err := WriteLines(&lines, slices.Values(files)); err != nil {
		t.Fatal(err)
	}
	if err := WriteTar(&archive, slices.Values(files), time.Now()); err != nil {
		t.Fatal(err)
	}
	for _, data := range []string{lines.String(), archive.String(), gzipped(archive.String()), gzipped(lines.String())} {
		back := records(read(t, "stdin", data))
		same(t, len(files), len(back))
		for i, r := range back {
			same(t, files[i].Memory, r.Memory)
			same(t, files[i].Location == memex.InPersonal, r.Scope == memex.Personal)
		}
	}
}

func TestFolder(t *testing.T) {
	root := writeTree(t, map[string]string{
		"a.md": "First note.", "deep/b.MD": "Second note.", "deep/c.yml": "Content: Third note.",
		"a.md~": "Backup.", ".#a.md": "Lock.", ".git/x.md": "Hidden.", "node_modules/x/README.md": "Theirs.",
		"mkdocs.yml": "site_name: x", "e.txt": "Named.", "photo.png": "\x89PNG",
		"project__shop__0123456789ab/d.md": sample(t, "typescript.md"),
	})
	s, err := Machine{}.Open(root)
	if err != nil {
		t.Fatal(err)
	}
	same(t, []string{"1: First note.", "1: Second note.", "0: Third note.", "0: Amounts are integer cents: floats drifted (PR #12)."}, outlineOf(s))
	same(t, "project__shop__0123456789ab", s.Record(3).Project)
	same(t, "not read: e.txt, a.md~, photo.png", s.LeftOut[0].Message)
}

func TestLinksAreNotFollowed(t *testing.T) {
	outside := writeTree(t, map[string]string{"secret.md": "Outside."})
	root := writeTree(t, map[string]string{"a.md": "Inside."})
	if err := os.Symlink(filepath.Join(outside, "secret.md"), filepath.Join(root, "b.md")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	if err := os.Symlink(outside, filepath.Join(root, "c")); err != nil {
		t.Fatal(err)
	}
	s, err := Machine{}.Open(root)
	if err != nil {
		t.Fatal(err)
	}
	same(t, []string{"1: Inside.", "0! this is a symbolic link, which is never followed"}, outlineOf(s))
}

func TestUnknownFormatsAreRefused(t *testing.T) {
	for name, text := range map[string]string{"engram.db": "SQLite format 3\x00", "notes.csv": "a,b\n", "x.zip": "PK\x03\x04\x00"} {
		if _, err := Read(name, strings.NewReader(text)); !memex.HasCode(err, memex.CodeInvalid) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for name := range samples {
		f.Add(filepath.Ext(name), sample(f, name))
	}
	f.Add("", archiveOf(member{name: "memories/project/a.yaml", text: "content: a"}))
	f.Fuzz(func(t *testing.T, ext, text string) {
		s, err := Read("x"+ext, strings.NewReader(text))
		if err != nil {
			return
		}
		for _, r := range records(s) {
			if r.Line < 0 || r.Line > 1+strings.Count(text, "\n")+strings.Count(text, "\r") && !isGzip([]byte(text)) {
				t.Errorf("line %d is not in the input", r.Line)
			}
			if _, err := memex.ParseID(string(r.Memory.ID)); r.Err == nil && r.Memory.ID != "" && err != nil {
				t.Error(err)
			}
		}
	})
}
