package evidence

import (
	"fmt"
	"path"
	"strings"

	"github.com/open-memex/open-memex/internal/lazy"
)

// LintRules quotes the linters' settings: above all what a project bans, since it chose that itself.
func LintRules(tree Tree) (items []Item) {
	seen := map[string]bool{}
	for _, file := range tree.Files {
		if !lintFile().MatchString(file) || notOurs().MatchString(file) {
			continue
		}
		for _, item := range lintRules(file, strings.Split(tree.Read(file), "\n")) {
			// The packages of one repository often repeat their settings.
			if text := item.quotes[0].text; !seen[text] {
				seen[text], items = true, append(items, item)
			}
		}
	}
	return items
}

func lintRules(file string, lines []string) (items []Item) {
	quoteLines := func(from, to int, score float64) {
		var kept []string
		for _, line := range lines[from:to] {
			line = strings.TrimSpace(line)
			if strings.Trim(line, "{}[](),;") != "" {
				kept = append(kept, line)
			}
		}
		text := strings.Join(kept, "\n")
		if text != "" {
			items = append(items, Item{
				Kind: Lint, Files: []string{file}, Cites: []string{fmt.Sprintf("%s:%d", file, from+1)},
				quotes: []quote{{text, 900}}, score: score * (1 + 0.5*signs(banMessage, text, 2)),
			})
		}
	}
	for i := 0; i < len(lines); i++ {
		bans, isTable := banKey().MatchString(lines[i]), lintTable().MatchString(lines[i])
		if !bans && !isTable {
			continue
		}
		if end := blockEnd(lines, i); bans && (end > i+1 || strings.ContainsAny(lines[i], "[{")) {
			quoteLines(i, end, 2)
			i = end - 1
		} else if isTable {
			quoteLines(i, end, 1)
		}
	}
	if len(items) == 0 && !sharedFile().MatchString(file) {
		quoteLines(0, len(lines), 1/float64(1+strings.Count(path.Clean(file), "/")))
	}
	return items
}

// blockEnd returns the line after those that belong to lines[start]: the deeper ones, or the rest of a TOML table.
func blockEnd(lines []string, start int) int {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	isTable := strings.HasPrefix(lines[start], "[")
	for i := start + 1; i < len(lines); i++ {
		blank := strings.TrimSpace(lines[i]) == ""
		if isTable && strings.HasPrefix(lines[i], "[") || !isTable && !blank && indent(lines[i]) <= indent(lines[start]) {
			return i
		}
	}
	return len(lines)
}

var (
	lintFile = lazy.Regexp(`(?:^|/)(?:\.golangci\.\w+|\.eslintrc[.\w]*|eslint\.config\.\w+|eslint-config[\w-]*/index\.\w+|biome\.jsonc?|` +
		`\.oxlintrc\.json|\.?ruff\.toml|\.flake8|\.?pylintrc|\.importlinter|\.?clippy\.toml|\.rubocop\.yml|\.clang-tidy|\.swiftlint\.yml|` +
		`\.semgrep\.ya?ml|\.pre-commit-config\.yaml|checkstyle\.xml|phpstan\.neon|pyproject\.toml|setup\.cfg|Cargo\.toml)$`)
	// sharedFile holds other settings too.
	sharedFile = lazy.Regexp(`(?:pyproject\.toml|setup\.cfg|Cargo\.toml|\.pre-commit-config\.yaml)$`)
	banKey     = lazy.Regexp(`(?i)^[^#:=]*(?:depguard|forbidigo|gomodguard|importas|no-?restricted-?\w+|banned-\w+|disallowed-\w+)[^:=]*(?:[:=]|\]$)|` +
		`^\s*- repo: local`)
	lintTable  = lazy.Regexp(`^\[(?:tool\.(?:ruff\.lint|ruff|importlinter)|flake8|(?:workspace\.)?lints\.\w+)\]`)
	banMessage = lazy.Regexp(`(?i)\b(?:msg|message|desc|reason)\b`)
)
