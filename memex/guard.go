package memex

import (
	"cmp"
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"github.com/open-memex/open-memex/memex/typed"
)

// Guard is a memory's check of its own rule. It only matches text, and runs nothing.
type Guard struct {
	// Forbid is an RE2 pattern that no line added to a file in scope may match.
	Forbid string `json:"forbid,omitempty"`
	// With are globs. When a file in scope changes, so must one of their files.
	With []string `json:"with,omitempty"`
	// Command is an RE2 pattern for the shell commands that need the user's consent.
	Command string `json:"command,omitempty"`
}

// MaxPatternBytes bounds each pattern of a guard.
const MaxPatternBytes = 1 << 10

// maxPatternSteps bounds the work for each character that a pattern is tried
// on. A short pattern passes it only by repeating: (\w{1,99}x){1,9}.
const maxPatternSteps = 2 * MaxPatternBytes

const guardKey = "guard"

// IsZero reports whether g checks nothing.
func (g Guard) IsZero() bool { return g.Forbid == "" && len(g.With) == 0 && g.Command == "" }

// Equal reports whether two guards check the same.
func (g Guard) Equal(other Guard) bool {
	return g.Forbid == other.Forbid && slices.Equal(g.With, other.With) && g.Command == other.Command
}

// String is g on one line, for people.
func (g Guard) String() string {
	var parts []string
	for _, part := range [][2]string{{"forbid", g.Forbid}, {"with", strings.Join(g.With, ", ")}, {"command", g.Command}} {
		if part[1] != "" {
			parts = append(parts, part[0]+" "+part[1])
		}
	}
	return strings.Join(parts, "; ")
}

// Check reports the first reason to refuse g. Validate does not ask, so that a
// file with a bad pattern still opens.
func (g Guard) Check() error {
	_, forbid := CompilePattern("forbid", g.Forbid)
	_, command := CompilePattern("command", g.Command)
	return cmp.Or(forbid, checkGlobs("with", g.With), command)
}

// CompilePattern compiles the pattern under a key of a guard. An empty one gives nil.
func CompilePattern(key, pattern string) (*regexp.Regexp, error) {
	if pattern == "" {
		return nil, nil
	}
	refuse := func(reason, hint string) error {
		return Errorf(CodeInvalid, "the %s pattern %q cannot be used: %s", key, clip(pattern), reason).WithHint("%s", hint)
	}
	if len(pattern) > MaxPatternBytes {
		return nil, Errorf(CodeLimit, "the %s pattern has %d bytes; the limit is %d", key, len(pattern), MaxPatternBytes).
			WithHint("split it over several memories")
	}
	if strings.ContainsFunc(pattern, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }) {
		return nil, refuse("it holds a control character", `write it on one line, in single quotes: '\bname\b'`)
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, refuse(fault.Code.String()+" in "+clip(fault.Expr),
			`patterns are RE2, without lookaround or back references; write \( for a literal (`)
	}
	if program, err := syntax.Compile(parsed.Simplify()); err != nil || len(program.Inst) > maxPatternSteps {
		return nil, refuse("it repeats too much to be quick", "use + or * instead of large counts")
	}
	re, err := regexp.Compile(pattern)
	if err == nil && re.MatchString("") && re.MatchString("\x00") {
		return nil, refuse("it matches every line", "look for a stray | or *")
	}
	return re, err
}

func (g *Guard) fields() []field {
	return []field{patternField("forbid", &g.Forbid), globsField("with", &g.With), patternField("command", &g.Command)}
}

// patternField keeps the spaces at the ends of a pattern, which are part of it.
func patternField(key string, at *string) field {
	f := textField(key, at)
	f.read = func(n *yaml.Node) error {
		if n.Kind != yaml.ScalarNode {
			return errNotScalar(key)
		}
		*at = n.Value
		return nil
	}
	return f
}

func guardField(g *Guard) field {
	return field{
		key:  guardKey,
		read: g.read,
		write: func() *yaml.Node {
			if g.IsZero() {
				return nil
			}
			return &yaml.Node{Kind: yaml.MappingNode, Content: writeFields(g.fields())}
		},
		// Releases that did not know the key stored any value under it.
		foreign: func(n *yaml.Node) bool { return !isNull(n) && new(Guard).read(n) != nil },
	}
}

func (g *Guard) read(n *yaml.Node) error {
	doc, err := typed.Mapping(n)
	if err != nil {
		return errors.New("it has no keys")
	}
	unknown, err := readFields(doc.Pairs, g.fields())
	if err == nil && len(unknown) > 0 {
		return Errorf(CodeInvalid, "it has the unknown key %q", clip(unknown[0].Key.Value))
	}
	return err
}

func (m *Memory) normalizeGuard() {
	g := &m.Guard
	g.Forbid = strings.Trim(g.Forbid, "\r\n")
	g.With = labels(g.With)
	g.Command = strings.Trim(g.Command, "\r\n")
	if !g.IsZero() {
		m.Extras = slices.DeleteFunc(slices.Clone(m.Extras), isForeignGuard)
	}
}

func isForeignGuard(e Extra) bool { return e.Key == guardKey }

// guardWarnings tells of a guard that does not work as its writer meant.
func (m Memory) guardWarnings(data []byte) []Problem {
	err := m.Guard.Check()
	if i := slices.IndexFunc(m.Extras, isForeignGuard); i >= 0 {
		err = Errorf(CodeInvalid, "the guard is kept, but does nothing: %w", new(Guard).read(m.Extras[i].node())).
			WithHint("give it any of forbid: 'PATTERN', with: [GLOB] and command: 'PATTERN'")
	}
	return keyWarning(data, guardKey, err)
}
