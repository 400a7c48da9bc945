package recall

import (
	"path"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/toolcall"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/internal/glob"
	"github.com/open-memex/open-memex/internal/lazy"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
)

// Card is what a table knows of a memory, beside the keys that lead to it.
type Card struct {
	ID       memex.ID
	Location memex.Location
	// Name is that of its file.
	Name      string
	AppliesTo []string
	Anchors   []memex.Anchor
	Guard     memex.Guard
}

func cardOf(e index.Entry, f memex.File) Card {
	return Card{ID: e.ID, Location: e.Location, Name: e.Name, AppliesTo: f.AppliesTo, Anchors: f.Anchors, Guard: f.Guard}
}

// A card is saved as texts with these between them, one for each level.
const (
	betweenFields = "\x00"
	betweenItems  = "\x01"
	betweenParts  = "\x02"
)

func (c Card) encode() string {
	var anchors []string
	for _, a := range c.Anchors {
		anchors = append(anchors, strings.Join([]string{a.Path, a.Lines, a.Hash, a.Commit}, betweenParts))
	}
	return strings.Join([]string{
		string(c.ID), string(c.Location), c.Name,
		strings.Join(c.AppliesTo, betweenItems), strings.Join(anchors, betweenItems),
		strings.Join(c.Guard.With, betweenItems), c.Guard.Forbid, c.Guard.Command,
	}, betweenFields)
}

func decodeCard(text string) (c Card) {
	field := func() string { return next(&text, betweenFields) }
	list := func() []string {
		return slices.DeleteFunc(strings.Split(field(), betweenItems), func(item string) bool { return item == "" })
	}
	c.ID, c.Location, c.Name = memex.ID(field()), memex.Location(field()), field()
	c.AppliesTo = list()
	for _, item := range list() {
		part := func() string { return next(&item, betweenParts) }
		c.Anchors = append(c.Anchors, memex.Anchor{Path: part(), Lines: part(), Hash: part(), Commit: part()})
	}
	c.Guard = memex.Guard{With: list(), Forbid: field(), Command: field()}
	return c
}

// next cuts the first part off a text.
func next(text *string, separator string) (part string) {
	part, *text, _ = strings.Cut(*text, separator)
	return part
}

// cue is a key that leads to a memory, and how much it tells by itself.
type cue struct {
	key    Key
	kind   kind
	weight uint8
}

// cues are those of one memory, each key once.
type cues map[Key]cue

func (c cues) add(k kind, key Key, share float64) {
	c[key] = cue{key, k, max(c[key].weight, strength(share))}
}

func cuesOf(m memex.Memory, tree *census, analyzer *index.Analyzer) cues {
	c := cues{}
	c.add(memory, KeyOf(m.ID), 1)
	if !m.Guard.IsZero() {
		c.add(guarded, guarded.key(""), 1)
	}
	c.addPlaces(m, tree)
	text := strings.Join(slices.Concat([]string{m.Content}, m.Aliases, m.Tags), "\n")
	for term := range analyzer.Terms(text) {
		c.add(word, word.key(term.Text), term.Rarity())
	}
	for term := range analyzer.Terms(strings.Join(m.Tags, "\n")) {
		c.add(tag, tag.key(term.Text), term.Rarity())
	}
	names := slices.Compact(slices.Sorted(identifiers(text)))
	for _, name := range names {
		c.add(identifier, identifier.key(name), 1/float64(len(names)))
	}
	for _, phrase := range slices.Concat(m.Aliases, quoted().FindAllString(m.Content, -1)) {
		c.addPhrase(slices.Collect(analyzer.Terms(phrase)))
	}
	return c
}

// quoted finds the commands and messages that a text cites. An apostrophe opens none.
var quoted = lazy.Regexp("`[^`\n]+`|\"[^\"\n]+\"|“[^”\n]+”|\\B'[^'\n]+'\\B")

func (c cues) addPhrase(terms []index.Term) {
	keys, rarity := pairs(terms, 1), 0.0
	for _, term := range terms {
		rarity += term.Rarity()
	}
	for _, key := range keys {
		c.add(pair, key, min(1, rarity/2)/float64(len(keys)))
	}
	if len(terms) == 1 {
		c.add(tag, tag.key(terms[0].Text), rarity)
	}
}

func (c cues) addPlaces(m memex.Memory, tree *census) {
	for _, a := range m.Anchors {
		file := anchor.CleanPath(a.Path)
		c.add(anchoredFile, anchoredFile.key(file), 1)
		c.add(anchoredName, anchoredName.key(path.Base(file)), 1)
		c.add(anchoredFolder, anchoredFolder.key(path.Dir(file)), 1)
	}
	for named := range toolcall.PathsIn(m.Content) {
		c.add(namedPath, namedPath.key(strings.TrimPrefix(named, "/")), 1)
	}
	for _, pattern := range glob.Including(m.AppliesTo) {
		c.add(scope, scopeKey(m.AppliesTo), tree.narrowness(m.AppliesTo))
		c.add(scopeRoot, scopeRoot.key(glob.Root(pattern)), 1)
	}
}
