package memex

import (
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/open-memex/open-memex/internal/glob"
)

const appliesToKey = "applies_to"

// CheckAppliesTo reports the first reason to refuse a list of globs. Validate
// does not ask, so that a file with a bad glob still opens.
func CheckAppliesTo(globs []string) error { return checkGlobs(appliesToKey, globs) }

func checkGlobs(key string, globs []string) error {
	if len(globs) > MaxListItems {
		return Errorf(CodeLimit, "%s has %d globs; the limit is %d", key, len(globs), MaxListItems).
			WithHint("name their folders instead")
	}
	for _, pattern := range globs {
		if err := glob.Check(pattern); err != nil {
			return Errorf(CodeInvalid, "the glob %q cannot be used: %w", clip(pattern), err).
				WithHint("write it as in .gitignore, from the top of the repository: pay/**/*.go")
		}
	}
	return nil
}

// globsField is a list, or globs on one line with commas between them.
func globsField(key string, at *[]string) field {
	f := labelsField(key, at, "")
	readList := f.read
	f.read = func(n *yaml.Node) error {
		if n.Kind != yaml.ScalarNode {
			return readList(n)
		}
		*at = glob.Split(n.Value)
		return nil
	}
	return f
}

// appliesToField also keeps the form in which the globs were typed.
func appliesToField(m *Memory) field {
	list := globsField(appliesToKey, &m.AppliesTo)
	return field{
		key: appliesToKey,
		read: func(n *yaml.Node) error {
			if n.Kind == yaml.ScalarNode {
				m.AppliesToLine = n.Value
			}
			return list.read(n)
		},
		write: func() *yaml.Node {
			if m.AppliesToLine != "" {
				return textNode(m.AppliesToLine)
			}
			return list.write()
		},
		// Releases that did not know the key stored any value under it.
		foreign: func(n *yaml.Node) bool {
			nested := func(item *yaml.Node) bool { return item.Kind != yaml.ScalarNode }
			return n.Kind == yaml.MappingNode || slices.ContainsFunc(n.Content, nested)
		},
	}
}

func (m *Memory) normalizeAppliesTo() {
	m.AppliesTo = labels(m.AppliesTo)
	if len(m.AppliesTo) == 0 {
		m.AppliesToLine = ""
		return
	}
	if !slices.Equal(glob.Split(m.AppliesToLine), m.AppliesTo) {
		m.AppliesToLine = ""
	}
	m.Extras = slices.DeleteFunc(slices.Clone(m.Extras), isForeignScope)
}

func isForeignScope(e Extra) bool { return e.Key == appliesToKey }

// appliesToWarnings tells of a scope that does not work as its writer meant.
func (m Memory) appliesToWarnings(data []byte) []Problem {
	err := CheckAppliesTo(m.AppliesTo)
	if slices.ContainsFunc(m.Extras, isForeignScope) {
		err = Errorf(CodeInvalid, "applies_to is kept, but is not a list of globs").WithHint(`write applies_to: ["pay/**"]`)
	}
	return keyWarning(data, appliesToKey, err)
}
