package importexport

import (
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/formats"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/redact"
)

// Echoes tells which memories an agent has read already, in the rule files that its client loads.
type Echoes struct {
	ws     *store.Workspace
	client string
	pages  map[string]passages
}

// EchoesFor reads no file until it is asked about an imported memory.
func EchoesFor(ws *store.Workspace, client string) Echoes {
	return Echoes{ws, client, map[string]passages{}}
}

// Has reports whether m was imported, and still stands in a file that the client loads by itself.
func (e Echoes) Has(m memex.Memory) bool {
	if m.Source != memex.SourceImport {
		return false
	}
	return slices.ContainsFunc(machine(e.ws).Loaded(e.client, m.ImportedFrom), func(c formats.Candidate) bool {
		if _, read := e.pages[c.Path]; !read {
			e.pages[c.Path] = passagesAt(e.ws, c.Path)
		}
		return e.pages[c.Path].have(m)
	})
}

// passages are the records of a rule file or folder, with those of its includes.
type passages struct {
	ws      *store.Workspace
	records []formats.Record
}

// passagesAt returns none for what cannot be read: the agent has then not read it either.
func passagesAt(ws *store.Workspace, path string) passages {
	p := passages{ws: ws}
	path, err := resolve(ws, path)
	if err != nil {
		return p
	}
	source, err := machine(ws).Open(path, formats.Markdown)
	if err != nil {
		return p
	}
	for i := range source.Len() {
		if r := source.Record(i); r.Err == nil && !r.OnRequest {
			p.records = append(p.records, r)
		}
	}
	return p
}

// have reports whether m is an imported memory that one of the passages says.
func (p passages) have(m memex.Memory) bool {
	if m.Source != memex.SourceImport {
		return false
	}
	text, last := memex.Fold(m.Content), lastWord(m.Content)
	hadSecret := strings.Contains(m.Content, redact.Placeholder)
	return slices.ContainsFunc(p.records, func(r formats.Record) bool {
		says := r.Memory.Content
		if hadSecret {
			says, _, _ = p.ws.Mask(says)
		}
		// A rule that is loaded for other files only is no echo of this one.
		if scope := r.Memory.AppliesTo; m.ImportedFrom != "" && len(scope) > 0 && !slices.Equal(scope, m.AppliesTo) {
			return false
		}
		return memex.Fold(says) == text ||
			m.ImportedFrom == "" && strings.Contains(strings.ToLower(r.Quotes), last) && isExcerpt(m.Content, says+"\n"+r.Quotes)
	})
}
