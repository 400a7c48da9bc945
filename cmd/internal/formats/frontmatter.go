package formats

import (
	"cmp"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/open-memex/open-memex/cmd/internal/formats/outline"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/internal/glob"
	"github.com/open-memex/open-memex/internal/lazy"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/typed"
)

// frontMatter is what the keys above a page say, in any tool's spelling.
type frontMatter struct {
	name, title, description, kind, status string
	tags, globs                            []string
	created                                time.Time
	// always is set for a rule that holds whatever its globs and its description say.
	always bool
}

// cutFrontMatter splits text at the end of its leading block of keys. The
// front keeps its place in the file: blank lines stand for what is above it.
func cutFrontMatter(text string) (front, body string, closed bool) {
	trimmed := strings.TrimLeft(text, " \t\n")
	opening, rest, _ := strings.Cut(trimmed, "\n")
	if keys := unfencedKeys().FindString(text); keys != "" {
		return keys, text[len(keys):], true
	}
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

func (s *Source) frontMatter(path, text string) (f frontMatter) {
	// Cursor writes `globs: *.ts` and free descriptions, which are not YAML.
	text = bareGlob().ReplaceAllString(text, `$1"$2"`)
	doc, err := typed.YAML([]byte(text), "description", "title", "name", "status")
	if err != nil {
		fault := memex.Explain(err)
		s.warn(Position{path, fault.Line}, memex.Errorf(memex.CodeInvalid, "the front matter is not YAML: %w", err).
			WithHint("its lines are put before each memory instead; %s", fault.Hint))
		return frontMatter{description: strings.TrimSpace(text)}
	}
	for _, pair := range doc.Pairs {
		if err := f.take(pair); err != nil {
			s.warn(Position{path, pair.Key.Line}, err)
		}
	}
	return f
}

func (f *frontMatter) take(pair typed.Pair) (err error) {
	value := strings.TrimSpace(pair.Value.Value)
	switch pair.Name() {
	case "name":
		f.name = value
	case "title":
		f.title = value
	case "description":
		f.description = value
	case "type":
		f.kind = value
	case "status":
		f.status = value
	case "tags":
		for _, tag := range listed(pair.Value) {
			f.tags = append(f.tags, strings.TrimLeft(tag, "#"))
		}
		if len(f.tags) > memex.MaxListItems || len(strings.Join(f.tags, "")) > maxTagBytes {
			f.tags = nil
			return memex.Errorf(memex.CodeLimit, "the tags are left out: the limit is %d tags, of %d KiB in all", memex.MaxListItems, maxTagBytes>>10).
				WithHint("keep those that someone would search by")
		}
	case "globs", "apply_to", "applies_to", "paths", "file_match_pattern":
		f.globs = append(f.globs, listed(pair.Value)...)
	case "always_apply", "trigger", "inclusion":
		f.always = strings.EqualFold(value, "true") || strings.HasPrefix(value, "always")
	case "date", "created", "created_at":
		f.created, err = optionalTime(value)
	case "metadata":
		var metadata struct{ Type string }
		if pair.Value.Decode(&metadata) == nil {
			f.kind = cmp.Or(metadata.Type, f.kind)
		}
	}
	return err
}

// listed reads a list, also one that is typed on a line with commas.
func listed(n *yaml.Node) (list []string) {
	for _, item := range append([]*yaml.Node{n}, n.Content...) {
		if item.ShortTag() == "!!null" {
			continue
		}
		for _, word := range glob.Split(item.Value) {
			list = append(list, strings.Trim(word, `"'`))
		}
	}
	return list
}

func (f frontMatter) describe(m *memex.Memory) {
	m.Source, m.Origin = memex.SourceImport, memex.ExternalSource
	m.Tags, m.CreatedAt = f.tags, f.created
	m.Type, _ = memex.Choose("type", f.kind, memex.Types()) // another tool's type is none
}

// condition returns what the keys add to each memory of a page with the given
// title. A description says when the rules hold, unless globs and a title do.
func (f frontMatter) condition(title string) (trail outline.Trail) {
	const longest = 500
	if title == "" && f.title != "" {
		trail = append(trail, outline.Step{Text: clipWords(f.title, longest), Heading: true})
	}
	said := f.always || title != "" && len(f.globs) > 0 || strings.EqualFold(title, f.description)
	if f.description != "" && !said {
		trail = append(trail, outline.Step{Text: "(" + clipWords(f.description, longest) + ")"})
	}
	return trail
}

func clipWords(text string, limit int) string {
	return textutil.Shorten(strings.Join(strings.Fields(text), " "), limit)
}

var (
	// bareGlob finds a value or an item that YAML would take for an alias, a tag or a mapping.
	bareGlob = lazy.Regexp(`(?mi)^((?:globs|apply_?to|paths):[ \t]*|[ \t]*- +)([*!{][^"\\\n]*)$`)
	// unfencedKeys finds a scope whose writer forgot the dashes around it.
	unfencedKeys = lazy.Regexp(`^(?:(?:globs|applyTo):.*\n(?:[ \t]+- .*\n)*)+`)
)
