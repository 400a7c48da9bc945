package segment

import (
	"strings"
	"unsafe"

	bluge "github.com/blugelabs/bluge/index"
	api "github.com/blugelabs/bluge_segment_api"
)

// fieldName is the one field that bluge is given.
const fieldName = "terms"

// formMark ends a form in the dictionary. No term holds it.
const formMark = "\x00"

// Form returns the term for a word as it is written, where that is not its stem.
// Prefixes and typos are measured against forms too. They share the dictionary
// of the stems, so that one walk of it finds both.
func Form(word string) string { return word + formMark }

// CutForm returns a term's word, and whether it is a Form.
func CutForm(term string) (word string, isForm bool) { return strings.CutSuffix(term, formMark) }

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

// document and term show a Doc to bluge. A document is its own only field.
type (
	document struct{ *Doc }
	term     struct{ of *Term }
)

func (document) Analyze()                         {}
func (d document) EachField(visit api.VisitField) { visit(d) }
func (document) Name() string                     { return fieldName }
func (d document) Length() int                    { return len(d.Terms) }
func (document) Value() []byte                    { return nil }
func (document) Index() bool                      { return true }
func (document) Store() bool                      { return false }
func (document) IndexDocValues() bool             { return false }

func (d document) EachTerm(visit api.VisitTerm) {
	for i := range d.Terms {
		visit(term{&d.Terms[i]})
	}
}

// Term does not copy: bluge asks three times for each, and only reads.
func (t term) Term() []byte { return unsafe.Slice(unsafe.StringData(t.of.Text), len(t.of.Text)) }

func (t term) Frequency() int               { return t.of.Count }
func (term) EachLocation(api.VisitLocation) {}
