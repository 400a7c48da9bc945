package evidence

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/gitsync"
)

// History gathers evidence from commits, which it must be given newest first.
type History struct {
	tree    Tree
	pairs   pairs
	lessons []*lesson
	newest  time.Time
	// cited has the newer commits that name a commit, by the start of its hash.
	cited map[string][]*lesson
	// subjects has the newer commits' subjects, to see that a reverted change came back.
	subjects map[string]bool
	// undone has the commits that were reverted, by the start of their hash.
	undone map[string]bool
}

// NewHistory returns a History of no commits.
func NewHistory(tree Tree) *History {
	return &History{
		tree: tree, pairs: newPairs(tree),
		cited: map[string][]*lesson{}, subjects: map[string]bool{}, undone: map[string]bool{},
	}
}

// lesson is a commit that undid or mended something.
type lesson struct {
	kind            Kind
	hash            gitsync.Hash
	at              time.Time
	subject, reason string
	files           []string
	// earlier is the commit that it names, once the log has come to it.
	earlier, earlierSubject string
	added                   map[string][]string
	score                   float64
}

const (
	hashStart = 7
	shortHash = 10
	// mostFiles is the size past which a commit is a sweep over the code, and teaches nothing about one part.
	mostFiles = 20
	// mostLessons is how many of the best are kept and compared with today's code.
	mostLessons = 240
)

// Add takes the next older commit.
func (h *History) Add(c gitsync.LogEntry) {
	if h.newest.IsZero() {
		h.newest = c.At
	}
	subject, body, _ := strings.Cut(strings.TrimSpace(c.Message), "\n")
	start := string(c.Hash[:hashStart])
	for _, l := range h.cited[start] {
		l.earlier, l.earlierSubject = string(c.Hash[:shortHash]), subject
	}
	delete(h.cited, start)
	if strings.Contains(c.Author, "[bot]") || h.undone[start] {
		return
	}
	if !isRelease().MatchString(subject) {
		h.pairs.add(c, h.fades(c.At))
	}
	if l := h.lessonOf(c, subject, body); l != nil {
		h.keep(l, body)
	}
	h.subjects[strings.Clone(withoutNumber(subject))] = true
}

const year = 365 * 24 * time.Hour

func (h *History) lessonOf(c gitsync.LogEntry, subject, body string) *lesson {
	l := &lesson{hash: c.Hash, at: c.At, subject: subject}
	l.kind, l.score = kindOf(subject, body)
	if l.kind == "" {
		return nil
	}
	if l.kind == Revert {
		for _, match := range revertedHash().FindAllStringSubmatch(body, -1) {
			h.undone[match[1][:hashStart]] = true
		}
		_, undid, _ := strings.Cut(subject, `"`)
		undid = withoutNumber(undid)
		if undid != "" && h.subjects[undid] || strings.HasPrefix(undid, `revert "`) {
			return nil // the change came back
		}
	}
	// No reason can make up for so little, and reading one is most of the work.
	const hopeless = 0.1
	l.score *= h.fades(c.At)
	if l.score < hopeless && len(h.lessons) > mostLessons {
		return nil
	}
	for _, file := range c.Changed {
		if h.tree.has(file) && !notOurs().MatchString(file) {
			l.files = append(l.files, file)
		}
	}
	l.reason = reasonIn(body)
	l.score *= explains(l.reason) * reach(l, c)
	if isSquash(body) {
		l.score /= 2
	}
	return l
}

// explains weighs a commit's reason: the more it says why, and the more it names, the better.
func explains(reason string) float64 {
	if reason == "" {
		return 0.4
	}
	length := min(1, float64(len(reason))/200)
	return 0.7 + length + 0.5*signs(reasonWords, reason, 4) + 0.15*signs(codeName, reason, 3)
}

// fades halves a commit's weight for each three years that it is older than the newest.
func (h *History) fades(at time.Time) float64 {
	return math.Exp2(-max(0, h.newest.Sub(at).Hours()) / (3 * year).Hours())
}

// reach favours a commit to a few files of the product that are still there.
func reach(l *lesson, c gitsync.LogEntry) float64 {
	switch {
	case len(l.files) == 0, len(c.Changed) > mostFiles:
		return 0.1
	case chore().MatchString(l.subject), !slices.ContainsFunc(l.files, isProduct):
		return 0.4
	}
	return 1
}

func isProduct(file string) bool {
	return !testFile().MatchString(file) && !strings.HasPrefix(file, ".") && !strings.HasSuffix(file, ".md")
}

func (h *History) keep(l *lesson, body string) {
	for _, hash := range hashesIn(l.subject + "\n" + body) {
		h.cited[hash[:hashStart]] = append(h.cited[hash[:hashStart]], l)
	}
	h.lessons = append(h.lessons, l)
	if len(h.lessons) > 4*mostLessons {
		h.trim()
	}
}

// trim drops all but the best lessons of each kind.
func (h *History) trim() {
	slices.SortStableFunc(h.lessons, func(a, b *lesson) int { return cmp.Compare(b.score, a.score) })
	taken := map[Kind]int{}
	h.lessons = slices.DeleteFunc(h.lessons, func(l *lesson) bool {
		taken[l.kind]++
		return taken[l.kind] > mostLessons
	})
}

// Best returns the commits that may become evidence, and their files. Give
// the lines that they added to AddLine before asking for Items.
func (h *History) Best() (commits []gitsync.Hash, files []string) {
	h.trim()
	for _, l := range h.lessons {
		if len(l.files) > 0 && len(l.files) <= mostFiles {
			commits, files = append(commits, l.hash), append(files, l.files...)
		}
	}
	slices.Sort(files)
	return commits, slices.Compact(files)
}

// AddLine takes a line that one of the best commits added.
func (h *History) AddLine(commit gitsync.Hash, path, line string) {
	const mostLines = 200
	i := slices.IndexFunc(h.lessons, func(l *lesson) bool { return l.hash == commit })
	if i < 0 {
		return
	}
	l := h.lessons[i]
	if l.added == nil {
		l.added = map[string][]string{}
	}
	if len(l.added[path]) < mostLines && slices.Contains(l.files, path) {
		l.added[path] = append(l.added[path], line)
	}
}

// Items returns the reverts, the fixes and the files that change together.
func (h *History) Items() []Item {
	items := h.pairs.items()
	for _, l := range h.lessons {
		items = append(items, l.item(h.tree))
	}
	return items
}

func (l *lesson) item(tree Tree) Item {
	const mostShown = 3
	if slices.ContainsFunc(l.files, isProduct) {
		l.files = slices.DeleteFunc(l.files, func(file string) bool { return testFile().MatchString(file) })
	}
	item := Item{Kind: l.kind, Files: l.files[:min(mostShown, len(l.files))], Cites: []string{string(l.hash[:shortHash])}, score: l.score}
	item.quotes = []quote{{l.at.Format(time.DateOnly) + " " + l.subject, 160}, {l.reason, 600}}
	if l.earlier != "" {
		item.Cites = append(item.Cites, l.earlier)
	}
	if l.earlier != "" && !strings.Contains(l.subject, l.earlierSubject) {
		item.quotes = append(item.quotes, quote{fmt.Sprintf("After %s: %s", l.earlier, l.earlierSubject), 120})
	}
	today, weight := standing(tree, l.added)
	item.quotes, item.score = append(item.quotes, today), item.score*weight
	return item
}
