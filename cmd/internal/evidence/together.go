package evidence

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/gitsync"
)

const (
	// window is how many of a file's latest commits count, since habits change.
	window       = 30
	leastCommits = 5
	leastShare   = 0.75
)

// trigger is a change to a file, or a new file in a folder.
type trigger struct {
	path  string
	isNew bool
}

type change struct {
	hash  string
	files []string
	// weight is less for an older commit.
	weight float64
}

// pairs has the latest commits of each trigger.
type pairs struct {
	tree    Tree
	commits map[trigger][]*change
}

func newPairs(tree Tree) pairs { return pairs{tree, map[trigger][]*change{}} }

func (p pairs) add(c gitsync.LogEntry, weight float64) {
	// A new option or command touches many files, which is what a newcomer needs to hear.
	if len(c.Changed) > 2*mostFiles {
		return
	}
	commit := &change{hash: strings.Clone(string(c.Hash[:shortHash])), weight: weight}
	note := func(t trigger) {
		if list := p.commits[t]; len(list) < window && !slices.Contains(list, commit) {
			p.commits[t] = append(list, commit)
		}
	}
	for _, file := range c.Changed {
		i, exists := slices.BinarySearch(p.tree.Files, file)
		if !exists {
			continue
		}
		file = p.tree.Files[i] // one copy serves every commit
		commit.files = append(commit.files, file)
		if slices.Contains(c.Added, file) {
			note(trigger{path.Dir(file), true})
		} else if len(c.Changed) <= mostFiles {
			note(trigger{path: file})
		}
	}
}

// items returns each group of files once, by its strongest trigger.
func (p pairs) items() (items []Item) {
	for t, commits := range p.commits {
		if item, ok := together(t, commits); ok {
			items = append(items, item)
		}
	}
	slices.SortFunc(items, func(a, b Item) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.quotes[0].text, b.quotes[0].text))
	})
	told := map[string]int{}
	for i, item := range items {
		repeats := 0
		for _, file := range item.Files {
			repeats = max(repeats, told[file])
			told[file]++
		}
		items[i].score /= float64(1 + 2*repeats)
		if !slices.ContainsFunc(item.Files, func(file string) bool { return told[file] == 1 }) && repeats > 0 {
			items[i].score = 0
		}
	}
	return slices.DeleteFunc(items, func(item Item) bool { return item.score == 0 })
}

func together(t trigger, commits []*change) (Item, bool) {
	if len(commits) < leastCommits || notOurs().MatchString(t.path) || t.isNew && t.path == "." {
		return Item{}, false
	}
	counts := map[string]int{}
	for _, c := range commits {
		for _, file := range c.files {
			counts[file]++
		}
	}
	maps.DeleteFunc(counts, func(file string, n int) bool {
		return file == t.path || n < leastCommits || float64(n) < leastShare*float64(len(commits))
	})
	if len(counts) == 0 {
		return Item{}, false
	}
	partners := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	partners = partners[:min(len(partners), 6)]
	item := Item{Kind: Together, Files: append([]string{t.path}, partners...)}
	text, weight := fmt.Sprintf("Of the last %d commits to %s,", len(commits), t.path), 1.0
	if t.isNew {
		text, weight, item.Files = fmt.Sprintf("Of the last %d commits that added a file to %s/,", len(commits), t.path), 1.5, partners
	}
	var also []string
	for _, file := range partners {
		also = append(also, fmt.Sprintf("%s (%d)", file, counts[file]))
	}
	item.quotes = []quote{{text + " these changed too: " + strings.Join(also, ", "), 600}}
	for _, c := range commits {
		if len(item.Cites) < 2 && slices.Contains(c.files, partners[0]) {
			item.Cites = append(item.Cites, c.hash)
		}
	}
	all := func(is func(a, b string) bool) bool {
		return !slices.ContainsFunc(partners, func(file string) bool { return !is(t.path, file) })
	}
	switch {
	case !t.isNew && all(goesWithoutSaying):
		weight = 0.1
	case all(areNeighbours):
		weight /= 2
	}
	weight *= commits[len(commits)/4].weight
	both := float64(counts[partners[0]])
	item.score = weight * math.Log(both) * both / float64(len(commits)+1)
	return item, true
}

func areNeighbours(a, b string) bool { return path.Dir(a) == path.Dir(b) }

// goesWithoutSaying reports a file and its test, header or lock file.
func goesWithoutSaying(a, b string) bool {
	stem := func(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
	isTestOf := testFile().MatchString(a) != testFile().MatchString(b)
	return notOurs().MatchString(b) || isTestOf || stem(a) == stem(b)
}
