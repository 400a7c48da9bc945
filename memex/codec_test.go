package memex

import (
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var noon = time.Date(2026, 11, 3, 12, 0, 0, 0, time.UTC)

const proposedFile = `schema: 1
id: 01M6GVBAR0W5C8EJ2MZP6YF1KS
type: decision
content: |-
  Amounts are integer cents 🎉, because floats drifted.
tags:
  - money
source: user
created_at: 2026-11-03T14:00:00Z
updated_at: 2026-11-03T15:20:11Z
review_state: proposed
proposed_by: Ann Lee
review_history:
  - {at: 2026-11-03T15:20:11Z, by: Ann Lee, from: draft, to: proposed}
`

func decode(t testing.TB, file string) Memory {
	t.Helper()
	m, _, err := Decode([]byte(file), "stem", InRepo)
	if err != nil {
		t.Fatalf("Decode(%q): %v", file, err)
	}
	return m
}

func encode(t testing.TB, m Memory) string {
	t.Helper()
	data, err := Encode(m)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestRewriteKeepsBytes(t *testing.T) {
	if diff := cmp.Diff(proposedFile, encode(t, decode(t, proposedFile))); diff != "" {
		t.Error(diff)
	}
}

func TestRewriteKeepsCommentsAndUnknownKeys(t *testing.T) {
	m := decode(t, `# header

x_team: blue # owner
# why
content: |- # beside
  Text.
status: active # on a default
tags: # on a list
  # above a tag
  - old # on a removed tag
  - kept # on a kept tag
links:
  - {type: supports, to: a} # on a link
x_note: >
  folded
    indented
x_deep: {a: [1, "2", null]}
# footer
`)
	m.Tags = []string{"kept"}
	file := encode(t, m)
	for _, want := range []string{
		"# header", "x_team: blue # owner", "# why", "# beside", "# on a default", "# on a list", "# above a tag",
		"# on a removed tag", "- kept # on a kept tag", "# on a link", "# footer",
	} {
		if strings.Count(file, want) != 1 {
			t.Errorf("want %q once in:\n%s", want, file)
		}
	}
	got := string(EncodeJSON(decode(t, file)))
	if want := `"x_team":"blue","x_note":"folded\n  indented\n","x_deep":{"a":[1,"2",null]}}`; !strings.HasSuffix(got, want) {
		t.Errorf("got %s, want it to end in %s", got, want)
	}
	if again := encode(t, decode(t, file)); again != file {
		t.Errorf("a second rewrite changed the file:\n%s", cmp.Diff(file, again))
	}
}

func roundTrip(t interface {
	Fatalf(string, ...any)
}, text string,
) {
	m := New(text, noon)
	m.Tags, m.Aliases, m.ReviewNote = []string{text}, []string{text}, text
	m.ReviewHistory = []ReviewStep{{At: noon, By: text, To: Rejected, Note: text}}
	m.Normalize()
	data, err := Encode(m)
	if err != nil {
		t.Fatalf("Encode(%q): %v", text, err)
	}
	back, warnings, err := Decode(data, "", InOutbox)
	if diff := cmp.Diff(m, back); err != nil || diff != "" || len(warnings) > 0 {
		t.Fatalf("%q came back changed: %v %v\n%s\n%s", text, err, warnings, diff, data)
	}
	back, err = DecodeJSON(EncodeJSON(m), Memory{})
	if diff := cmp.Diff(m, back); err != nil || diff != "" {
		t.Fatalf("%q came back changed from JSON: %v\n%s", text, err, diff)
	}
}

func TestAwkwardTextSurvives(t *testing.T) {
	for _, text := range []string{
		"a\n\tgo test\nok", "x: y", "PR #12", "no", "- 🎉", "null", "~", "1e3", "2026-01-02", "a\r\nb", "a \nb", "<<",
		"<<<<<<< HEAD\nx", "\ue000 😀", "a\u2028b", "a\u0085b", "\ufeffa", "\x00\x1b[31m", "'", `"`, "|", "a\n\ncontent: b # c",
	} {
		roundTrip(t, text)
	}
}

func TestAnyTextSurvives(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"\n", "\t", " ", "\r", ": ", " #", "- ", "'", `"`, `\`, "|", ">", "{", "&a", "*a", "---", "🎉", "中", "no"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.OneOf(pieces, rapid.String()), 1, 12).Draw(t, "text"), "")
		if strings.TrimSpace(text) == "" {
			t.Skip()
		}
		roundTrip(t, text)
	})
}

func TestTypedFilesReadLikeCleanOnes(t *testing.T) {
	const clean = "content: Use cents.\ntype: howto\ntags: [a, b]\ncreated_at: 2026-11-03T00:00:00Z\n"
	var utf16 strings.Builder
	for _, r := range clean {
		utf16.WriteString(string(r) + "\x00")
	}
	for name, file := range map[string]string{
		"byte order mark":  "\ufeff" + clean,
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":           "\xff\xfe" + utf16.String(),
		"UTF-16, no mark":  utf16.String(),
		"document markers": "---\n" + clean + "---\n",
		"pasted":           "```yaml\n" + strings.ReplaceAll(clean, ": ", ":\u00a0") + "```\n",
		"full width":       strings.Replace(clean, "howto", "ｈｏｗｔｏ.", 1),
		"as people type":   "Content: Use cents.\nTYPE: How-To\ntags: a, b\nCreated At: \"2026-11-03\"\nstatus:\n",
		"aliases":          "content: Use cents.\ntype: howto\ntags: [&x a, b, *x]\ncreatedAt: 2026/11/03 00:00\n",
	} {
		if diff := cmp.Diff(decode(t, clean), decode(t, file)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestSentencesStayWhole(t *testing.T) {
	for sentence, warns := range map[string]bool{
		"note: x": false, "fixed in PR #12 today": true, "#12 is fixed": true, "[WIP] retry": false, "*always* retry": false,
		"`make` first": false, `"Done" means merged`: false, "- first": false, "!important rule": false, "C# is fine": false,
		"*.go": false, "[WIP]": false, "!!never do it": false,
	} {
		m, warnings, err := Decode([]byte("type: fact\ncontent: "+sentence+"\ntags: a\n"), "stem", InRepo)
		if err != nil || m.Content != sentence || len(m.Tags) != 1 || warns != (len(warnings) == 1 && warnings[0].Line == 2) {
			t.Errorf("%q read as %q, warnings %v, error %v", sentence, m.Content, warnings, err)
		}
	}
}

func TestValidYAMLReadsAsYAML(t *testing.T) {
	for file, want := range map[string]string{
		`content: "https:\/\/x.example"`:           "https://x.example",
		`{"content": "a\/b \\/c"}`:                 `a/b \/c`,
		`content: sed 's/\/a/b/'`:                  `sed 's/\/a/b/'`,
		`content: !!str "no"`:                      "no",
		"content: !!str |\n  a # b":                "a # b",
		"content: &t Use UTC":                      "Use UTC",
		"x: &t Use UTC\ncontent: *t # as above":    "Use UTC",
		"x: &t a\ncontent: *t\nreview_note: b: c":  "a",
		"content: # why\n  Use UTC":                "Use UTC",
		"content: # why\n  # and\n\n  'Use UTC'":   "Use UTC",
		"content:\n  # why\n  Use UTC":             "Use UTC",
		"content: Use\n  UTC\n\n  always\n# end\n": "Use UTC\nalways",
		`content: "Use UTC" # why`:                 "Use UTC",
	} {
		m, warnings, err := Decode([]byte(file), "stem", InRepo)
		if err != nil || m.Content != want || len(warnings) > 0 {
			t.Errorf("%q read as %q, warnings %v, error %v", file, m.Content, warnings, err)
		}
	}
}

func TestMisspelledKeysAreNamed(t *testing.T) {
	_, warnings, err := Decode([]byte("content: a\ntag: b\nexpires: 2027-01-01\nx_team: blue\n"), "stem", InRepo)
	if err != nil || len(warnings) != 2 || warnings[0].Line != 2 || warnings[1].Hint != "did you mean expires_at?" {
		t.Errorf("got %+v, %v", warnings, err)
	}
}

func TestBadFilesNameLineAndCause(t *testing.T) {
	bomb := "content: x\na0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for _, n := range "12345678" {
		bomb += "a" + string(n) + ": &a" + string(n) + " [" + strings.Repeat("*a"+string(n-1)+", ", 9) + "]\n"
	}
	for _, c := range []struct {
		file, cause string
		line        int
	}{
		{"", "empty", 1},
		{"just words", "not a list of keys", 1},
		{"type: fact\n", "no text", 1},
		{"content: a\ncontent: b\n", "already on line 1", 2},
		{"content: a\nContent: b\n", "twice", 2},
		{"content: a\n---\ncontent: b\n", "second YAML document", 2},
		{"id: a\n<<<<<<< HEAD\ncontent: a\n", "conflict markers", 2},
		{"content: a\nschema: 2\nstatus: new\n", "schema 2", 2},
		{"content: a\nstatus: activ\n", `unknown status "activ"`, 2},
		{"content: a\ncreated_at: 03/11/2026\n", "not a date", 2},
		{"content: a\nimportance: 9\n", "importance", 2},
		{"content: a\nlinks:\n  - {type: supports, to: b, x: 1}\n", `unknown key "x"`, 3},
		{"content: a\nsupersedes: ../x\n", "not a memory id", 2},
		{"content: a\nanchors: [{path: ../x}]\n", "inside the work tree", 1},
		{"id: a\ncontent: caf\xe9\n", "UTF-8", 2},
		{"content: a\nx: &x [*x]\n", "too deeply", 2},
		{bomb, "expand too far", 6},
	} {
		_, _, err := Decode([]byte(c.file), "stem", InRepo)
		if err == nil {
			t.Errorf("%q was read", c.file)
			continue
		}
		if e := Explain(err); !strings.Contains(e.Message, c.cause) || e.Line != c.line || e.Hint == "" {
			t.Errorf("%q: got line %d, %q, hint %q; want line %d, %q", c.file, e.Line, e.Message, e.Hint, c.line, c.cause)
		}
	}
}

func TestApprovalCoversOneText(t *testing.T) {
	m := New("Use cents.", noon)
	m.ReviewState, m.ApprovedHash = Published, ContentHash(m.Content)
	if m.State() != Published {
		t.Errorf("the approved text reads as %s", m.State())
	}
	if m.SetContent("Use floats.", noon); m.State() != Proposed {
		t.Errorf("changed text reads as %s", m.State())
	}
}

// Whatever Decode accepts, Encode can write back.
func FuzzDecode(f *testing.F) {
	f.Add(proposedFile)
	f.Add("# c\ncontent: a: b #c\ntags: a, b # d\nx: &x {a: [1, b]}\ny: *x\n")
	f.Fuzz(func(t *testing.T, file string) {
		m, _, err := Decode([]byte(file), "stem", InOutbox)
		if err != nil {
			return
		}
		if _, err := Encode(m); err != nil && !HasCode(err, CodeLimit) {
			t.Errorf("read %q, but cannot write it: %v", file, err)
		}
	})
}

func FuzzDecodeJSON(f *testing.F) {
	f.Add(`{"content":"a","tags":["b"],"x":{"y":[1,true,null,"\ud83c\udf89"]}}`)
	f.Fuzz(func(t *testing.T, line string) {
		m, err := DecodeJSON([]byte(line), Memory{ID: "stem"})
		if err != nil {
			return
		}
		if back, err := DecodeJSON(EncodeJSON(m), Memory{}); err != nil || back.Revision() != m.Revision() {
			t.Errorf("%q changed on the way through JSON: %v", line, err)
		}
	})
}
