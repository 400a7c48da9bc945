package recall

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/cmd/internal/toolcall"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/internal/glob"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
)

// Observer adds the signs of one event to a conversation's evidence.
type Observer struct {
	Table    Table
	Evidence Evidence
	// AtWork is set once the conversation has come to any file.
	AtWork bool
	// Locate says where an anchor's code is now.
	Locate func(memex.Anchor) anchor.Finding

	// Changed are the memories whose lines this event edited.
	Changed []Due

	// files are those of this event.
	files    []string
	analyzer index.Analyzer
	sums     []uint16
}

// Of a tool call, this much is split into words, and this much searched for identifiers.
const (
	maxWordBytes = 4 << 10
	maxCodeBytes = 32 << 10
)

// Prompt observes all of a prompt but its paths, which are steps. A long one is
// taken in parts, so that a pasted log does not drown the request beside it.
func (o *Observer) Prompt(text string) {
	const partBytes = 1 << 10
	for text != "" {
		part, cut := textutil.Clip(text, partBytes)
		if end := strings.LastIndexAny(part, "\n "); cut && end > 0 {
			part = part[:end]
		}
		o.words(PromptWords, part)
		o.identifiers(part)
		text = text[max(1, len(part)):]
	}
}

// Step observes a part of a tool call, or a path in a prompt.
func (o *Observer) Step(s toolcall.Step) {
	switch s.Action {
	case toolcall.Run:
		o.words(RunWords, s.Command)
		o.words(RunWords, s.Output)
		o.identifiers(s.Command + "\n" + s.Output)
		return
	case toolcall.Edit:
		o.words(EditWords, s.Code)
		o.words(PathWords, s.Path)
	}
	o.identifiers(s.Code)
	o.names(s)
	if s.Unplaced {
		o.share(AnchoredFile, o.Table.cards(anchoredName.key(s.Path)))
		return
	}
	o.scopes(s)
	if s.Folder {
		o.share(AnchoredFolder, o.Table.cards(anchoredFolder.key(s.Path)))
		return
	}
	o.AtWork = true
	o.files = append(o.files, s.Path)
	o.share(AnchoredFolder, o.Table.cards(anchoredFolder.key(path.Dir(s.Path))))
	o.anchors(s)
}

// share gives a sign to the memories of one place.
func (o *Observer) share(sign Sign, cards []int) {
	for _, card := range cards {
		o.note(card, sign, 1/math.Sqrt(float64(len(cards))))
	}
}

func (o *Observer) words(sign Sign, text string) {
	const usualWords = 40
	text, _ = textutil.Clip(text, maxWordBytes)
	terms := slices.Collect(o.analyzer.Terms(text))
	var words, tags []Key
	for _, term := range terms {
		words = append(words, word.key(term.Text))
		tags = append(tags, tag.key(term.Text))
	}
	words = distinct(words)
	// A long text shares words with many memories by chance.
	o.sum(sign, words, 1/math.Sqrt(max(1, float64(len(words))/usualWords)))
	o.sum(Tag, distinct(tags), 1)
	o.sum(Phrase, distinct(pairs(terms, 2)), 1)
}

func (o *Observer) identifiers(text string) {
	var keys []Key
	for name := range identifiers(text[:min(len(text), maxCodeBytes)]) {
		keys = append(keys, identifier.key(name))
	}
	o.sum(Identifier, distinct(keys), 1)
}

func distinct(keys []Key) []Key {
	slices.Sort(keys)
	return slices.Compact(keys)
}

// sum gives each memory a sign as strong as all that keys tell of it.
func (o *Observer) sum(sign Sign, keys []Key, scale float64) {
	// In a large store, most memories share some word with a text, and noting them all would take longest.
	least := min(0.15, float64(o.Table.Len())/20_000)
	if o.sums == nil {
		o.sums = make([]uint16, o.Table.Len())
	}
	var cards []int
	for _, key := range keys {
		for card, weight := range o.Table.postings(key) {
			if o.sums[card] == 0 && weight > 0 {
				cards = append(cards, card)
			}
			o.sums[card] = min(o.sums[card]+uint16(weight), math.MaxInt16)
		}
	}
	for _, card := range cards {
		if share := scale * float64(o.sums[card]) / full; share >= least {
			o.note(card, sign, share)
		}
		o.sums[card] = 0
	}
}

// names finds the memories whose text has an end of the path, or of a folder above it.
func (o *Observer) names(s toolcall.Step) {
	ends := func(path string) (keys []Key) {
		for more := true; more; _, path, more = strings.Cut(path, "/") {
			keys = append(keys, namedPath.key(path))
		}
		return keys
	}
	folders := above(s.Path)
	if s.Folder {
		folders = append(folders, s.Path)
	} else {
		o.share(NamedFile, o.Table.cards(ends(s.Path)...))
	}
	for _, folder := range folders {
		o.share(NamedFolder, o.Table.cards(ends(folder)...))
	}
}

// above returns the folders that hold a path.
func above(path string) (folders []string) {
	for i := range len(path) {
		if path[i] == '/' {
			folders = append(folders, path[:i])
		}
	}
	return folders
}

func (o *Observer) scopes(s toolcall.Step) {
	var roots, covering []Key
	for _, root := range append(above(s.Path), "", s.Path) {
		roots = append(roots, scopeRoot.key(root))
	}
	for _, card := range o.Table.cards(roots...) {
		if globs := o.Table.card(card).AppliesTo; glob.Covers(globs, s.Path) {
			covering = append(covering, scopeKey(globs))
		}
	}
	cards := o.Table.cards(covering...)
	o.share(InScope, cards)
	if s.Action == toolcall.Edit {
		o.share(EditInScope, cards)
		for _, key := range covering {
			for card, narrowness := range o.Table.postings(key) {
				o.note(card, EditInNarrowScope, float64(narrowness)/full)
			}
		}
	}
}

func (o *Observer) anchors(s toolcall.Step) {
	// Past mostLines a read is a look at the file, and past mostLocated anchors would take too long to find.
	const mostLines, mostLocated = 200.0, 32
	cards := o.Table.cards(anchoredFile.key(s.Path))
	o.share(AnchoredFile, cards)
	if s.Lines.First == 0 {
		return
	}
	sign, share := ReadLines, mostLines/float64(s.Lines.Last-s.Lines.First+1)
	if s.Action == toolcall.Edit {
		sign, share = EditedLines, 1
	}
	for _, card := range cards[:min(len(cards), mostLocated)] {
		key, _, _ := o.Table.row(card)
		overlaps := func(a memex.Anchor) bool { return anchor.CleanPath(a.Path) == s.Path && o.overlaps(a, s.Lines) }
		if sign == ReadLines && o.Evidence[key][sign] >= strength(share) {
			continue
		}
		found := o.Table.card(card)
		if i := slices.IndexFunc(found.Anchors, overlaps); i >= 0 {
			o.note(card, sign, share)
			if sign == EditedLines && found.Anchors[i].Lines != "" {
				o.Changed = append(o.Changed, o.Table.due(card, o.Evidence[key]))
			}
		}
	}
}

func (o *Observer) overlaps(a memex.Anchor, lines anchor.Span) bool {
	if a.Lines == "" {
		return true
	}
	now := o.Locate(a).Span
	return now.First <= lines.Last && lines.First <= now.Last
}
