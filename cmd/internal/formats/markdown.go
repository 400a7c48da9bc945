package formats

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"gopkg.in/yaml.v3"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/glob"
	"github.com/open-memex/open-memex/memex/typed"
)

// markdown reads an instruction file, a rule file or a page of notes.
func (s *Source) markdown(path string, data []byte) {
	text, err := markdownText(data)
	if err != nil {
		s.refuse(Position{Path: path}, err)
		return
	}
	front, body, closed := cutFrontMatter(text)
	switch ours := isTypeScript(front); {
	case ours && closed:
		s.typeScript(path, front, body)
		return
	case ours:
		s.refuse(Position{path, 1}, memex.Errorf(memex.CodeInvalid, "the front matter never ends").
			WithHint("put a line of `---` between the keys and the text"))
		return
	case !closed:
		front, body = "", text
	}
	s.found(Markdown)
	base := s.frontMatter(path, front)
	above := strings.Count(text[:len(text)-len(body)], "\n")
	var scope memex.Scope
	// CLAUDE.local.md and its like are kept out of git on purpose, so they must not wait in the outbox.
	if strings.HasSuffix(strings.ToLower(path), ".local.md") {
		scope = memex.Personal
	}
	for _, st := range statements(s.settleSpans(Position{path, above + 1}, body)) {
		m := base.Clone()
		m.Content = st.text
		if !strings.EqualFold(st.heading, filepath.Base(path)) {
			m.Tags = append(m.Tags, slug(st.heading))
		}
		if st.task {
			m.Type = memex.TypeTodo
		}
		m.Type = cmp.Or(m.Type, typeOfHeading(st.heading))
		s.add(Record{Position: Position{path, above + st.line}, Memory: m, Scope: scope})
	}
}

func markdownText(data []byte) (string, error) {
	clean, err := typed.Text(data)
	if err != nil {
		return "", err
	}
	n, opened := 0, 0
	for line := range strings.Lines(string(clean)) {
		switch n++; {
		case strings.Contains(line, "\x00"):
			return "", &typed.Error{Line: n, Message: "the file is not text", Hint: "save it as UTF-8"}
		case strings.HasPrefix(line, "<<<<<<< "):
			opened = n
		case strings.HasPrefix(line, ">>>>>>> ") && opened > 0:
			return "", &typed.Error{Line: opened, Message: "the file has merge conflict markers", Hint: "finish the merge first"}
		}
	}
	return string(clean), nil
}

// cutFrontMatter splits text at the end of its leading block of keys. The
// front keeps its place in the file: blank lines stand for what is above it.
func cutFrontMatter(text string) (front, body string, closed bool) {
	trimmed := strings.TrimLeft(text, " \t\n")
	opening, rest, _ := strings.Cut(trimmed, "\n")
	if strings.TrimSpace(opening) != "---" {
		return "", text, false
	}
	above := lineEnds(text[:len(text)-len(rest)])
	length, keys := 0, false
	for line := range strings.Lines(rest) {
		if end := strings.TrimRight(line, " \t\n"); end == "---" || end == "..." {
			// Without a key the two lines are rules around some prose.
			return above + rest[:length], rest[length+len(line):], keys || length == 0
		}
		name, _, found := strings.Cut(line, ":")
		keys = keys || found && !strings.Contains(strings.TrimSpace(name), " ")
		length += len(line)
	}
	return above + rest, "", false
}

// frontMatter returns what every memory of the page starts from.
func (s *Source) frontMatter(path, front string) memex.Memory {
	m := memex.Memory{Source: memex.SourceImport, Origin: memex.ExternalSource}
	// Cursor writes `globs: *.ts` and free descriptions, which are not YAML.
	doc, err := typed.YAML([]byte(front), "description", "title", "name", "globs", "applyTo", "paths")
	if err != nil {
		fault := memex.Explain(err)
		s.warn(Position{path, fault.Line}, memex.Errorf(memex.CodeInvalid, "the front matter is left out: %w", err).WithHint("%s", fault.Hint))
	}
	for _, pair := range doc.Pairs {
		switch pair.Name() {
		case "tags":
			m.Tags = words(pair.Value)
		case "type":
			m.Type, _ = memex.Choose("type", pair.Value.Value, memex.Types())
		case "date", "created", "created_at":
			if m.CreatedAt, err = optionalTime(pair.Value.Value); err != nil {
				s.warn(Position{path, pair.Key.Line}, err)
			}
		case "globs", "apply_to", "paths":
			if globs := strings.Join(words(pair.Value), ","); m.AppliesTo == nil {
				m.AppliesTo = glob.Split(globs)
				m.AppliesToLine = globs
			}
		}
	}
	return m
}

// words reads a list, also one that is typed on a line with commas.
func words(n *yaml.Node) []string {
	var list []string
	for _, item := range append([]*yaml.Node{n}, n.Content...) {
		for word := range strings.SplitSeq(item.Value, ",") {
			if word = strings.Trim(word, ` "'[]#`); word != "" && item.ShortTag() != "!!null" {
				list = append(list, word)
			}
		}
	}
	return list
}

// typeOfHeading finds "gotcha" in "Known gotchas".
func typeOfHeading(heading string) memex.Type {
	for word := range strings.SplitSeq(slug(heading), "-") {
		// Under "Events" stands a topic, and under "Digests" a hash.
		if kind := memex.Type(strings.TrimSuffix(word, "s")); slices.Contains(memex.Types(), kind) && kind != memex.TypeEvent && kind != memex.TypeDigest {
			return kind
		}
	}
	return memex.TypeFact
}

// slug makes a tag of a heading: "Build & Test" is "build-test", and "C++" stays "c++".
func slug(heading string) string {
	heading = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(norm.NFC.String(heading)))
	return strings.Join(strings.FieldsFunc(heading, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mc, unicode.Mn) && r != '+' && r != '#' || unicode.Is(unicode.Variation_Selector, r)
	}), "-")
}
