package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/typed"
)

// RepoFile is where a repository keeps its settings, from the top of the work tree.
const RepoFile = ".memex/config.yaml"

// Source says where a setting got its value.
type Source string

// The sources. Each overrides those before it.
const (
	FromDefault     Source = "default"
	FromUser        Source = "user"
	FromRepo        Source = "repo"
	FromEnvironment Source = "environment"
)

// Files are the paths of the two settings files. Neither need exist, and Repo
// may be empty.
type Files struct{ User, Repo string }

// Loaded is the settings in force, with what was wrong on the way to them.
type Loaded struct {
	Settings
	Files Files
	// Problems are files and lines that were passed over.
	Problems []memex.Problem
	// Unsafe is set if redaction patterns may be among what was passed over.
	// Reading can go on; writing could store a secret.
	Unsafe error

	sources map[Key]Source
}

// Load reads the user's file, the repository's, and then OPEN_MEMEX_<KEY>.
func Load(files Files, getenv func(string) string) (*Loaded, error) {
	l := &Loaded{Settings: defaults(), sources: map[Key]Source{}}
	l.Files.User = l.readEither(files.User, FromUser)
	enabledByUser := l.Enabled
	l.Files.Repo = l.readEither(files.Repo, FromRepo)
	if !enabledByUser { // a repository cannot switch on what the user switched off
		l.Enabled, l.sources["enabled"] = false, FromUser
	}
	for _, k := range l.keys() {
		variable := k.name.Variable()
		if text := getenv(variable); text != "" {
			if err := k.value.read(typedValue(text)); err != nil {
				return nil, fmt.Errorf("%s: %w", variable, err)
			}
			l.sources[k.name] = FromEnvironment
		}
	}
	return l, nil
}

// readEither reads path, or its .yml twin if only that exists, and returns which.
func (l *Loaded) readEither(path string, from Source) string {
	if path == "" {
		return ""
	}
	for _, spelling := range [...]string{path, strings.TrimSuffix(path, ".yaml") + ".yml"} {
		if _, err := os.Lstat(spelling); !errors.Is(err, fs.ErrNotExist) {
			l.readFile(spelling, from)
			return spelling
		}
	}
	return path
}

// typedValue is a value from the command line or the environment.
func typedValue(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }

func readDocument(path string, from Source) (typed.Document, error) {
	if from == FromUser {
		path = linkTarget(path)
	}
	data, _, err := memex.ReadRegular(path, memex.MaxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return typed.Document{}, nil
	}
	if err != nil {
		return typed.Document{}, err
	}
	return typed.YAML(data)
}

// linkTarget follows the user's own file into, say, a folder of dotfiles.
func linkTarget(path string) string {
	if info, err := os.Lstat(path); err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return path
	}
	target, _ := filepath.EvalSymlinks(path) // a dangling link is reported when it is read
	return cmp.Or(target, path)
}

func (l *Loaded) readFile(path string, from Source) {
	doc, err := readDocument(path, from)
	if err != nil {
		l.passOver(memex.ProblemOf(path, err), true)
		return
	}
	l.readPairs(doc, path, from)
}

// OfRepository returns the settings that another repository's file gives. What is wrong in it is passed over.
func OfRepository(file []byte) Settings {
	l := &Loaded{Settings: defaults(), sources: map[Key]Source{}}
	if doc, err := typed.YAML(file); err == nil {
		l.readPairs(doc, RepoFile, FromRepo)
	}
	return l.Settings
}

func (l *Loaded) readPairs(doc typed.Document, path string, from Source) {
	for _, pair := range doc.Pairs {
		k, err := l.key(pair.Key.Value)
		switch {
		case err != nil:
		case from == FromRepo && k.reach == userOnly:
			err = errNotForRepo(k.name)
		case pair.Value.ShortTag() == "!!null":
		default:
			if err = k.value.read(pair.Value); err == nil {
				l.sources[k.name] = from
				continue
			}
			err = fmt.Errorf("%s: %w", k.name, err)
		}
		if err != nil {
			problem := memex.ProblemOf(path, err)
			problem.Line = pair.Key.Line
			l.passOver(problem, k.name == redactPatterns)
		}
	}
}

func (l *Loaded) passOver(p memex.Problem, mayHoldPatterns bool) {
	l.Problems = append(l.Problems, p)
	if mayHoldPatterns {
		l.Unsafe = memex.Errorf(memex.CodeUnreadable, "nothing is saved while redact_patterns may be unread: %s", p).WithHint("%s", p.Hint)
	}
}

func errNotForRepo(name Key) error {
	return memex.Errorf(memex.CodeInvalid, "a repository may not set %s", name).
		WithHint("set it for yourself: open-memex config set %s VALUE", name)
}

// Setting is one key with the value in force.
type Setting struct {
	Key    Key    `json:"key"`
	Value  any    `json:"value"`
	Source Source `json:"source"`
}

// All returns every setting.
func (l *Loaded) All() []Setting {
	var all []Setting
	for _, k := range l.keys() {
		all = append(all, l.setting(k))
	}
	return all
}

// Get returns the setting with that name.
func (l *Loaded) Get(name string) (Setting, error) {
	k, err := l.key(name)
	if err != nil {
		return Setting{}, err
	}
	return l.setting(k), nil
}

func (l *Loaded) setting(k key) Setting {
	return Setting{Key: k.name, Value: k.value.get(), Source: cmp.Or(l.sources[k.name], FromDefault)}
}
