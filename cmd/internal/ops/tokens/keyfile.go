package tokens

import (
	"io"
	"os"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/typed"
)

const maxKeyFileBytes = 4 << 10

// writeKeyFile puts a secret in a file that only its owner can read. It replaces
// an empty file, as mktemp leaves one, and no other.
func writeKeyFile(tx *store.Tx, path, secret string) error {
	if info, err := os.Lstat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > 0) {
		return memex.Errorf(memex.CodeInvalid, "%s exists", path).WithHint("delete it, or name another file")
	}
	tx.WriteFile(path, []byte(secret+"\n"))
	return nil
}

// ReadKeyFile returns the secret in a file. Unlike a memory's, this file may be
// a link or a pipe, which is how secret managers hand one over.
func ReadKeyFile(path string) (string, error) {
	const hint = "`open-memex token create NAME --out FILE` writes a key file"
	file, err := os.Open(path)
	if err != nil {
		return "", memex.Errorf(memex.CodeInvalid, "cannot read the key file: %w", err).WithHint(hint)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxKeyFileBytes))
	if err != nil {
		return "", memex.Errorf(memex.CodeInvalid, "cannot read the key file: %w", err).WithHint(hint)
	}
	secret, ok := parseKey(data)
	if !ok {
		return "", memex.Errorf(memex.CodeInvalid, "%s does not hold a token", path).WithHint(hint)
	}
	return secret, nil
}

// parseKey takes one secret as any editor or shell saves it.
func parseKey(data []byte) (string, bool) {
	text, err := typed.Text(data)
	secret := strings.TrimSpace(string(text))
	random, ok := strings.CutPrefix(secret, secretPrefix)
	foreign := func(r rune) bool { return (r < 'A' || r > 'Z') && (r < '2' || r > '7') }
	return secret, err == nil && ok && random != "" && !strings.ContainsFunc(random, foreign)
}
