package doubt

import (
	"path"
	"slices"
	"strings"
)

// Testifies reports whether the names in the file at path are in use. A change
// log keeps every name that has gone, and a lock file those of other projects.
func Testifies(file string) bool {
	file = strings.ToLower(file)
	name := path.Base(file)
	if strings.HasSuffix(name, ".lock") || strings.Contains(name, "-lock.") || name == "go.sum" {
		return false
	}
	isCode := !slices.Contains([]string{"", ".md", ".mdx", ".rst", ".txt", ".adoc"}, path.Ext(name))
	for part := range strings.SplitSeq(file, "/") {
		if !isCode && isChangeLog(strings.TrimPrefix(part, ".")) {
			return false
		}
	}
	return true
}

func isChangeLog(name string) bool {
	starts := []string{"changelog", "changes", "history", "news", "release-notes", "release_notes", "releasenotes", "relnotes"}
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(name, start) })
}

// isBuildFile reports a file that declares versions, where code and prose only mention them.
func isBuildFile(file string) bool {
	name := strings.ToLower(path.Base(file))
	switch path.Ext(name) {
	case "", ".toml", ".json", ".yml", ".yaml", ".mod", ".txt", ".cfg", ".ini", ".xml", ".gradle", ".kts",
		".properties", ".props", ".csproj", ".gemspec", ".cmake", ".ac", ".mk", ".bazel", ".nix", ".tf", name:
		return true
	}
	return name == "setup.py" || name == "mix.exs" || strings.HasPrefix(name, "dockerfile")
}
