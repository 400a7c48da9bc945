package outline

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/open-memex/open-memex/internal/lazy"
)

// Decision is one decision record, such as an ADR.
type Decision struct {
	// Text has the title, the status, what was decided and why.
	Text string
	// Whole is the record with the parts that Text leaves out.
	Whole string
	// These are in the record's own words, and may be empty.
	Title, Status, Date string
	Line                int
}

// role is what a part of a record is for.
type role int

// The roles, in the order in which a decision's text has them.
const (
	outcome role = iota
	amendment
	reason
	consequence
	otherPart
	options
	status
	date
)

// TakeDecisions removes the decision records from the page and returns them: each
// section with a status and an outcome, or else the whole page if it is known to be one.
// stated is the status that the page's front matter gives.
func (p *Page) TakeDecisions(above Trail, isRecord bool, stated string) []Decision {
	top := p.top()
	whole := recordOf(top)
	whole.status = cmp.Or(stated, whole.status)
	if len(top.children) > 0 && (isRecord || whole.complete()) {
		p.root = block{kind: section}
		return []Decision{p.decision(above, whole)}
	}
	return p.takeDecisions(above, &p.root)
}

func (p *Page) takeDecisions(trail Trail, s *block) (found []Decision) {
	var rest []block
	for _, child := range s.children {
		if r := recordOf(child); child.kind == section && r.complete() {
			found = append(found, p.decision(trail, r))
			continue
		}
		var below []Decision
		if child.kind == section {
			below = p.takeDecisions(trail.under(child.text), &child)
		}
		found = append(found, below...)
		if below == nil || len(child.children) > 0 {
			rest = append(rest, child)
		}
	}
	s.children = rest
	return found
}

// record is a section, sorted into the parts of a decision record.
type record struct {
	section      block
	status, date string
	parts        [status][]block
}

func (r record) complete() bool { return r.status != "" && len(r.parts[outcome]) > 0 }

func recordOf(s block) record {
	r := record{section: s}
	for _, b := range s.children {
		switch b.kind {
		case divider:
		case section:
			r.takeSection(b)
		default:
			r.takeFields(b)
		}
	}
	return r
}

func (r *record) takeSection(b block) {
	switch part := roleOf(b.text); part {
	case status:
		r.status = cmp.Or(r.status, joined(b.children))
	case date:
		r.date = joined(b.children)
	default:
		r.parts[part] = append(r.parts[part], b)
	}
}

// takeFields reads lines such as "Status: accepted", which may also be bullets or a table's rows.
func (r *record) takeFields(b block) {
	part, rest, header := otherPart, []string{}, false
	for line := range strings.SplitSeq(b.text, "\n") {
		name, value := "", ""
		if match := field().FindStringSubmatch(line); match != nil && b.kind != code {
			name, value = match[1], strings.Trim(match[2], "*| ")
		}
		switch named := roleOf(name); {
		case named == status && value != "":
			r.status, header = cmp.Or(r.status, value), true
		case named == date && value != "":
			r.date, header = value, true
		default:
			part, rest = min(part, named), append(rest, line)
		}
	}
	b.text = strings.Join(rest, "\n")
	if b.text != "" && (!header || b.kind != table) {
		r.parts[part] = append(r.parts[part], b)
	}
}

// decision words a record. One whose outcome cannot be told from its other parts stays whole.
func (p *Page) decision(trail Trail, r record) Decision {
	trail = trail.under(r.section.text)
	d := Decision{Title: r.section.text, Status: r.status, Date: r.date, Line: max(1, r.section.line)}
	d.Whole = r.section.whole()
	kept := slices.Concat(r.parts[:]...)
	slices.SortStableFunc(kept, func(a, b block) int { return a.line - b.line })
	if len(r.parts[outcome]) > 0 {
		kept = p.essentials(r)
	}
	if r.status != "" {
		kept = slices.Insert(kept, 0, block{text: Trail{}.under("Status").Before(r.status)})
	}
	d.Text = strings.TrimSpace(trail.Before("") + "\n" + joined(kept))
	return d
}

// essentials returns the outcome with its amendments, its reason, and as much else as fits. The options that lost are never among them.
func (p *Page) essentials(r record) []block {
	kept := slices.Concat(r.parts[outcome], r.parts[amendment], r.parts[reason][:min(1, len(r.parts[reason]))])
	rest := slices.Concat(r.parts[reason][min(1, len(r.parts[reason])):], r.chosenOption())
	for _, b := range r.parts[options] {
		p.leaveOut(b.line, "the options that lost")
	}
	size := sizeOf(kept)
	for _, b := range slices.Concat(rest, r.parts[consequence], r.parts[otherPart]) {
		switch {
		case size+b.size() <= wholeSize:
			kept, size = append(kept, b), size+b.size()
		case b.kind == section:
			p.leaveOut(b.line, "the section "+strconv.Quote(b.text))
		default:
			p.leaveOut(b.line, "a note on the record")
		}
	}
	return kept
}

// chosenOption returns the section on the option that the outcome names in quotes, which has the reasons for it.
func (r record) chosenOption() []block {
	letters := func(text string) string { return strings.ToLower(notLetters().ReplaceAllString(text, "")) }
	chosen := letters(quotation().FindString(joined(r.parts[outcome])))
	for _, b := range r.parts[options] {
		for _, option := range b.children {
			if option.kind == section && chosen != "" && letters(option.text) == chosen {
				return []block{option}
			}
		}
	}
	return nil
}

// roleOf knows the titles of the usual templates. Whatever it returns, a part keeps its title.
func roleOf(title string) role {
	title = strings.ToLower(strings.Trim(title, "0123456789.:：*_ "))
	for _, known := range partTitles {
		if known.pattern().MatchString(title) {
			return known.role
		}
	}
	return otherPart
}

var partTitles = []struct {
	role    role
	pattern func() *regexp.Regexp
}{
	{status, lazy.Regexp(`^\PL*(?:status|statut|estado|stato|статус|ステータス|状態|状态|狀態|상태)(?:$|\s*[(（])`)},
	{date, lazy.Regexp(`^(?:date|datum|data|fecha|дата|日付|日期|날짜)$`)},
	{outcome, lazy.Regexp(`^\PL*(?:decisions?|decision outcome|chosen option|decisi[oó]n|decis[aã]o|décision|decisione|entscheidung|` +
		`решение|決定|決定事項|決定内容|决定|决策|決策|결정)(?:$|\s*[(（:：])`)},
	{amendment, lazy.Regexp(`^\PL*(?:updat|amend|addend|revis|nachtrag|actualiza|atualiza|mise à jour|обновлен|更新|追記|修订)`)},
	{options, lazy.Regexp(`option|alternativ|pros and cons|opci[oó]n|opç|вариант|альтернатив|選択肢|代替|备选|대안`)},
	{reason, lazy.Regexp(`conte[sx]t|kontext|problem|rationale|reason|why|driver|motiv|justif|begründung|контекст|` +
		`背景|理由|コンテキスト|上下文|배경|맥락|이유`)},
	{consequence, lazy.Regexp(`conse[cq]u|conséqu|konsequenz|последств|結果|影響|后果|影响|결과`)},
}

var (
	field      = lazy.Regexp(`^[-*+|>\s]*\*{0,2}([^:：|*]{1,30})\*{0,2}\s*[:：|](.*)$`)
	quotation  = lazy.Regexp(`["“][^"”\n]+["”]`)
	notLetters = lazy.Regexp(`[^\pL\d]+`)
)
