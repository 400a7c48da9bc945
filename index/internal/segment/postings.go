package segment

import (
	"unsafe"

	bluge "github.com/blugelabs/bluge/index"
	api "github.com/blugelabs/bluge_segment_api"
)

// Field is one of a segment's dictionaries.
type Field uint8

const (
	// Stems holds the terms that searches match.
	Stems Field = iota
	// Forms holds the words as written, where they differ from their stems.
	// Prefixes and typos are measured against those.
	Forms
	fieldCount
)

func (f Field) name() string { return [...]string{Stems: "stem", Forms: "form"}[f] }

// Term is a term and how often a document has it.
type Term struct {
	Text  string
	Count int
}

// Posting is a document that has a term, and how often.
type Posting uint16

// mostCount is where counting stops; by then BM25 has all but stopped rising.
const mostCount = 1<<(16-DocBits) - 1

func postingOf(doc, count int) Posting { return Posting(min(count, mostCount)<<DocBits | doc) }

// Doc returns the document's number.
func (p Posting) Doc() int { return int(p % MaxDocs) }

// Count returns how often the document has the term.
func (p Posting) Count() int { return int(p >> DocBits) }

// buildPostings has bluge write one batch, which keeps the documents' order.
// We score the postings ourselves: bluge's BM25 all but ignores rarity, and its
// statistics could not leave out the documents whose files have changed.
func buildPostings(docs []Doc) ([]byte, error) {
	dir := bluge.NewInMemoryDirectory()
	config := bluge.DefaultConfigWithDirectory(func() bluge.Directory { return dir }).
		WithNormCalc(func(string, int) float32 { return 0 })
	writer, err := bluge.OpenOfflineWriter(config)
	if err != nil {
		return nil, err
	}
	batch := bluge.NewBatch()
	for i := range docs {
		batch.Insert(document{&docs[i]})
	}
	if err := writer.Batch(batch); err != nil {
		return nil, err
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	data, _, err := dir.Load(bluge.ItemKindSegment, 0)
	if err != nil {
		return nil, err
	}
	return data.Read(0, data.Len())
}

// document, field and term show a Doc to bluge.
type (
	document struct{ *Doc }
	field    struct {
		name  string
		terms []Term
	}
	term struct{ of *Term }
)

func (document) Analyze() {}

func (d document) EachField(visit api.VisitField) {
	for f, terms := range d.Terms {
		visit(field{Field(f).name(), terms})
	}
}

func (f field) Name() string       { return f.name }
func (f field) Length() int        { return len(f.terms) }
func (field) Value() []byte        { return nil }
func (field) Index() bool          { return true }
func (field) Store() bool          { return false }
func (field) IndexDocValues() bool { return false }

func (f field) EachTerm(visit api.VisitTerm) {
	for i := range f.terms {
		visit(term{&f.terms[i]})
	}
}

// Term does not copy: bluge asks three times for each, and only reads.
func (t term) Term() []byte { return unsafe.Slice(unsafe.StringData(t.of.Text), len(t.of.Text)) }

func (t term) Frequency() int               { return t.of.Count }
func (term) EachLocation(api.VisitLocation) {}
