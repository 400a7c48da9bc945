package anchor

import (
	"fmt"
	"iter"
	"math"
)

// fingerprint is what an anchor's hash holds. It is enough to find the code
// again with no history at hand, which a squash merge or shallow clone lacks.
type fingerprint struct {
	sum  uint64 // of the code
	size int    // its lines
	// above and below are of the lines around it. They tell it from its copies,
	// and show where it was once it has changed.
	above, below uint64
	copies       int // how often the file held it
}

const (
	contextLines      = 3
	sumBits           = 48
	contextBits       = 24
	fingerprintFormat = "%012x-%d-%06x-%06x-%d"
)

func (f fingerprint) String() string {
	return fmt.Sprintf(fingerprintFormat, f.sum, f.size, f.above, f.below, f.copies)
}

func parseFingerprint(hash string) (f fingerprint, ok bool) {
	_, err := fmt.Sscanf(hash, "%x-%d-%x-%x-%d", &f.sum, &f.size, &f.above, &f.below, &f.copies)
	return f, err == nil && f.size >= 0 && f.size <= maxFileBytes
}

func (c *code) sum(r run) uint64 { return c.hash(r) >> (64 - sumBits) }

func (c *code) above(start int) uint64 {
	return c.hash(run{start - contextLines, start}) >> (64 - contextBits)
}

func (c *code) below(end int) uint64 {
	return c.hash(run{end, end + contextLines}) >> (64 - contextBits)
}

func (c *code) fingerprint(r run) fingerprint {
	f := fingerprint{sum: c.sum(r), size: r.size(), above: c.above(r.start), below: c.below(r.end)}
	for range c.copiesOf(f) {
		f.copies++
	}
	return f
}

func (c *code) copiesOf(f fingerprint) iter.Seq[run] {
	return func(yield func(run) bool) {
		for r := (run{0, f.size}); r.end <= c.size(); r = (run{r.start + 1, r.end + 1}) {
			if c.sum(r) == f.sum && !yield(r) {
				return
			}
		}
	}
}

// neighbours counts the sides of r on which f's surroundings still stand.
func (c *code) neighbours(r run, f fingerprint) int {
	n := 0
	if c.above(r.start) == f.above {
		n++
	}
	if c.below(r.end) == f.below {
		n++
	}
	return n
}

// find returns where the code that was at the lines was now stands unchanged.
func (c *code) find(f fingerprint, was Span) (run, bool) {
	if was.whole() {
		all := c.runOf(was)
		return all, all.size() == f.size && c.sum(all) == f.sum
	}
	from := c.runOf(was).start
	best, copies := c.likeliestCopy(f, from)
	if copies == 0 || f.size == 0 {
		return run{}, false
	}
	if copies >= f.copies || c.neighbours(best, f) == 2 {
		return best, true
	}
	// One copy of a repeated line such as "return err" changed. It was another
	// one only if this still has a neighbour, and the two do not frame other code.
	frame, framed := c.between(f, from)
	inFrame := frame.start <= best.start && best.end <= frame.end
	return best, c.neighbours(best, f) == 1 && (!framed || inFrame)
}

// likeliestCopy returns the copy with the most of f's neighbours, and of those
// the closest to the position from.
func (c *code) likeliestCopy(f fingerprint, from int) (best run, copies int) {
	least := math.MaxInt
	for r := range c.copiesOf(f) {
		copies++
		if cost := distance(r.start, from) - c.neighbours(r, f)*(c.size()+1); cost < least {
			best, least = r, cost
		}
	}
	return best, copies
}

// guess returns what most likely became of changed code: whatever now stands
// between its old neighbours, or next to one of them, or else at its old lines.
// The run is empty if nothing does.
func (c *code) guess(f fingerprint, was Span) run {
	old := c.runOf(was)
	if was.whole() {
		return old
	}
	if frame, ok := c.between(f, old.start); ok {
		return frame
	}
	if start, ok := c.nearest(old.start, func(i int) bool { return c.above(i) == f.above }); ok {
		return run{start, min(start+f.size, c.size())}
	}
	if end, ok := c.nearest(old.end, func(i int) bool { return c.below(i) == f.below }); ok {
		return run{max(end-f.size, 0), end}
	}
	return old
}

// between returns the run that has both of f's neighbours: of several, the one
// closest to f in size, and then to the position from.
func (c *code) between(f fingerprint, from int) (best run, ok bool) {
	cost := func(r run) int { return distance(r.size(), f.size)*(c.size()+1) + distance(r.start, from) }
	for start, end := c.size(), -1; start >= 0; start-- {
		if c.below(start) == f.below {
			end = start
		}
		if end < 0 || c.above(start) != f.above {
			continue
		}
		if r := (run{start, end}); !ok || cost(r) <= cost(best) {
			best, ok = r, true
		}
	}
	return best, ok
}

// nearest returns the position closest to from that matches.
func (c *code) nearest(from int, match func(int) bool) (best int, ok bool) {
	for i := range c.size() + 1 {
		if match(i) && (!ok || distance(i, from) < distance(best, from)) {
			best, ok = i, true
		}
	}
	return best, ok
}

func distance(a, b int) int { return max(a-b, b-a) }
