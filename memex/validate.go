package memex

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// The limits of one memory. Past one it is refused, never cut.
const (
	MaxContentBytes = 32 << 10
	MaxFileBytes    = 256 << 10
	// MaxListItems bounds each of tags, aliases, anchors and globs.
	MaxListItems = 64
	MaxLinks     = 256
)

// Normalize trims the text, fills in defaults and drops blank or repeated list
// items, so that equal memories have equal files.
func (m *Memory) Normalize() {
	m.Content = strings.TrimSpace(m.Content)
	for _, s := range []*string{&m.Alias, &m.Target, &m.Session, &m.ProposedBy, &m.ApprovedBy, &m.ReviewNote} {
		*s = strings.TrimSpace(*s)
	}
	m.Type = cmp.Or(m.Type, TypeFact)
	m.Status = cmp.Or(m.Status, Active)
	m.Source = cmp.Or(m.Source, SourceUser)
	m.Origin = cmp.Or(m.Origin, OwnerStatement)
	m.ReviewState = cmp.Or(m.ReviewState, Draft)
	m.Importance = cmp.Or(m.Importance, DefaultImportance)
	m.Tags, m.Aliases = labels(m.Tags), labels(m.Aliases)
	m.normalizeAppliesTo()
	m.normalizeGuard()
	m.Anchors, m.Links = distinct(m.Anchors), distinct(m.Links)
	for _, t := range []*time.Time{&m.CreatedAt, &m.UpdatedAt, &m.ExpiresAt} {
		*t = t.UTC()
	}
	m.ReviewHistory = append([]ReviewStep(nil), m.ReviewHistory...)
	for i := range m.ReviewHistory {
		step := &m.ReviewHistory[i]
		step.At, step.By, step.Note = step.At.UTC(), strings.TrimSpace(step.By), strings.TrimSpace(step.Note)
	}
}

func labels(list []string) []string {
	var trimmed []string
	for _, s := range list {
		if s = strings.TrimSpace(s); s != "" {
			trimmed = append(trimmed, s)
		}
	}
	return distinct(trimmed)
}

func distinct[T comparable](list []T) []T {
	if len(list) > MaxLinks*4 {
		return list // Validate refuses it; do not spend quadratic time first
	}
	var out []T
	for _, item := range list {
		if !slices.Contains(out, item) {
			out = append(out, item)
		}
	}
	return out
}

// Texts returns every field that holds free text, for a caller that must see
// or mask all of it. The pointers lead into m and its lists.
func (m *Memory) Texts() []*string {
	texts := []*string{&m.Content, &m.Alias, &m.Target, &m.Session, &m.ProposedBy, &m.ApprovedBy, &m.ReviewNote}
	texts = append(texts, &m.Guard.Forbid, &m.Guard.Command)
	for _, list := range [][]string{m.Tags, m.Aliases, m.AppliesTo, m.Guard.With} {
		for i := range list {
			texts = append(texts, &list[i])
		}
	}
	for i := range m.ReviewHistory {
		texts = append(texts, &m.ReviewHistory[i].By, &m.ReviewHistory[i].Note)
	}
	for i := range m.Comments {
		c := &m.Comments[i]
		texts = append(texts, &c.Above, &c.Beside, &c.Below)
	}
	return append(texts, m.Fact.texts()...)
}

// Validate reports why a normalized memory could not be stored.
func (m Memory) Validate() error {
	return cmp.Or(m.validateText(), m.validateLimits(), m.validateValues(), m.validateReferences(), m.Fact.validate())
}

func (m Memory) validateText() error {
	if m.Content == "" {
		return Errorf(CodeInvalid, "the memory has no text").WithHint("give one statement as its content")
	}
	for _, text := range m.Texts() {
		if !utf8.ValidString(*text) {
			return Errorf(CodeInvalid, "the text is not valid UTF-8").WithHint("convert it to UTF-8 first, for example with iconv")
		}
	}
	if (m.Alias == "") != (m.Target == "") {
		return Errorf(CodeInvalid, "alias and target go together").WithHint("give both: the alias stands for the target")
	}
	return nil
}

func (m Memory) validateLimits() error {
	for _, l := range []struct {
		what       string
		size, most int
	}{
		{"bytes of content", len(m.Content), MaxContentBytes},
		{"tags", len(m.Tags), MaxListItems},
		{"aliases", len(m.Aliases), MaxListItems},
		{"anchors", len(m.Anchors), MaxListItems},
		{"links", len(m.Links), MaxLinks},
	} {
		if l.size > l.most {
			return Errorf(CodeLimit, "the memory has %d %s; the limit is %d", l.size, l.what, l.most).
				WithHint("split it into several memories, one statement each")
		}
	}
	return nil
}

// CheckImportance reports an importance that is out of range.
func CheckImportance(importance int) error {
	if importance < MinImportance || importance > MaxImportance {
		return Errorf(CodeInvalid, "importance %d is out of range", importance).
			WithHint("use %d (least) to %d (most)", MinImportance, MaxImportance)
	}
	return nil
}

func (m Memory) validateValues() error {
	_, status := Choose("status", string(m.Status), Statuses())
	_, source := Choose("source", string(m.Source), Sources())
	_, origin := Choose("origin", string(m.Origin), Origins())
	_, state := Choose("review_state", string(m.ReviewState), ReviewStates())
	return cmp.Or(CheckImportance(m.Importance), status, source, origin, state)
}

func (m Memory) validateReferences() error {
	ids := []ID{m.ID}
	for _, id := range []ID{m.Supersedes, m.SupersededBy, m.DerivedFrom} {
		if id != "" {
			ids = append(ids, id)
		}
	}
	for _, link := range m.Links {
		if _, err := Choose("link type", string(link.Type), LinkTypes()); err != nil {
			return err
		}
		ids = append(ids, link.To)
	}
	for _, id := range ids {
		if _, err := ParseID(string(id)); err != nil {
			return err
		}
	}
	for _, anchor := range m.Anchors {
		if err := anchor.validate(); err != nil {
			return err
		}
	}
	return nil
}

// The same file must be valid on every system, so both kinds of path are judged.
func insideTree(file string) bool {
	p := path.Clean(strings.ReplaceAll(file, `\`, "/"))
	onDrive := len(p) > 1 && p[1] == ':'
	return p != "." && p != ".." && !strings.HasPrefix(p, "../") && !path.IsAbs(p) && !onDrive
}

func (a Anchor) validate() error {
	if !insideTree(a.Path) {
		return Errorf(CodeInvalid, "the anchor %q is not a file inside the work tree", clip(a.Path)).
			WithHint("give the path from the top of the repository, such as pay/retry.go")
	}
	return nil
}
