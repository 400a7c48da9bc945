package settings

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/typed"
)

// Change is a setting as it was written, and the file that now holds it.
type Change struct {
	Setting
	Path string `json:"path"`
}

// Writer is the store's transaction.
type Writer interface {
	WriteFile(path string, data []byte)
	WriteShared(path string, data []byte)
}

// Set writes one setting, and keeps the file's other keys and its comments.
// For a list, text is one more item. The file is the repository's if toRepo is
// set or the key describes a repository, and otherwise the user's.
func Set(w Writer, files Files, name, text string, toRepo bool) (Change, error) {
	var parsed Settings
	k, err := parsed.key(name)
	if err != nil {
		return Change{}, err
	}
	path, from, write := linkTarget(files.User), FromUser, w.WriteFile
	if toRepo || k.reach == repoFirst {
		path, from, write = files.Repo, FromRepo, w.WriteShared
	}
	switch {
	case from == FromRepo && k.reach == userOnly:
		return Change{}, errNotForRepo(k.name)
	case path == "":
		return Change{}, memex.Errorf(memex.CodeNoProject, "there is no repository here to hold %s", k.name).
			WithHint("run it inside a git work tree, or name one with -C DIR")
	}
	doc, err := readDocument(path, from)
	if err != nil {
		p := memex.ProblemOf(path, err)
		return Change{}, memex.Errorf(memex.CodeUnreadable, "%s", p).WithHint("%s", p.Hint)
	}
	at := slices.IndexFunc(doc.Pairs, func(p typed.Pair) bool { return p.Name() == string(k.name) })
	if at < 0 {
		at = len(doc.Pairs)
		doc.Pairs = append(doc.Pairs, typed.Pair{Key: typedValue(string(k.name)), Value: &yaml.Node{}})
	} else if old := doc.Pairs[at].Value; reflect.TypeOf(k.value.get()).Kind() == reflect.Slice && old.ShortTag() != "!!null" {
		if err := k.value.read(old); err != nil {
			return Change{}, fmt.Errorf("%s:%d: %w", path, old.Line, err)
		}
	}
	if err := k.value.read(typedValue(text)); err != nil {
		return Change{}, fmt.Errorf("%s: %w", k.name, err)
	}
	data, err := withValue(doc, at, k.value.get())
	if err != nil {
		return Change{}, err
	}
	write(path, data)
	return Change{Setting{k.name, k.value.get(), from}, path}, nil
}

// withValue returns doc as YAML, with a new value for the pair at that position.
func withValue(doc typed.Document, at int, value any) ([]byte, error) {
	old := doc.Pairs[at].Value
	comment := old.LineComment
	if err := old.Encode(value); err != nil {
		return nil, err
	}
	old.LineComment = comment
	mapping := &yaml.Node{Kind: yaml.MappingNode}
	for _, pair := range doc.Pairs {
		mapping.Content = append(mapping.Content, pair.Key, pair.Value)
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := encoder.Encode(&yaml.Node{Kind: yaml.DocumentNode, HeadComment: doc.Header, FootComment: doc.Footer, Content: []*yaml.Node{mapping}})
	return out.Bytes(), err
}
