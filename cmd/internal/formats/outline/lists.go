package outline

import (
	"slices"
	"strings"

	"github.com/open-memex/open-memex/internal/lazy"
)

// shapeOf says what a run is, and whether it stays one passage. Its first list, or long table, is at index first.
func shapeOf(trail Trail, run []block, first int) (shape Shape, whole bool) {
	if first < 0 {
		if slices.ContainsFunc(run, func(b block) bool { return b.kind != paragraph }) {
			return Figure, true
		}
		return Prose, true
	}
	size := sizeOf(run)
	if run[first].kind == table {
		return Figure, false
	}
	shape = listShape(trail.after(joined(run[:first])), run[first])
	if shape != Item {
		return shape, size <= wholeSize
	}
	// A list is not parted from a remark on it, or from a lead-in that is too long to repeat.
	framed := run[len(run)-1].kind != list || sizeOf(run[:first]) > leadSize
	// Under a third heading the topic is so narrow that the bullets are parts of one rule.
	narrow := len(trail.Headings()) >= 3
	// Phrases after a colon complete one sentence: each alone would make "only for:" say too much.
	phrases := first > 0 && isLabel(run[first-1].text) && !slices.ContainsFunc(run[first].children, isSentence)
	return Prose, framed && size <= 3*usualSize/2 || narrow && size <= usualSize/2 || phrases && size <= usualSize
}

// listShape returns Item for a list whose items each say something by themselves.
func listShape(trail Trail, b block) Shape {
	words, sentences, fields := 0, 0, 0
	for _, item := range b.children {
		text := itemText(item)
		words += wordCount(text)
		if isSentence(item) {
			sentences++
		}
		if fieldName().MatchString(text) {
			fields++
		}
	}
	items := len(b.children)
	// The longer a list of short phrases, the likelier it only names things.
	const longestName = 7
	ofRules := len(trail) > 0 && ruleTitle().MatchString(trail[len(trail)-1].Text)
	switch {
	case slices.ContainsFunc(b.children, func(item block) bool { return onlyIncludes(item.text) }):
		return Item
	case b.ordered && items > 1 && !ofRules:
		return Steps
	case sentences == 0 && words < items*min(items, longestName), items > 2 && fields == items && len(b.text) <= usualSize/2:
		return Inventory
	}
	return Item
}

func isSentence(item block) bool {
	return endsSentence(item.text) || checkbox().MatchString(itemText(item))
}

// list cuts one between its items. The code below it goes with the last.
func (c *cutter) list(trail Trail, b block, below []block) {
	items := slices.Clone(b.children)
	if len(below) > 0 {
		items[len(items)-1].text += "\n\n" + joined(below)
	}
	if shape := listShape(trail, b); shape != Item {
		for _, part := range inParts(items, wholeSize) {
			c.emit(trail, shape, part)
		}
		return
	}
	led, leading := trail, false
	for i, item := range items {
		item.text = itemText(item)
		// Some writers do not indent the items below a label.
		leads := i+1 < len(items) && isLabel(item.text) && len(item.text) <= leadSize &&
			!strings.Contains(item.text, "\n") && len(led) < maxTags
		switch {
		case leads && leading:
			led = led.after(item.text)
		case leads:
			led = trail.after(item.text)
		case len(item.text) > wholeSize && len(trail) < maxTags && c.depth < maxDepth:
			c.depth++
			c.blocks(led, blocksOf(itemLines(items[i])))
			c.depth--
		default:
			c.emit(led, Item, item)
		}
		leading = leads
	}
}

var (
	checkbox  = lazy.Regexp(`^\[[ xX]\] `)
	fieldName = lazy.Regexp("^(?:\\*\\*[^*\n]{1,40}(?:\\*\\*[:：]|[:：]\\*\\*)|`[^`\n]+` *[-:–—])")
	// Numbered rules are parted like bullets. In another language they stay together, as steps do.
	ruleTitle = lazy.Regexp(`(?i)^[^.\n]{0,40}\b(?:rules|conventions|guidelines|principles|constraints|gotchas)\W*$`)
)
