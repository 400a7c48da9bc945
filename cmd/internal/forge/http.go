package forge

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// newClient tries a read up to three times while a gateway fails, and keeps tokens from following redirects.
func newClient() *http.Client {
	retrying := retryablehttp.NewClient()
	retrying.Logger = nil
	retrying.RetryMax = 2
	retrying.Backoff = func(_, _ time.Duration, attempt int, _ *http.Response) time.Duration {
		return 250 * time.Millisecond << attempt
	}
	retrying.CheckRetry = func(_ context.Context, response *http.Response, _ error) (bool, error) {
		passing := []int{http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout}
		return response != nil && response.Request.Method == http.MethodGet && slices.Contains(passing, response.StatusCode), nil
	}
	retrying.ErrorHandler = retryablehttp.PassthroughErrorHandler
	retrying.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client := retrying.StandardClient()
	client.Transport = bounded{client.Transport}
	client.Timeout = 30 * time.Second
	client.CheckRedirect = gitsync.SameOrigin
	return client
}

// explain words the failure of a request for what. The status is 0 if there was no answer.
func (h Host) explain(status int, cause error, what string) error {
	if limit, ok := errors.AsType[*memex.Error](cause); ok && limit.Code == memex.CodeLimit {
		return limit
	}
	failure := memex.Errorf(memex.CodeGitHub, "%s answered %d for %s: %.300s", h.Name(), status, what, cause.Error())
	switch status {
	case 0, http.StatusOK:
		return memex.Errorf(memex.CodeGitHub, "cannot get %s from %s: %w", what, h.Name(), cause).
			WithHint("check the network, and that %s is its address; then try again", h.Server)
	case http.StatusUnauthorized:
		return failure.WithHint("the token is wrong or has expired: set it anew")
	case http.StatusForbidden, http.StatusNotFound:
		return failure.WithHint("check the remote's URL, and that the token may read the repository and open pull requests")
	}
	return failure.WithHint("try again later")
}

func (h Host) errNoPull(number int) error {
	return memex.Errorf(memex.CodeNotFound, "%s has no pull request #%d", h.Project, number).
		WithHint("%s/%s lists the numbers", h.Server, h.Project)
}

func stampOf(parts ...any) string {
	data, _ := json.Marshal(parts) // they came as JSON
	return memex.ContentHash(string(data))
}

// mostPullsRead bounds ReviewComments on a forge that lists comments only by pull request.
const mostPullsRead = 200

func newest(comments []review.Comment, since time.Time, most int) []review.Comment {
	comments = slices.DeleteFunc(comments, func(c review.Comment) bool { return c.At.Before(since) })
	slices.SortStableFunc(comments, func(a, b review.Comment) int { return b.At.Compare(a.At) })
	return comments[:min(len(comments), most)]
}
