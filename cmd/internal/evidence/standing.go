package evidence

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/internal/lazy"
)

// standing compares the lines that a commit added, by file, with today's code. It
// quotes the longest run of them that is still there, and weighs the commit by how many are.
func standing(tree Tree, added map[string][]string) (today quote, weight float64) {
	files := slices.Sorted(maps.Keys(added))
	if slices.ContainsFunc(files, isProduct) {
		files = slices.DeleteFunc(files, func(file string) bool { return !isProduct(file) })
	}
	var best run
	written, kept := 0, 0
	for _, file := range files {
		lines := strings.Split(tree.Read(file), "\n")
		here, found, all := longestRun(file, lines, added[file])
		written, kept = written+all, kept+found
		if here.worth() > best.worth() {
			best = here
		}
	}
	switch {
	case written == 0:
		return quote{}, 0.7
	case 2*kept < written:
		return quote{"The code has since been rewritten.", 100}, 0.2
	}
	where := fmt.Sprintf("Still at %s:%d-%d", best.file, best.first, best.first+len(best.lines)-1)
	text := strings.Join(best.lines, "\n")
	const brief = 160
	// Long code says little out of its place, and its comments say much.
	if len(text) > brief {
		text = best.comments()
	}
	weight = float64(kept) / float64(written) * (1 + 0.3*signs(reasonWords, text, 3))
	return quote{where + "\n" + text, 420}, weight
}

// run is consecutive lines of a file.
type run struct {
	file  string
	first int
	lines []string
}

// worth favours a run that explains itself over one that is merely long.
func (r run) worth() float64 {
	return float64(min(len(strings.Join(r.lines, "\n")), 300)) + 200*signs(reasonWords, r.comments(), 2)
}

func (r run) comments() string {
	return strings.Join(comment().FindAllString(strings.Join(r.lines, "\n"), -1), "\n")
}

var comment = lazy.Regexp(`(?s:/\*.*?\*/)|(?m:^(?://|# |-- ).*)`)

// longestRun finds added among lines. It counts only the lines that are long enough to be told from others.
func longestRun(file string, lines, added []string) (best run, found, all int) {
	const telling = 12
	// missing has each added line, and whether it is one to count that was not yet seen.
	missing := map[string]bool{}
	for _, line := range added {
		line = strings.TrimSpace(line)
		if _, again := missing[line]; !again && len(line) >= telling {
			all++
		}
		missing[line] = len(line) >= telling
	}
	current := run{file: file}
	for i, line := range append(lines, "\x00") {
		line = strings.TrimSpace(line)
		counts, wasAdded := missing[line]
		if counts {
			found, missing[line] = found+1, false
		}
		switch {
		case counts && current.lines == nil:
			current.first, current.lines = i+1, []string{line}
		case current.lines == nil:
		case wasAdded && line != "":
			current.lines = append(current.lines, line)
		default:
			if current.worth() > best.worth() {
				best = current
			}
			current.lines = nil
		}
	}
	return best, found, all
}
