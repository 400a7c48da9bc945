// Package settings reads and writes the user's and the repository's settings.
package settings

import (
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Trust says what makes a repo memory count as reviewed.
type Trust string

// The kinds of trust.
const (
	// TrustFile believes the review state that a memory's file claims.
	TrustFile Trust = "file"
	// TrustDefaultBranch believes only the remote's default branch.
	TrustDefaultBranch Trust = "default-branch"
)

// Forge is a kind of server for pull requests. Empty means that the remote decides.
type Forge string

// The forges. Forgejo counts as Gitea.
const (
	GitHub Forge = "github"
	GitLab Forge = "gitlab"
	Gitea  Forge = "gitea"
)

// DefaultNamespace is the store in the data directory itself.
const DefaultNamespace = "default"

// Settings are the values in force. Key.Meaning describes each.
type Settings struct {
	Enabled           bool
	Recall            bool
	Capture           bool
	SessionMax        int
	SessionTTL        time.Duration
	ImportanceDefault int
	DecayDays         int
	RecallLimit       int
	BriefMaxBytes     int
	SessionMaxBytes   int
	// Model is false if searches are to go by words alone, though a model is installed.
	Model     bool
	Namespace string
	Trust     Trust
	// CommitPrefix is empty, or ends in a space.
	CommitPrefix string
	Forge        Forge
	// ForgeURL has no closing slash.
	ForgeURL string
	// MemoryDir is a clean, slash-separated path inside the work tree.
	MemoryDir string
	// Synonyms are groups of words that stand for each other.
	Synonyms       [][]string
	RedactPatterns []string
	// Include are further folders of memories, given as MemoryDir is.
	Include []string
}

// MaxRecallLimit is the most memories that a search returns.
const MaxRecallLimit = 100

func defaults() Settings {
	return Settings{
		Enabled: true, Recall: true, Model: true, Capture: true,
		SessionMax: 5, SessionTTL: 12 * time.Hour,
		ImportanceDefault: memex.DefaultImportance, DecayDays: 30,
		RecallLimit: index.DefaultLimit, BriefMaxBytes: 4000, SessionMaxBytes: 6000,
		Namespace: DefaultNamespace, Trust: TrustFile, MemoryDir: ".memex/memories",
	}
}

// Key is the name of a setting.
type Key string

// Variable is the environment variable that overrides the setting.
func (k Key) Variable() string { return "OPEN_MEMEX_" + strings.ToUpper(string(k)) }

// reach says which files a key belongs in.
type reach int

const (
	// userOnly keys are closed to a repository, which anyone may have written.
	userOnly reach = iota
	userOrRepo
	// repoFirst keys describe the repository, so `config set` puts them there.
	repoFirst
)

type key struct {
	name  Key
	reach reach
	value value
}

const redactPatterns Key = "redact_patterns"

func (s *Settings) keys() []key {
	const unbounded = 1 << 30
	return []key{
		{"enabled", userOrRepo, switchValue(&s.Enabled, true, false)},
		{"recall", userOnly, switchValue(&s.Recall, "on", "off")},
		{"capture", userOnly, switchValue(&s.Capture, true, false)},
		{"session_max", userOnly, intValue(&s.SessionMax, 0, unbounded)},
		{"session_ttl", userOnly, durationValue(&s.SessionTTL)},
		{"importance_default", userOnly, intValue(&s.ImportanceDefault, memex.MinImportance, memex.MaxImportance)},
		{"decay_days", userOnly, intValue(&s.DecayDays, 1, unbounded)},
		{"recall_limit", userOnly, intValue(&s.RecallLimit, 1, MaxRecallLimit)},
		{"brief_max_bytes", userOnly, intValue(&s.BriefMaxBytes, 0, unbounded)},
		{"session_max_bytes", userOnly, intValue(&s.SessionMaxBytes, 0, unbounded)},
		{"model", userOnly, switchValue(&s.Model, "on", "off")},
		{"namespace", userOnly, textValue(&s.Namespace, ParseNamespace)},
		{"trust", repoFirst, textValue(&s.Trust, parseTrust)},
		{"memory_dir", repoFirst, textValue(&s.MemoryDir, parseMemoryDir)},
		{"commit_prefix", repoFirst, textValue(&s.CommitPrefix, parseCommitPrefix)},
		{"forge", userOnly, textValue(&s.Forge, parseForge)},
		{"forge_url", userOnly, textValue(&s.ForgeURL, ParseForgeURL)},
		{"include", repoFirst, foldersValue(&s.Include)},
		{"synonyms", userOrRepo, synonymsValue(&s.Synonyms)},
		{redactPatterns, userOrRepo, patternsValue(&s.RedactPatterns)},
	}
}

func (s *Settings) key(name string) (key, error) {
	keys := s.keys()
	names := make([]Key, len(keys))
	for i, k := range keys {
		names[i] = k.name
	}
	chosen, err := memex.Choose("setting", name, names)
	if err != nil {
		return key{}, err
	}
	return keys[slices.Index(names, chosen)], nil
}
