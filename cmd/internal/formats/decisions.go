package formats

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/formats/outline"
	"github.com/open-memex/open-memex/internal/lazy"
	"github.com/open-memex/open-memex/memex"
)

// isRecordFile reports whether a file is a decision record by its name: a numbered page in a folder for them.
func isRecordFile(file string) bool {
	dir, name := path.Split(filepath.ToSlash(file))
	return strings.HasSuffix(name, ".md") && recordFolder().MatchString(dir) && recordNumber().MatchString(name)
}

// besideRecords says what a file in a folder of decision records is, if it records none.
func besideRecords(file string) string {
	dir, name := path.Split(strings.ToLower(filepath.ToSlash(file)))
	switch {
	case !recordFolder().MatchString(dir):
		return ""
	case templateName().MatchString(name):
		return "a template"
	case name == "readme.md", name == "index.md":
		return "the index of the decision records"
	}
	return ""
}

// decision takes a record for one memory. Its status stays in the text too, so one that we do not know is still seen.
func (s *Source) decision(p page, front frontMatter, d outline.Decision) {
	r := p.record(d.Line, d.Text, d.Whole)
	m := &r.Memory
	m.Type = memex.TypeDecision
	if date, err := optionalTime(d.Date); err == nil && front.created.IsZero() {
		m.CreatedAt = date
	}
	r.Number = cmp.Or(numberIn(recordNumber, filepath.Base(p.path)), numberIn(recordNumber, d.Title))
	state, _, _ := strings.Cut(d.Status, "\n")
	switch replaced := superseded().FindStringIndex(d.Status); {
	case replaced != nil && !inPart().MatchString(d.Status):
		m.Status, r.Successor = memex.Superseded, numberIn(anyNumber, d.Status[replaced[1]:])
	case rejected().MatchString(state):
		m.Status = memex.Archived
	case deprecated().MatchString(state):
		m.Status = memex.Deprecated
	case proposed().MatchString(state):
		m.Origin = memex.Proposal
	}
	s.add(r)
}

// numberIn returns a record's number without the zeros before it.
func numberIn(where func() *regexp.Regexp, text string) string {
	if match := where().FindStringSubmatch(text); match != nil {
		return strings.TrimLeft(match[1], "0")
	}
	return ""
}

var (
	recordFolder = lazy.Regexp(`(?i)(?:^|/)(?:adrs?|(?:architecture[-_])?decisions?(?:[-_](?:records|log))?)/$`)
	recordNumber = lazy.Regexp(`^(?:\pL{2,4}[-_ ]?)?(\d+)`)
	anyNumber    = lazy.Regexp(`(\d+)`)
	templateName = lazy.Regexp(`^(?:[0x]+[-_])?(?:adr[-_])?(?:[0x]+[-_])?_?template\b`)

	superseded = lazy.Regexp(`(?im)^\PL*(?:super[sc]eded|reemplazad|sustituid|substitu[íi]d|remplacé|ersetzt|abgelöst|замен[её]н)|` +
		`(?:super[sc]eded|replaced) by|置換|置き換え|被.{0,20}(?:取代|替代)|已取代|대체됨`)
	inPart     = lazy.Regexp(`(?i)\bpart(?:ial|ly)|in part|parcial|teilweise|一部|部分`)
	rejected   = lazy.Regexp(`(?i)^\PL*(?:rejected|declined|withdrawn|abandoned|rechazad|rejeitad|rejeté|abgelehnt|отклон|却下|已?拒绝|거부|기각)`)
	deprecated = lazy.Regexp(`(?i)^\PL*(?:deprecated|obsol[eè]t|veraltet|устарел|非推奨|廃止|已?[废弃]|폐기)`)
	proposed   = lazy.Regexp(`(?i)^\PL*(?:propos|draft|propuest|vorgeschlagen|entwurf|предлож|提案|提议|草案|제안)`)
)
