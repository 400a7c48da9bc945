package formats

import (
	"path"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/formats/outline"
	"github.com/open-memex/open-memex/internal/lazy"
	"github.com/open-memex/open-memex/memex"
)

// place gives a page's records what follows from where it lies: their origin,
// the files that they apply to, and whom they belong to.
func (s *Source) place(p *page, front frontMatter) {
	m := &p.base.Memory
	if isLocal(p.path) {
		p.base.Scope = memex.Personal
	}
	m.ImportedFrom = ""
	if p.onDisk {
		m.ImportedFrom, _ = s.machine.inTree(p.path)
	}
	at, isRule := placeOf(m.ImportedFrom)
	if isRule { // it is loaded for its own sake, whoever includes it
		p.above, m.AppliesTo = nil, nil
	}
	globs := front.globs
	if front.always || slices.ContainsFunc(globs, isEveryFile) && !slices.ContainsFunc(globs, isExclusion) {
		globs = nil
	}
	scope := below(at.dir, globs)
	switch err := memex.CheckAppliesTo(scope); {
	case len(scope) == 0:
	case err == nil:
		m.AppliesTo = scope
	default:
		s.warn(Position{Path: p.path}, memex.Errorf(memex.CodeInvalid, "the files are named in each memory's text instead: %w", err))
		p.above = append(slices.Clip(p.above), outline.Step{Text: "(For " + clipWords(strings.Join(scope, ", "), 1000) + ")"})
	}
	needsScope := at.name == ".cursor/rules" || at.name == ".github/instructions"
	p.base.OnRequest = needsScope && !front.always && len(front.globs) == 0
}

func isEveryFile(glob string) bool { return glob == "*" || glob == "**" || glob == "**/*" }

func isExclusion(glob string) bool { return strings.HasPrefix(glob, "!") }

// below returns globs that were written in dir as they read from the top of the work tree. None means all of dir.
func below(dir string, globs []string) (scope []string) {
	if dir == "" {
		return globs
	}
	dir = globSyntax().ReplaceAllString(dir, `\$0`)
	if !slices.ContainsFunc(globs, func(glob string) bool { return !isExclusion(glob) }) {
		scope = []string{dir + "/**"}
	}
	for _, glob := range globs {
		rest := strings.TrimPrefix(glob, "!")
		sign := strings.TrimSuffix(glob, rest)
		switch {
		case strings.HasPrefix(rest, dir+"/"):
			scope = append(scope, glob)
		case strings.Contains(strings.TrimSuffix(rest, "/"), "/"):
			scope = append(scope, sign+path.Join(dir, rest))
		default:
			scope = append(scope, sign+dir+"/**/"+rest)
		}
	}
	return scope
}

var globSyntax = lazy.Regexp(`[\[\]{}?]|^!`)
