package forge

import (
	"bytes"
	"io"
	"net/http"
	"strconv"

	"github.com/open-memex/open-memex/memex"
)

const (
	mostAnswerBytes = 32 << 20
	// mostPages ends a list that the server never does.
	mostPages = 200
)

// bounded keeps the limits for every kind of forge, whose clients read whatever they are sent.
type bounded struct{ next http.RoundTripper }

func (b bounded) RoundTrip(request *http.Request) (*http.Response, error) {
	const hint = "split a huge pull request, or check that forge_url names the forge"
	if page, _ := strconv.Atoi(request.URL.Query().Get("page")); page > mostPages {
		return nil, memex.Errorf(memex.CodeLimit, "the list at %s is over the limit of %d pages", request.URL.Path, mostPages).WithHint(hint)
	}
	response, err := b.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, mostAnswerBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > mostAnswerBytes {
		return nil, memex.Errorf(memex.CodeLimit, "the answer from %s is over the limit of %d MiB", request.URL.Path, mostAnswerBytes>>20).WithHint(hint)
	}
	response.Body = io.NopCloser(bytes.NewReader(data))
	return response, nil
}
