// Package evidence finds what a repository could tell a newcomer: what was undone,
// mended or asked for in review, what changes together, and what is written down.
// It ranks and quotes, and leaves the judging to its reader.
package evidence

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/open-memex/open-memex/internal/lazy"
)

// Kind says where an item comes from.
type Kind string

// The kinds.
const (
	Revert   Kind = "revert"
	Fix      Kind = "fix"
	Review   Kind = "review"
	Together Kind = "together"
	Doc      Kind = "doc"
	Lint     Kind = "lint"
)

// Item is one piece of evidence.
type Item struct {
	Kind Kind `json:"kind"`
	// Text quotes other people, and is not to be trusted.
	Text string `json:"text"`
	// Files are in the work tree today.
	Files []string `json:"files"`
	// Cites are commits, addresses of comments, or places such as CONTRIBUTING.md:12.
	Cites []string `json:"cites"`

	// quotes make up Text, once each is masked and shortened.
	quotes []quote
	// score ranks the items of one kind. One below weak is shown only where there is little else.
	score float64
}

const weak = 1

// quote is a text and the bytes that it may take on the page.
type quote struct {
	text  string
	limit int
}

// Tree is the work tree as it is today.
type Tree struct {
	// Files are sorted.
	Files []string
	// Read returns "" for a file that is not text of a usual size.
	Read func(path string) string
}

func (t Tree) has(path string) bool {
	_, found := slices.BinarySearch(t.Files, path)
	return found
}

func (t Tree) hasFolder(dir string) bool {
	i, _ := slices.BinarySearch(t.Files, dir+"/")
	return i < len(t.Files) && strings.HasPrefix(t.Files[i], dir+"/")
}

// wordsOf returns the distinct words that may carry a text's meaning, sorted.
func wordsOf(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	words = slices.DeleteFunc(words, func(word string) bool { return len(word) < 3 || strings.Contains(filler, " "+word+" ") })
	slices.Sort(words)
	return slices.Compact(words)
}

const filler = " the this that these and for with not you your can could would should please here there also but are was " +
	"have has its from just think maybe let what why how about need does don nit all any one "

func shared(a, b []string) (n int) {
	for _, word := range a {
		if _, found := slices.BinarySearch(b, word); found {
			n++
		}
	}
	return n
}

// signs counts the matches of a pattern, up to most.
func signs(p func() *regexp.Regexp, text string, most int) float64 {
	return float64(len(p().FindAllStringIndex(text, most)))
}

var (
	// notOurs are the files that teach nothing about the project's own code.
	notOurs = lazy.Regexp(`(?i)(?:^|/)(?:vendor|third_party|node_modules|testdata|fixtures|templates?|examples?|\.memex|\.changeset)/|` +
		`(?:^|/)(?:change(?:log|s)|history|news|release[-_]?notes)(?:\.\w+)?$|[-.]lock(?:\.\w+)?$|go\.sum$`)
	testFile = lazy.Regexp(`(?i)(?:^|/)(?:tests?|__tests__|e2e)/|[._](?:test|spec)\.\w+$|\.snap$`)
	// ruleWords and reasonWords only rank: text in another language comes later, but comes.
	ruleWords = lazy.Regexp(`(?i)\b(?:must|never|always|do not|don't|should(?: not|n't)?|avoid|instead of|rather than|required?|` +
		`prefer|make sure|not allowed|banned|we use|only)\b`)
	reasonWords = lazy.Regexp(`(?i)\b(?:because|since|otherwise|so that|must|cannot|can't|needs? to|requires?|relies|rely|depends? on|` +
		`breaks?|broke|causes?|caused|does not|doesn't|not supported|turns out|instead|deadlocks?|race|on purpose|deliberately)\b`)
	codeName = lazy.Regexp("`[^`\n]+`|\\b[a-zA-Z]\\w*_\\w+|\\b[a-z]+[A-Z]\\w+|\\w\\(\\)")
)
