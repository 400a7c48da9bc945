package settings

import (
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"gopkg.in/yaml.v3"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/redact"
	"github.com/open-memex/open-memex/memex/typed"
)

// value reads one setting into its field, and shows it again. A failed read
// changes nothing. Lists add to what is there; other values replace it.
type value struct {
	read func(*yaml.Node) error
	get  func() any
}

func invalid(text, want string) error {
	return memex.Errorf(memex.CodeInvalid, "%.60q is not %s", text, want).WithHint("set it to %s", want)
}

func scalarValue[T any](at *T, parse func(string) (T, error), get func() any) value {
	return value{get: get, read: func(n *yaml.Node) error {
		parsed, err := parse(strings.TrimSpace(n.Value))
		if err == nil {
			*at = parsed
		}
		return err
	}}
}

func textValue[T ~string](at *T, parse func(string) (T, error)) value {
	return scalarValue(at, parse, func() any { return *at })
}

func switchValue[T any](at *bool, on, off T) value {
	parse := func(s string) (bool, error) {
		switch strings.ToLower(s) {
		case "true", "on", "yes", "1":
			return true, nil
		case "false", "off", "no", "0":
			return false, nil
		}
		return false, invalid(s, "on or off")
	}
	return scalarValue(at, parse, func() any {
		if *at {
			return on
		}
		return off
	})
}

func intValue(at *int, least, most int) value {
	parse := func(s string) (int, error) {
		n, err := strconv.Atoi(s)
		switch {
		case err != nil || n < least:
			return 0, invalid(s, "a whole number from "+strconv.Itoa(least))
		case n > most:
			return 0, invalid(s, "a whole number up to "+strconv.Itoa(most))
		}
		return n, nil
	}
	return scalarValue(at, parse, func() any { return *at })
}

func durationValue(at *time.Duration) value {
	return scalarValue(at, typed.Duration, func() any {
		return strings.Replace(strings.Replace(at.String(), "m0s", "m", 1), "h0m", "h", 1)
	})
}

// ParseNamespace checks the name of a namespace. It is lower case, since it
// names a folder and some file systems ignore case.
func ParseNamespace(s string) (string, error) {
	if _, err := memex.ParseID(s); err != nil {
		return "", memex.Errorf(memex.CodeInvalid, "%.60q is not a namespace", s).WithHint("use 1 to 64 letters, digits, '_' or '-'")
	}
	return strings.ToLower(s), nil
}

func parseTrust(s string) (Trust, error) {
	return memex.Choose("trust", s, []Trust{TrustFile, TrustDefaultBranch})
}

func parseCommitPrefix(s string) (string, error) {
	const most = 60
	s = strings.TrimSpace(s)
	switch {
	case len(s) > most || strings.ContainsFunc(s, unicode.IsControl):
		return "", invalid(s, `a short prefix on one line, such as "chore: "`)
	case s == "":
		return "", nil
	}
	return s + " ", nil
}

func parseForge(s string) (Forge, error) {
	switch strings.ToLower(strings.TrimSpace(s)) {
	case "":
		return "", nil
	case "forgejo":
		return Gitea, nil
	}
	return memex.Choose("forge", s, []Forge{GitHub, GitLab, Gitea})
}

// ParseForgeURL reads a forge's address as people give it: also as a bare host, or as that of its API.
func ParseForgeURL(s string) (string, error) {
	if s = strings.TrimSpace(s); s == "" {
		return "", nil
	}
	if !strings.Contains(s, "://") {
		s = "https://" + s
	}
	u, err := url.Parse(s)
	if err != nil || u.Hostname() == "" || u.User != nil || u.Scheme != "https" && u.Scheme != "http" {
		return "", memex.Errorf(memex.CodeInvalid, "that is not the address of a forge").
			WithHint("give one such as https://git.example.com, without a user or password")
	}
	root, _, _ := strings.Cut(u.Path, "/api/v")
	return u.Scheme + "://" + strings.ToLower(u.Host) + strings.TrimRight(root, "/"), nil
}

func parseMemoryDir(s string) (string, error) {
	dir := path.Clean(strings.ReplaceAll(s, `\`, "/"))
	inGit := slices.ContainsFunc(strings.Split(dir, "/"), func(part string) bool { return strings.EqualFold(part, ".git") })
	if !filepath.IsLocal(dir) || dir == "." || dir == path.Dir(RepoFile) || inGit || strings.Contains(dir, ":") {
		return "", invalid(s, "a folder of its own inside the work tree")
	}
	return dir, nil
}

// items returns a list's items, or a lone value as a list of one.
func items(n *yaml.Node) []*yaml.Node {
	if n.Kind == yaml.SequenceNode {
		return n.Content
	}
	return []*yaml.Node{n}
}

func patternsValue(at *[]string) value {
	return value{
		get: func() any { return append([]string{}, *at...) },
		read: func(n *yaml.Node) error {
			var patterns []string
			for _, item := range items(n) {
				if item.Kind != yaml.ScalarNode {
					return memex.Errorf(memex.CodeInvalid, "a pattern is not plain text").WithHint("put each pattern in single quotes")
				}
				patterns = append(patterns, item.Value)
			}
			if _, err := redact.New(patterns); err != nil {
				return err
			}
			*at = append(*at, patterns...)
			return nil
		},
	}
}

// synonymsValue takes groups as lists, as "a, b" or as "a: [b, c]".
func synonymsValue(at *[][]string) value {
	return value{
		get: func() any { return append([][]string{}, *at...) },
		read: func(n *yaml.Node) error {
			var groups [][]string
			for _, item := range items(n) {
				if item.Kind != yaml.MappingNode {
					groups = append(groups, words(item))
					continue
				}
				for pair := range slices.Chunk(item.Content, 2) {
					groups = append(groups, words(pair...))
				}
			}
			for _, group := range groups {
				if len(group) < 2 {
					return memex.Errorf(memex.CodeInvalid, "the group %q has no second word", group).
						WithHint("write each group on a line of its own, as `- [ship, deploy]`")
				}
			}
			*at = append(*at, groups...)
			return nil
		},
	}
}

func words(nodes ...*yaml.Node) []string {
	var all []string
	for _, n := range nodes {
		for word := range strings.SplitSeq(n.Value, ",") {
			if word = strings.TrimSpace(word); word != "" {
				all = append(all, word)
			}
		}
		all = append(all, words(n.Content...)...)
	}
	return all
}

func foldersValue(at *[]string) value {
	const most = 32
	return value{
		get: func() any { return append([]string{}, *at...) },
		read: func(n *yaml.Node) error {
			folders := slices.Clone(*at)
			for _, item := range items(n) {
				dir, err := parseMemoryDir(item.Value)
				if err != nil {
					return err
				}
				if !slices.Contains(folders, dir) {
					folders = append(folders, dir)
				}
			}
			if len(folders) > most {
				return memex.Errorf(memex.CodeLimit, "at most %d folders can be included", most).WithHint("follow the others with `open-memex follow`")
			}
			*at = folders
			return nil
		},
	}
}
