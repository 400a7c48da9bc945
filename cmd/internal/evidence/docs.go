package evidence

import (
	"fmt"
	"path"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/formats/outline"
	"github.com/open-memex/open-memex/internal/lazy"
)

// Docs returns the passages of the pages that are written for contributors.
func Docs(tree Tree) (items []Item) {
	for _, file := range tree.Files {
		if !isPage(file) || !forContributors().MatchString(file) || notOurs().MatchString(file) {
			continue
		}
		text := tree.Read(file)
		if outline.TooLong(text) {
			continue
		}
		for _, passage := range outline.Parse(text, path.Base(file), 1).Passages(nil) {
			items = append(items, Item{
				Kind: Doc, Files: []string{file}, Cites: []string{fmt.Sprintf("%s:%d", file, passage.Line)},
				quotes: []quote{{withoutAddresses(passage.Text()), 750}}, score: docScore(tree, file, passage),
			})
		}
	}
	return items
}

func isPage(file string) bool {
	switch strings.ToLower(path.Ext(file)) {
	case ".md", ".mdx", ".rst", ".txt", "":
		return true
	}
	return false
}

// docScore favours a rule about this code over manners, and over a passage that names files which are gone.
func docScore(tree Tree, file string, p outline.Passage) float64 {
	text := withoutAddresses(p.Body)
	score := (0.7 + 0.6*signs(ruleWords, text, 3) + 0.2*signs(reasonWords, text, 2)) * (0.7 + 0.3*signs(codeName, text, 3))
	score *= min(1, 750/float64(len(text)+1))
	if manners().MatchString(p.Text()) {
		score *= 0.3
	}
	if strings.Contains(file, "internals/") && !strings.Contains(strings.ToLower(file), "style") {
		score *= 0.5
	}
	for _, match := range namedPath().FindAllStringSubmatch(text, -1) {
		top, _, _ := strings.Cut(match[1], "/")
		if named := strings.TrimSuffix(match[1], "/"); tree.hasFolder(top) && !tree.has(named) && !tree.hasFolder(named) {
			score *= 0.5
		}
	}
	return score
}

func withoutAddresses(text string) string { return link().ReplaceAllString(text, "$1") }

var (
	forContributors = lazy.Regexp(`(?i)(?:^|/)(?:contribut(?:ing|e)|hacking|develop(?:ment|ing|ers?)|architecture|internals|testing|` +
		`conventions|(?:cod(?:e|ing)[-_]?)?style(?:[-_]?guide)?|cod(?:e|ing)[-_](?:review|guidelines|standards)|project[-_]layout|` +
		`releas(?:ing|e|e[-_]procedure)|pull_request_template)(?:\.\w+$|/.*\.\w+$)|^(?:contributing|hacking)$|^tests?/readme\.md$`)
	manners = lazy.Regexp(`(?i)code of conduct|\bCLA\b|licen[cs]e|copyright|\bfork\b|thank|welcome|mailing list|discord|slack|` +
		`git clone|open an issue|bug reports?|install(?:ing|ation)\b|prerequisite`)
	namedPath = lazy.Regexp("`([\\w.-]+/[\\w./-]*)`")
	link      = lazy.Regexp(`\[([^\]]+)\]\(https?://[^)]*\)`)
)
