package hook

import (
	"encoding/json"
	"errors"
	"io"

	"github.com/open-memex/open-memex/internal/plaintext"
	"github.com/open-memex/open-memex/memex"
)

// maxEventBytes leaves room for a tool's whole output, or for a file before and after an edit.
const maxEventBytes = 64 << 20

// Decode reads one Request.
func Decode(in io.Reader) (req Request, err error) {
	raw, err := readEvent(in)
	if err == nil {
		err = parse(raw, &req)
	}
	return req, err
}

// readEvent does not wait for the end of in, which a client may keep open.
func readEvent(in io.Reader) (raw json.RawMessage, err error) {
	limited := &io.LimitedReader{R: in, N: maxEventBytes}
	err = json.NewDecoder(plaintext.NewReader(limited)).Decode(&raw)
	switch {
	case err == nil:
		return raw, nil
	case limited.N == 0:
		_, _ = io.Copy(io.Discard, in) // or the client's write would fail
		return nil, tooLarge("event", maxEventBytes)
	case errors.Is(err, io.EOF):
		err = errors.New("there is none")
	}
	return nil, unreadable(err)
}

func parse(raw []byte, event any) error {
	if err := json.Unmarshal(raw, event); err != nil {
		return unreadable(err)
	}
	return nil
}

func unreadable(cause error) error {
	return memex.Errorf(memex.CodeInvalid, "cannot read the event: %w", cause).
		WithHint("send one JSON object; docs/formats.md has its keys")
}

func tooLarge(what string, limit int) error {
	return memex.Errorf(memex.CodeLimit, "the %s is over the limit of %d bytes", what, limit).WithHint("send less text")
}
