package gitsync

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/config"
	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// Tree is a git work tree. All three paths are absolute.
type Tree struct {
	// Root is the top of the work tree.
	Root string
	// GitDir is this work tree's own git directory.
	GitDir string
	// CommonDir is the git directory that linked work trees share.
	CommonDir string
}

// Locate finds the work tree around dir, an absolute path. It reads a few
// files and starts no process, since every search begins with it.
func Locate(dir string) (Tree, bool) {
	for {
		if gitDir, ok := gitDirOf(dir); ok {
			common := gitDir
			if target, ok := readPointer(filepath.Join(gitDir, "commondir"), ""); ok {
				common = target
			}
			return Tree{Root: dir, GitDir: gitDir, CommonDir: common}, true
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return Tree{}, false
		}
		dir = parent
	}
}

// gitDirOf follows dir's .git, which is a file in a linked work tree or submodule.
func gitDirOf(dir string) (string, bool) {
	gitDir := filepath.Join(dir, ".git")
	if target, ok := readPointer(gitDir, "gitdir:"); ok {
		gitDir = target
	}
	_, err := os.Lstat(filepath.Join(gitDir, "HEAD"))
	return gitDir, err == nil
}

// readPointer reads a file that holds one path, perhaps relative to the file.
func readPointer(path, prefix string) (string, bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	data, err := os.ReadFile(path)
	target, ok := strings.CutPrefix(string(data), prefix)
	if err != nil || !ok {
		return "", false
	}
	target = strings.TrimSpace(target)
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(path), target)
	}
	return filepath.Clean(target), true
}

// readConfig parses one git configuration file. A missing or broken one reads
// as empty: git itself reports that better than we could.
func readConfig(path string) *config.Config {
	parsed := config.New()
	if file, err := os.Open(path); err == nil {
		defer file.Close()
		_ = config.NewDecoder(file).Decode(parsed)
	}
	return parsed
}

// SparseHides reports whether t is a sparse checkout whose patterns leave out
// dir, a slash-separated path from the top.
func (t Tree) SparseHides(dir string) bool {
	data, err := os.ReadFile(filepath.Join(t.GitDir, "info", "sparse-checkout"))
	if err != nil {
		return false
	}
	sparse := ""
	for _, path := range []string{filepath.Join(t.CommonDir, "config"), filepath.Join(t.GitDir, "config.worktree")} {
		if core := readConfig(path).Section("core"); core.HasOption("sparseCheckout") {
			sparse = core.Option("sparseCheckout")
		}
	}
	if !strings.EqualFold(sparse, "true") {
		return false
	}
	// The patterns are those of .gitignore, but a match means "checked out".
	var patterns []gitignore.Pattern
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			patterns = append(patterns, gitignore.ParsePattern(line, nil))
		}
	}
	return !gitignore.NewMatcher(patterns).Match(strings.Split(dir+"/any.yaml", "/"), false)
}
