package formats

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/formats/outline"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/typed"
)

// page is a file of Markdown on its way to records.
type page struct {
	path string
	// onDisk is false for a stream or a member of an archive.
	onDisk bool
	// base is what each of its records starts from, and above what each stands under.
	base  Record
	above outline.Trail
	// bound is the folder that its includes may not leave.
	bound string
	// depth counts the includes that led to it.
	depth int
}

// markdown reads an instruction file, a rule file, a decision record or a page of notes.
func (s *Source) markdown(path string, data []byte) {
	p := page{path: path, bound: filepath.Dir(path)}
	if _, inTree := s.machine.inTree(path); inTree {
		p.bound = s.machine.Root
	}
	s.page(p, data)
}

func (s *Source) page(p page, data []byte) {
	if info, err := os.Lstat(p.path); err == nil && info.Mode().IsRegular() && s.machine.Opened != nil {
		if s.machine.Opened[p.path] {
			return
		}
		s.machine.Opened[p.path], p.onDisk = true, true
	}
	text, err := markdownText(data)
	if err != nil {
		s.refuse(Position{Path: p.path}, err)
		return
	}
	front, body, closed := cutFrontMatter(text)
	switch ours := isTypeScript(front); {
	case closed && len(front) > memex.MaxFileBytes:
		s.refuse(Position{p.path, 1}, memex.Errorf(memex.CodeLimit, "the front matter is over the limit of %d KiB", memex.MaxFileBytes>>10).
			WithHint("move its text below the second `---`"))
		return
	case ours && closed:
		s.typeScript(p.path, front, body)
		return
	case ours:
		s.refuse(Position{p.path, 1}, memex.Errorf(memex.CodeInvalid, "the front matter never ends").
			WithHint("put a line of `---` between the keys and the text"))
		return
	case !closed:
		front, body = "", text
	}
	s.found(Markdown)
	if p.onDisk {
		s.Pages = append(s.Pages, p.path)
	}
	start := Position{p.path, 1 + strings.Count(text[:len(text)-len(body)], "\n")}
	s.body(p, s.frontMatter(p.path, front), start, s.settleSpans(start, body))
}

func (s *Source) body(p page, front frontMatter, start Position, body string) {
	p.base.Path = p.path
	front.describe(&p.base.Memory)
	s.place(&p, front)
	if front.isNote() {
		s.note(p, front, start, body)
		return
	}
	if what := besideRecords(p.path); what != "" {
		s.leaveOut(p.path, []outline.Omission{{Line: 1, What: what}})
		return
	}
	if filepath.Base(p.path) == noteIndex {
		body = withoutIndex(body)
	}
	parsed := outline.Parse(body, filepath.Base(p.path), start.Line)
	p.above = slices.Concat(p.above, front.condition(parsed.Title()))
	for _, d := range parsed.TakeDecisions(p.above, isRecordFile(p.path), front.status) {
		s.decision(p, front, d)
	}
	for _, passage := range parsed.Passages(p.above) {
		s.passage(p, passage)
	}
	s.leaveOut(p.path, parsed.LeftOut)
}

// record returns a record of p with the given text.
func (p page) record(line int, text, quotes string) Record {
	r := p.base
	r.Memory = r.Memory.Clone()
	r.Line, r.Memory.Content, r.Quotes = line, text, quotes
	return r
}

func (s *Source) passage(p page, passage outline.Passage) {
	above, onlyIncludes := passage.OnlyIncludes()
	if !onlyIncludes {
		kind := typeOf(&passage)
		r := p.record(passage.Line, passage.Text(), passage.Body)
		r.Memory.Type = cmp.Or(r.Memory.Type, kind)
		if headings := passage.Trail.Headings(); len(headings) > 0 {
			r.Memory.Tags = append(r.Memory.Tags, slug(headings[0]))
		}
		s.add(r)
	}
	for _, target := range passage.Includes() {
		// In a sentence, an @name that is no file may be anything.
		if err := s.include(p, above, target); err != nil && (onlyIncludes || !memex.HasCode(err, memex.CodeNotFound)) {
			s.warn(Position{p.path, passage.Line}, err)
		}
	}
}

// leaveOut names what a page has and its memories lack, in one warning.
func (s *Source) leaveOut(path string, omissions []outline.Omission) {
	if len(omissions) == 0 {
		return
	}
	slices.SortStableFunc(omissions, func(a, b outline.Omission) int { return a.Line - b.Line })
	var kinds []string
	lines := map[string][]string{}
	for _, o := range omissions {
		if lines[o.What] == nil {
			kinds = append(kinds, o.What)
		}
		lines[o.What] = append(lines[o.What], fmt.Sprint(o.Line))
	}
	for i, what := range kinds {
		kinds[i] = fmt.Sprintf("%s (line %s)", what, textutil.SomeOf(lines[what]))
	}
	s.omit(path, "left out "+strings.Join(kinds, "; "), "")
}

func markdownText(data []byte) (string, error) {
	clean, err := typed.Text(data)
	if err != nil {
		return "", err
	}
	text := string(clean)
	if outline.TooLong(text) {
		return "", memex.Errorf(memex.CodeLimit, "the file is over the limit of %d lines for Markdown", outline.MaxLines).
			WithHint("split it into several files")
	}
	n, opened := 0, 0
	for line := range strings.Lines(text) {
		n++
		switch {
		case strings.Contains(line, "\x00"):
			return "", &typed.Error{Line: n, Message: "the file is not text", Hint: "save it as UTF-8"}
		case strings.HasPrefix(line, "<<<<<<< "):
			opened = n
		case strings.HasPrefix(line, ">>>>>>> ") && opened > 0:
			return "", &typed.Error{Line: opened, Message: "the file has merge conflict markers", Hint: "finish the merge first"}
		}
	}
	return text, nil
}
