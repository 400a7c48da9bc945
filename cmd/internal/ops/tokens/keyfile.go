package tokens

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
	"github.com/open-memex/open-memex/memex/typed"
)

const maxKeyFileBytes = 4 << 10

// CreateInFile is Create with the secret written to a file that only its owner
// can read. It replaces an empty file, as mktemp leaves one, and no other.
func (s Store) CreateInFile(ctx context.Context, t Token, path string) error {
	if info, err := os.Lstat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > 0) {
		return memex.Errorf(memex.CodeInvalid, "%s exists", path).WithHint("delete it, or name another file")
	}
	secret, err := s.Create(ctx, t)
	if err != nil {
		return err
	}
	if err := durable.Write(path, []byte(secret+"\n"), durable.Private); err != nil {
		return errors.Join(fmt.Errorf("cannot write %s: %w", path, err), durable.Remove(s.pathOf(secret)))
	}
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
