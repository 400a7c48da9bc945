package gitsync

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/open-memex/open-memex/memex/durable"
)

// ProjectKey names a project's folder of drafts in the data directory.
type ProjectKey string

const (
	keyPrefix     = "project__"
	maxKeyName    = 40
	pinnedKeyFile = "open-memex-project"
)

// ProjectKey returns the key pinned in the clone, or else the one that its
// origin or its path gives.
func (t Tree) ProjectKey() ProjectKey {
	if key, ok := t.pinnedKey(); ok {
		return key
	}
	if url := t.originURL(); url != "" {
		return keyOfURL(url)
	}
	return KeyOfDir(t.Root)
}

func (t Tree) originURL() string {
	origin := readConfig(filepath.Join(t.CommonDir, "config")).Section("remote").Subsection("origin")
	return strings.TrimSpace(origin.Option("url"))
}

// PinProjectKey records the key in the clone, so that its drafts survive a
// moved folder or a new remote.
func (t Tree) PinProjectKey(key ProjectKey) error {
	if _, ok := t.pinnedKey(); ok {
		return nil
	}
	return durable.Write(t.PinPath(), []byte(key+"\n"), durable.Shared)
}

// PinPath is the file in which a key is pinned, as one line.
func (t Tree) PinPath() string { return filepath.Join(t.CommonDir, pinnedKeyFile) }

func (t Tree) pinnedKey() (ProjectKey, bool) {
	data, _ := os.ReadFile(t.PinPath()) // unreadable is unpinned
	key := ProjectKey(strings.TrimSpace(string(data)))
	return key, key.Valid()
}

// Valid reports whether k has the shape of a key, and so is safe as a folder's name.
func (k ProjectKey) Valid() bool {
	return strings.HasPrefix(string(k), keyPrefix) && safeName(string(k)) == string(k)
}

// KeyOfDir returns the key of a project that is known only by its absolute path.
func KeyOfDir(dir string) ProjectKey { return newKey(filepath.Base(dir), strings.ToLower(dir)) }

// keyOfURL gives all the spellings of one remote the same key.
func keyOfURL(url string) ProjectKey {
	url = parseAddress(url).String()
	return newKey(path.Base(url), url)
}

// OriginKeys returns the key that origin's URL gives, and the one that it gave
// in the first release, which told some spellings apart. They are empty without an origin.
func (t Tree) OriginKeys() (key, former ProjectKey) {
	url := t.originURL()
	if url == "" {
		return "", ""
	}
	return keyOfURL(url), formerKeyOfURL(url)
}

func formerKeyOfURL(url string) ProjectKey {
	url = strings.TrimSuffix(url, ".git")
	if rest, ok := strings.CutPrefix(url, "git@"); ok && strings.Contains(rest, ":") {
		url = "https://" + strings.Replace(rest, ":", "/", 1)
	} else if rest, ok := strings.CutPrefix(url, "ssh://git@"); ok {
		url = "https://" + rest
	}
	url = strings.ToLower(url)
	return newKey(path.Base(url), url)
}

func newKey(name, seed string) ProjectKey {
	name = safeName(strings.Trim(name, `/\`))
	name = name[:min(len(name), maxKeyName)]
	if name == "" {
		name = "project"
	}
	sum := sha256.Sum256([]byte(seed))
	return ProjectKey(fmt.Sprintf("%s%s__%x", keyPrefix, name, sum[:6]))
}

func safeName(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune("._-", r) {
			return r
		}
		return '-'
	}, name)
}
