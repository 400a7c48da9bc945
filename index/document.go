package index

import (
	"errors"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/open-memex/open-memex/index/internal/likeness"
	"github.com/open-memex/open-memex/index/internal/scan"
	"github.com/open-memex/open-memex/index/internal/segment"
	"github.com/open-memex/open-memex/index/internal/text"
	"github.com/open-memex/open-memex/memex"
)

// formatVersion must rise with every change to what a file becomes in a
// segment: the layout, the analyzer or the way that files are read. A new field
// of a memory or an entry needs none.
const formatVersion = 8

// version also tells locations apart, since a file's defaults depend on where it lies.
func version(at memex.Location) uint64 {
	return (text.Hash(string(at))^shapes())<<32 | memex.Schema<<16 | formatVersion
}

var shapes = sync.OnceValue(func() uint64 {
	return shapeOf(reflect.TypeFor[record]()) ^ shapeOf(reflect.TypeFor[memex.File]())
})

// documenter turns files into documents, for one goroutine.
type documenter struct {
	memories memex.Dir
	dir      *scan.Dir
	now      func() time.Time
	analyzer text.Analyzer
}

// read returns false if the file is gone.
func (d *documenter) read(name string) (segment.Doc, bool) {
	stamp, _ := d.dir.Stamp(name, d.now())
	doc := segment.Doc{Name: name, Stamp: stamp}
	f, err := d.memories.ReadFile(name)
	if memex.HasCode(err, memex.CodeNotFound) {
		return doc, false
	}
	if err != nil {
		if _, failed := errors.AsType[*fs.PathError](err); failed {
			doc.Stamp = scan.Unknown // no fault of the file's; try again next time
		}
		r := record{Entry: Entry{Name: name}, problems: []memex.Problem{memex.ProblemOf("", err)}}
		doc.Flags, doc.Record = segment.Troubled, r.encode()
		return doc, true
	}
	r := record{Entry: EntryOf(f), foldHash: foldHash(f.Content), alias: f.Alias, target: f.Target, problems: f.Warnings}
	doc.Flags, doc.Record, doc.Created = flagsOf(r), r.encode(), r.CreatedAt.UnixMicro()
	if strings.HasSuffix(f.Content, "?") || strings.HasSuffix(f.Content, "？") {
		doc.Flags |= segment.Asking
	}
	doc.Copy = encodeCopy(f)
	doc.Text = uint64(KeyOf(TextOf(f.Memory)))
	if f.Session != "" && f.Source == memex.SourceImport {
		doc.Session = text.Hash(f.Session) | 1
	}
	d.addWords(&doc, slices.Concat([]string{f.Content}, f.Aliases, f.Tags, r.AnchorPaths, []string{f.Alias, f.Target}))
	doc.Keys = append(likeness.Of(doc.Sequence).Keys(), r.foldHash)
	doc.Keys = append(doc.Keys, placeKeys(r.Entry)...)
	if f.Supersedes != "" {
		doc.Keys = append(doc.Keys, referrerKey(f.Supersedes))
	}
	for _, link := range f.Links {
		doc.Keys = append(doc.Keys, referrerKey(link.To))
	}
	return doc, true
}

func referrerKey(id memex.ID) uint64 { return text.Hash("→" + string(id)) }

func flagsOf(r record) segment.Flags {
	flags := segment.Memory
	// The words of a superseded memory lead to its successor, and a query may ask for rejected ones.
	if r.Standing || r.onlyRejected() || r.Status == memex.Superseded && r.State != memex.Rejected {
		flags |= segment.Findable
	}
	if r.Type != memex.TypeFact || len(r.Tags) > 0 {
		flags |= segment.Labelled
	}
	if len(r.problems) > 0 {
		flags |= segment.Troubled
	}
	if r.Standing && r.alias != "" && r.target != "" {
		flags |= segment.Aliasing
	}
	return flags
}

// addWords fills in doc's terms, sequence, length and Numeric flag. The first field is the content.
func (d *documenter) addWords(doc *segment.Doc, fields []string) {
	positions := map[string]int{}
	count := func(term string) {
		i, known := positions[term]
		if !known {
			i = len(doc.Terms)
			positions[term] = i
			doc.Terms = append(doc.Terms, segment.Term{Text: term})
		}
		doc.Terms[i].Count++
	}
	for i, field := range fields {
		tokens := d.analyzer.Tokens(field)
		if i > 0 && len(tokens) > 0 {
			doc.Sequence = doc.Sequence.Append(text.Break)
		}
		for _, t := range tokens {
			count(t.Term)
			if t.Form != t.Term {
				count(segment.Form(t.Form))
			}
			if t.Positional() {
				doc.Sequence = doc.Sequence.Append(text.CodeOf(t.Term))
			}
			if i == 0 && (t.Kind == text.Word || t.Kind == text.Char) {
				doc.Length++
			}
			if i == 0 && t.IsNumber() {
				doc.Flags |= segment.Numeric
			}
		}
	}
	doc.Terms = slices.Clone(doc.Terms) // thousands are held at once, so without room to spare
}
