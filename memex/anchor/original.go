package anchor

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/open-memex/open-memex/memex"
)

// Original is an anchor's code in a version of its file from before it changed.
type Original struct {
	file *code
	run  run
	// Span is where the code stood.
	Span Span
}

// FindOriginal looks for a's code, unchanged, in a version of its file.
func FindOriginal(a memex.Anchor, version []byte) (Original, bool) {
	was, err := parseSpan(a.Lines)
	if err != nil || version == nil {
		return Original{}, false
	}
	c := parseCode(version)
	found := c.check(a, was, a.Path)
	return Original{c, c.runOf(found.Span), found.Span}, found.Stale == ""
}

// Text returns the original's lines.
func (o Original) Text() string { return o.file.lines(o.Span) }

// Compare is Check for one who knows what the code was. A hash alone cannot
// tell changed code from its neighbours, which take its place when it is deleted.
func (t *Tree) Compare(a memex.Anchor, o Original) Finding {
	found, path := t.Check(a), t.FileOf(a)
	c, err := t.read(path)
	if err != nil || found.Stale == "" || o.Span.whole() || c.binary {
		return found
	}
	heir, ok := c.heirOf(o)
	switch {
	case !ok:
		return Finding{Stale: a.String() + " is gone"}
	case found.Path == "":
		found.Stale = a.String() + " has changed"
	}
	return Finding{Stale: found.Stale, Path: path, Span: c.spanOf(heir)}
}

// FileOf returns the file that holds a's code, or last did. It is empty if that file is gone.
func (t *Tree) FileOf(a memex.Anchor) string {
	if _, err := t.read(a.Path); !missing(err) {
		return CleanPath(a.Path)
	}
	return cmp.Or(t.Check(a).Path, t.trace(a).Renamed)
}

// heirOf returns the run that o's code has become.
func (c *code) heirOf(o Original) (run, bool) {
	const fewLines = 2 // too few words to recognise
	frame, framed := c.between(o.file.fingerprint(o.run), o.run.start)
	if kept, ok := c.aroundLandmarks(o); ok {
		if framed && frame.start < kept.end && kept.start < frame.end {
			return frame, true
		}
		return kept, true
	}
	if framed && frame.size() > 0 && (o.run.size() <= fewLines || c.shareOf(o.words(), frame) >= enoughWords) {
		return frame, true
	}
	if headed, ok := c.underHeading(o); ok {
		return headed, true
	}
	return c.reworded(o)
}

// underHeading finds a function whose body was rewritten, by the start of its
// first line: "func Retry(". It ends with a line like the one that ended it.
func (c *code) underHeading(o Original) (run, bool) {
	for i := o.run.start; i < o.run.end; i++ {
		heading, _, ok := strings.Cut(o.file.lineAt(i), "(")
		if !ok || !strings.Contains(strings.TrimSpace(heading), " ") || len(o.file.starting(heading+"(")) != 1 {
			continue
		}
		starts := c.starting(heading + "(")
		if len(starts) != 1 {
			break
		}
		r := run{starts[0], min(starts[0]+o.run.end-i, c.size())}
		for end := r.start; end < min(r.end+o.run.size(), c.size()); end++ {
			if c.lineAt(end) == o.file.lineAt(o.run.end-1) {
				return run{r.start, end + 1}, true
			}
		}
		return r, true
	}
	return run{}, false
}

// starting returns the positions of the lines with a prefix.
func (c *code) starting(prefix string) (positions []int) {
	for i := range c.size() {
		if strings.HasPrefix(c.lineAt(i), prefix) {
			positions = append(positions, i)
		}
	}
	return positions
}

// aroundLandmarks finds o by those of its lines that stand once in each version.
func (c *code) aroundLandmarks(o Original) (run, bool) {
	const oneIn, slack = 5, 10
	type landmark struct{ then, now int }
	var landmarks []landmark
	then, now, distinctive := o.file.positions(), c.positions(), 0
	for i := o.run.start; i < o.run.end; i++ {
		line := o.file.hash(run{i, i + 1})
		if len(then[line]) != 1 {
			continue
		}
		distinctive++
		if len(now[line]) == 1 {
			landmarks = append(landmarks, landmark{i, now[line][0]})
		}
	}
	if len(landmarks) == 0 || len(landmarks)*oneIn < distinctive {
		return run{}, false
	}
	slices.SortFunc(landmarks, func(a, b landmark) int { return a.now - b.now })
	middle := landmarks[len(landmarks)/2].now
	landmarks = slices.DeleteFunc(landmarks, func(l landmark) bool { return distance(l.now, middle) > 2*o.run.size()+slack })
	first, last := landmarks[0], landmarks[len(landmarks)-1]

	// Beyond the outer landmarks, take as many lines as o had, up to one that was never its own.
	foreign := func(i int) bool {
		at := then[c.hash(run{i, i + 1})]
		return len(at) > 0 && !slices.ContainsFunc(at, o.run.holds)
	}
	r := run{first.now, last.now + 1}
	for n := first.then - o.run.start; n > 0 && r.start > 0 && !foreign(r.start-1); n-- {
		r.start--
	}
	for n := o.run.end - 1 - last.then; n > 0 && r.end < c.size() && !foreign(r.end); n-- {
		r.end++
	}
	return r, true
}

// enoughWords is the share of its words by which rewritten code is recognised.
const enoughWords = 0.6

// reworded finds o by its words, among the runs that start with a new line.
func (c *code) reworded(o Original) (best run, ok bool) {
	const mostLines = 200 // longer code that kept hardly a line is other code
	if o.run.size() > mostLines {
		return run{}, false
	}
	then, words, most := o.file.positions(), o.words(), enoughWords
	for start := range c.size() {
		if len(then[c.hash(run{start, start + 1})]) > 0 {
			continue
		}
		r := run{start, min(start+o.run.size(), c.size())}
		if share := c.shareOf(words, r); share > most {
			best, most, ok = r, share, true
		}
	}
	return best, ok
}

func (r run) holds(position int) bool { return r.start <= position && position < r.end }

// positions returns where each line stands, by its hash.
func (c *code) positions() map[uint64][]int {
	at := make(map[uint64][]int, c.size())
	for i := range c.size() {
		line := c.hash(run{i, i + 1})
		at[line] = append(at[line], i)
	}
	return at
}

// words weighs each word of o. One that the rest of its file also has says little.
func (o Original) words() map[string]float64 {
	const common = 0.25
	weights := map[string]float64{}
	for i := o.run.start; i < o.run.end; i++ {
		for _, word := range o.file.wordsAt(i) {
			weights[word] = 1
		}
	}
	for i := range o.file.size() {
		for _, word := range o.file.wordsAt(i) {
			if weights[word] > 0 && !o.run.holds(i) {
				weights[word] = common
			}
		}
	}
	return weights
}

// shareOf returns how much of the words' weight r holds.
func (c *code) shareOf(words map[string]float64, r run) float64 {
	var held, total float64
	seen := map[string]bool{}
	for i := r.start; i < r.end; i++ {
		for _, word := range c.wordsAt(i) {
			if !seen[word] {
				seen[word] = true
				held += words[word]
			}
		}
	}
	for _, weight := range words {
		total += weight
	}
	if total == 0 {
		return 0
	}
	return held / total
}

// wordsAt leaves out numbers, which are what an edit most often changes.
func (c *code) wordsAt(position int) []string {
	return strings.FieldsFunc(c.lineAt(position), func(r rune) bool { return r != '_' && !unicode.IsLetter(r) })
}

func (c *code) lineAt(position int) string {
	if c.split == nil {
		c.split = strings.Split(string(c.text), "\n")
	}
	return strings.TrimRight(c.split[c.numbers[position]-1], " \t\r")
}
