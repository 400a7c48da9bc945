package index

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/index/internal/likeness"
	"github.com/open-memex/open-memex/index/internal/scan"
	"github.com/open-memex/open-memex/index/internal/segment"
	"github.com/open-memex/open-memex/index/internal/text"
	"github.com/open-memex/open-memex/memex"
)

// formatVersion must rise with every change to what a file becomes in a
// segment: the layout, the record, the analyzer or the way that files are read.
const formatVersion = 4

// version also tells locations apart, since a file's defaults depend on where it lies.
func version(at memex.Location) uint64 {
	return text.Hash(string(at))<<32 | memex.Schema<<16 | formatVersion
}

// documenter turns files into documents, for one goroutine.
type documenter struct {
	memories memex.Dir
	dir      *scan.Dir
	analyzer text.Analyzer
	// positions says where each term stands in the document's lists.
	positions [2]map[string]int
}

// read returns false if the file is gone.
func (d *documenter) read(name string) (segment.Doc, bool) {
	stamp, _ := d.dir.Stamp(name, time.Now())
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
	doc.Flags |= manner(f.Memory)
	doc.Copy = encodeCopy(f)
	if f.Session != "" {
		doc.Session = text.Hash(f.Session) | 1
	}
	d.addWords(&doc, slices.Concat([]string{f.Content}, f.Aliases, f.Tags, r.AnchorPaths, []string{f.Alias, f.Target}))
	doc.Keys = append(likeness.Of(doc.Sequence).Keys(), r.foldHash)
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
	// The words of a superseded memory lead to its successor.
	if r.Standing || r.Status == memex.Superseded && r.State != memex.Rejected {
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

// manner returns the flags that say what kind of question a memory could answer.
func manner(m memex.Memory) (flags segment.Flags) {
	if strings.HasSuffix(m.Content, "?") || strings.HasSuffix(m.Content, "？") {
		flags |= segment.Asking
	}
	if m.Type == memex.TypeHowto {
		flags |= segment.Instructing
	}
	return flags
}

// addWords fills in doc's terms, sequence, length and Numeric flag. The first field is the content.
func (d *documenter) addWords(doc *segment.Doc, fields []string) {
	for f := range d.positions {
		if len(d.positions[f]) > 256 || d.positions[f] == nil {
			d.positions[f] = map[string]int{} // clearing a large one is slow ever after
		}
		clear(d.positions[f])
	}
	count := func(f segment.Field, term string) {
		i, ok := d.positions[f][term]
		if !ok {
			i = len(doc.Terms[f])
			d.positions[f][term], doc.Terms[f] = i, append(doc.Terms[f], segment.Term{Text: term})
		}
		doc.Terms[f][i].Count++
	}
	for i, field := range fields {
		tokens := d.analyzer.Tokens(field)
		if i == 0 {
			doc.Terms[segment.Stems] = make([]segment.Term, 0, min(len(tokens), 256))
		} else if len(tokens) > 0 {
			doc.Sequence = doc.Sequence.Append(text.Break)
		}
		for _, t := range tokens {
			count(segment.Stems, t.Term)
			if t.Form != t.Term {
				count(segment.Forms, t.Form)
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
}
