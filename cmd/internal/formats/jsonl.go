package formats

import (
	"bufio"
	"io"
	"iter"
	"slices"

	"github.com/open-memex/open-memex/memex"
)

// unnamed stands in for a missing id, which the codec insists on.
const unnamed memex.ID = "_unnamed_"

func dropStandIn(m *memex.Memory) {
	if m.ID == unnamed {
		m.ID = ""
	}
}

// lines reads our own objects, which have the keys of a memory file.
func (s *Source) lines(path string, values []value) {
	s.found(JSONL)
	s.records = slices.Grow(s.records, len(values))
	for _, v := range values {
		s.records = append(s.records, func() Record { return decodeLine(path, v) })
	}
}

func decodeLine(path string, v value) Record {
	r := Record{Position: Position{path, v.line}}
	// JSON may spend six bytes on one, so no longer line makes a file within the limit.
	if len(v.data) > 6*memex.MaxFileBytes {
		r.Err = memex.Errorf(memex.CodeLimit, "the record has %d bytes; the limit for a memory's content is %d", len(v.data), memex.MaxContentBytes).
			WithHint("split it into several memories, one statement each")
		return r
	}
	if r.Memory, r.Err = memex.DecodeJSON(v.data, memex.Memory{ID: unnamed, Source: memex.SourceImport}); r.Err != nil {
		return r
	}
	m := &r.Memory
	dropStandIn(m)
	r.Scope = scopeKey(*m)
	if r.Scope != "" {
		takeExtra(m, "scope")
	} else if i := findExtra(*m, "scope"); i >= 0 && !slices.Contains([]string{"", "null"}, extraText(m.Extras[i])) {
		r.Doubt = memex.Errorf(memex.CodeInvalid, "the scope %.40q is neither project nor personal, and is kept as a plain key", extraText(m.Extras[i])).
			WithHint("if the memory is personal, forget it, correct the line and import again")
	}
	// What --json prints beside the file's keys describes another store.
	if findExtra(*m, "revision") >= 0 && findExtra(*m, "location") >= 0 {
		for _, key := range []string{
			"location", "path", "revision", "stale", "doubt", "score", "salience", "elsewhere", "waiting_on", "followed",
			"replacement_pending", "contradicted_by", "warnings",
			"found_through", "explain", "highlights", "confidence", "evidence",
		} {
			takeExtra(m, key)
		}
		unfoldExtra(m)
	}
	return r
}

// unfoldExtra gives a memory back its own keys, which --json prints under "extra".
func unfoldExtra(m *memex.Memory) {
	i := findExtra(*m, "extra")
	if i < 0 {
		return
	}
	// Decoding sorts out the keys that we know, so none can pose as one of ours.
	folded, err := memex.DecodeJSON(m.Extras[i].JSON(), memex.Memory{ID: unnamed, Content: m.Content})
	if err != nil {
		return // --json did not write it, so it stays whole
	}
	takeExtra(m, "extra")
	for _, own := range folded.Extras {
		if !slices.ContainsFunc(m.Extras, func(e memex.Extra) bool { return e.Key == own.Key }) {
			m.Extras = append(m.Extras, own)
		}
	}
}

// scopeKey returns the scope that a line names. Any other value of that key is the memory's own.
func scopeKey(m memex.Memory) memex.Scope {
	if i := findExtra(m, "scope"); i >= 0 {
		return scopeNamed(extraText(m.Extras[i]))
	}
	return ""
}

// scopeNamed also knows the words of other tools for what must not reach a team.
func scopeNamed(word string) memex.Scope {
	if word := slug(word); word == "private" || word == "global" {
		return memex.Personal
	}
	if scope, err := memex.ParseScope(word); err == nil && scope != memex.Both {
		return scope
	}
	return ""
}

// WriteLines writes JSON Lines. A personal memory also gets "scope", so that
// it is personal again when imported.
func WriteLines(w io.Writer, files iter.Seq[memex.File]) error {
	out := bufio.NewWriter(w)
	for f := range files {
		m, personal := f.Clone(), f.Location == memex.InPersonal
		if i := findExtra(m, "scope"); i >= 0 && (personal || scopeKey(m) != "") {
			m.Extras[i].Key = "x_scope"
		}
		if personal {
			m.Extras = append(m.Extras, memex.Extra{Key: "scope", Value: string(memex.Personal)})
		}
		if _, err := out.Write(append(memex.EncodeJSON(m), '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}
