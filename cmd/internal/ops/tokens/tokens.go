// Package tokens keeps the bearer tokens that a server accepts.
//
// A token's record is a file named after the SHA-256 of its secret. So the
// secret is stored nowhere, checking one is a single read that no cache can
// make stale, and revoking one is deleting a file.
package tokens

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

const (
	// secretPrefix lets redaction and secret scanners recognise a token.
	secretPrefix   = "omx_"
	recordSuffix   = ".json"
	maxRecordBytes = 4 << 10
	// sharedScope stands in the record of a shared-only token. The first release knows no
	// shared_only, and so must refuse the token rather than let it see the whole project.
	sharedScope memex.Scope = "shared"
)

// Token says who may do what. It does not hold the secret.
type Token struct {
	Name       string      `json:"name"`
	Namespace  string      `json:"namespace"`
	Scope      memex.Scope `json:"scope"`
	ReadOnly   bool        `json:"read_only"`
	SharedOnly bool        `json:"shared_only,omitempty"`
	CreatedAt  time.Time   `json:"created_at"`

	path string
}

// Sees says in words what the token's holder can read.
func (t Token) Sees() string {
	const (
		personal = "your personal memories and facts, with your doubts about them"
		code     = ", and the committed code that they are anchored to"
		project  = "the repository's memories" + code + ". It also sees what the team does not: this project's unsubmitted drafts, " +
			"waiting and followed memories, facts with their quotes, your doubts, and the digests of your conversations, which quote prompts and answers"
	)
	switch {
	case t.SharedOnly:
		return "only the memories in the repository's work tree, committed or not" + code
	case t.Scope == memex.Project:
		return project + ". It sees no personal memory; --shared-only hides the rest too"
	case t.Scope == memex.Personal:
		return personal + ", and nothing of the project"
	}
	return personal + ", and " + project
}

// Store is the tokens of one data directory, for all its namespaces.
type Store struct{ dir string }

// In returns the store below a data directory.
func In(dataDir string) Store { return Store{filepath.Join(dataDir, "tokens")} }

// add records t and returns its secret, which cannot be had again.
func (s Store) add(tx *store.Tx, t Token) (secret string, err error) {
	if _, err := memex.ParseID(t.Name); err != nil {
		return "", memex.Errorf(memex.CodeInvalid, "%.80q cannot name a token", t.Name).
			WithHint("use 1 to 64 letters, digits, '_' or '-', such as ci-bot")
	}
	if _, err := s.named(t.Name); err == nil {
		return "", memex.Errorf(memex.CodeInvalid, "a token named %s exists", t.Name).
			WithHint("choose another name, or first run `open-memex token revoke %s`", t.Name)
	}
	if t.SharedOnly {
		t.Scope = sharedScope
	}
	record, err := json.Marshal(t)
	secret = secretPrefix + rand.Text() + rand.Text()
	tx.WriteFile(s.pathOf(secret), append(record, '\n'))
	return secret, err
}

// Verify returns the token that has this secret, if one has at this moment.
func (s Store) Verify(secret string) (Token, bool) {
	t, err := read(s.pathOf(secret))
	return t, err == nil
}

// List returns the tokens by name, and the records that cannot be read.
func (s Store) List() ([]Token, []memex.Problem, error) {
	entries, err := os.ReadDir(s.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	list, problems := []Token{}, []memex.Problem{}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), recordSuffix) {
			continue
		}
		path := filepath.Join(s.dir, entry.Name())
		switch t, err := read(path); {
		case err == nil:
			list = append(list, t)
		case !errors.Is(err, fs.ErrNotExist): // else it was revoked meanwhile
			problems = append(problems, memex.ProblemOf(path,
				memex.Errorf(memex.CodeInvalid, "this token is damaged and opens nothing: %w", err).WithHint("delete the file, and create a new token")))
		}
	}
	slices.SortFunc(list, func(a, b Token) int { return cmp.Compare(a.Name, b.Name) })
	return list, problems, nil
}

func (s Store) named(name string) (Token, error) {
	list, _, err := s.List()
	if err != nil {
		return Token{}, err
	}
	if i := slices.IndexFunc(list, func(t Token) bool { return t.Name == name }); i >= 0 {
		return list[i], nil
	}
	return Token{}, memex.Errorf(memex.CodeNotFound, "no token is named %.80q", name).WithHint("`open-memex token list` shows the names")
}

// pathOf needs no slow hash: a secret is 260 random bits, not a password.
func (s Store) pathOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return filepath.Join(s.dir, hex.EncodeToString(sum[:])+recordSuffix)
}

func read(path string) (Token, error) {
	data, _, err := memex.ReadRegular(path, maxRecordBytes)
	if err != nil {
		return Token{}, err
	}
	t := Token{path: path}
	if err := json.Unmarshal(data, &t); err != nil {
		return Token{}, err
	}
	// A missing limit must not read as no limit.
	if t.Name == "" || t.Namespace == "" {
		return Token{}, errors.New("it lacks its name or namespace")
	}
	if t.Scope == sharedScope {
		t.Scope, t.SharedOnly = memex.Project, true
	}
	t.Scope, err = memex.ParseScope(string(t.Scope))
	return t, err
}
