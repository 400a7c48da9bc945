package forge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// gitLabClient stands in for GitLab's own Go client, which would add 5.4 MB to
// the program and 0.8 ms to every start.
type gitLabClient struct {
	host  Host
	http  *http.Client
	token string
}

// errMissing is in the error for a 404.
var errMissing = errors.New("not found")

// call sends a request below /projects, and decodes the answer, or copies it if
// that is a *[]byte. It reports whether there is a further page.
func (c gitLabClient) call(ctx context.Context, method, path string, body, answer any) (more bool, err error) {
	var sent bytes.Buffer
	if body != nil {
		_ = json.NewEncoder(&sent).Encode(body) // ours are plain maps
	}
	request, err := http.NewRequestWithContext(ctx, method, c.host.Server+"/api/v4/projects/"+path, &sent)
	if err != nil {
		return false, err
	}
	request.Header = http.Header{
		"Authorization": {"Bearer " + c.token}, "Content-Type": {"application/json"}, "User-Agent": {"open-memex"},
	}
	what := "projects/" + strings.Split(path, "?")[0]
	response, err := c.http.Do(request)
	if err != nil {
		return false, c.host.explain(0, err, what)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusMultipleChoices {
		var refusal struct{ Message, Error any }
		_ = json.Unmarshal(data, &refusal) // a gateway answers in HTML
		reason := fmt.Errorf("%v", firstOf(refusal.Message, refusal.Error, "no reason given"))
		err = c.host.explain(response.StatusCode, reason, what)
		if response.StatusCode == http.StatusNotFound {
			err = fmt.Errorf("%w%.0w", err, errMissing)
		}
		return false, err
	}
	if raw, ok := answer.(*[]byte); ok {
		*raw = data
	} else {
		err = cmp.Or(err, json.Unmarshal(data, answer))
	}
	if err != nil {
		return false, c.host.explain(0, err, what)
	}
	return response.Header.Get("X-Next-Page") != "", nil
}

// firstOf is cmp.Or for values that may be lists, which cannot be compared.
func firstOf(values ...any) any {
	return values[slices.IndexFunc(values, func(v any) bool { return v != nil })]
}

func (c gitLabClient) get(ctx context.Context, path string, answer any) error {
	_, err := c.call(ctx, http.MethodGet, path, nil, answer)
	return err
}

// gitLabPages gathers a list, up to the page that reaches most items, unless that is 0.
func gitLabPages[T any](ctx context.Context, c gitLabClient, path string, query url.Values, most int) (items []T, err error) {
	paged := url.Values{"per_page": {"100"}}
	maps.Copy(paged, query)
	for page, more := 1, true; more && (most == 0 || len(items) < most); page++ {
		paged.Set("page", strconv.Itoa(page))
		var some []T
		if more, err = c.call(ctx, http.MethodGet, path+"?"+paged.Encode(), nil, &some); err != nil || len(some) == 0 {
			return items, err
		}
		items = append(items, some...)
	}
	return items, nil
}
