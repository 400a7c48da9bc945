// Package hub downloads the files of a model from Hugging Face, or from a mirror of it.
package hub

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/encoder"
)

const (
	defaultEndpoint = "https://huggingface.co"
	patience        = time.Minute
)

// Client reads from one hub. It sends no token.
type Client struct {
	// Endpoint is the hub's address, or empty for Hugging Face's own.
	Endpoint string
	// Progress is told how many bytes of a file have come, if its size is known.
	Progress func(done, total int)
}

// Read returns one file of a model, whole and checked.
func (c Client) Read(ctx context.Context, model Model, file string) ([]byte, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(patience, func() { cancel(errors.New("the hub has sent nothing for a minute")) })
	defer silence.Stop()

	endpoint := strings.TrimRight(cmp.Or(c.Endpoint, defaultEndpoint), "/")
	url := strings.Join([]string{endpoint, model.Repository, "resolve", model.Revision, file}, "/")
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answers %s", request.URL.Redacted(), response.Status)
	}
	data, err := c.receive(response, encoder.MaxBytes(file), silence)
	if err != nil {
		return nil, err
	}
	got := fmt.Sprintf("%x", sha256.Sum256(data))
	if want := cmp.Or(model.sums[file], statedSum(response), got); got != want {
		return nil, fmt.Errorf("the checksum is %s, where %s was expected", got, want)
	}
	return data, nil
}

// receive takes memory only for what has come, whatever size the hub states.
func (c Client) receive(response *http.Response, limit int64, silence *time.Timer) ([]byte, error) {
	var pieces [][]byte
	for done := int64(0); max(done, response.ContentLength) <= limit; {
		piece, err := io.ReadAll(io.LimitReader(response.Body, 64<<10))
		silence.Reset(patience)
		pieces, done = append(pieces, piece), done+int64(len(piece))
		switch {
		case err != nil:
			return nil, fmt.Errorf("the download stopped after %d bytes: %w", done, err)
		case len(piece) == 0:
			return bytes.Join(pieces, nil), nil
		case response.ContentLength > 0:
			c.Progress(int(done), int(response.ContentLength))
		}
	}
	return nil, fmt.Errorf("the file is over the limit of %d bytes", limit)
}

// statedSum returns the SHA-256 that the hub gives for a large file. The storage
// to which it redirects has tags of the same length that are other hashes.
func statedSum(response *http.Response) string {
	for response.Request.Response != nil {
		response = response.Request.Response
	}
	tag := strings.Trim(cmp.Or(response.Header.Get("X-Linked-Etag"), response.Header.Get("Etag")), `"`)
	if len(tag) != 2*sha256.Size {
		return ""
	}
	return tag
}
