package fakegithub

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// object is a JSON object. The fake spells out its JSON, so that it shares no
// mistake with the client's types.
type object = map[string]any

// refusal is an answer other than 200.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return r.message }

func notFound() error { return refusal{http.StatusNotFound, "Not Found"} }

type fault struct {
	refusal
	header http.Header
}

// Fail makes every request whose path holds part fail, in one of these ways:
// "forbidden", "rate-limit", "rate-limit-429", "secondary-limit", "outage" or
// "redirect" (to another origin). The way "never" ends that.
func (h *Hub) Fail(part, way string) error {
	spent := http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {fmt.Sprint(time.Now().Add(time.Hour).Unix())}}
	f, known := map[string]fault{
		"forbidden":       {refusal{http.StatusForbidden, "Resource not accessible by integration"}, nil},
		"rate-limit":      {refusal{http.StatusForbidden, "API rate limit exceeded"}, spent},
		"rate-limit-429":  {refusal{http.StatusTooManyRequests, "API rate limit exceeded"}, spent},
		"secondary-limit": {refusal{http.StatusForbidden, "You have exceeded a secondary rate limit"}, http.Header{"Retry-After": {"60"}}},
		"outage":          {refusal{http.StatusServiceUnavailable, "Service unavailable"}, nil},
		// The same server under another name, so that following it would show in Requests.
		"redirect": {refusal{http.StatusFound, "Moved"}, http.Header{"Location": {strings.Replace(h.server.URL, "127.0.0.1", "localhost", 1) + "/elsewhere"}}},
	}[way]
	h.mu.Lock()
	defer h.mu.Unlock()
	if delete(h.faults, part); known {
		h.faults[part] = f
	} else if way != "never" {
		return fmt.Errorf("there is no way of failing called %q", way)
	}
	return nil
}

// endpoint returns an object, or a list that is then paged.
type endpoint func(r *http.Request) (any, error)

func (h *Hub) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", h.serve(func(*http.Request) (any, error) { return nil, notFound() }))
	for path, e := range map[string]endpoint{
		"":                                  h.getRepository,
		"/pulls":                            h.listPulls,
		"/pulls/{number}":                   h.withPull(h.getPull),
		"/pulls/{number}/files":             h.withPull(h.listFiles),
		"/pulls/{number}/reviews":           h.withPull(h.listReviews),
		"/commits/{commit}/pulls":           h.listPullsOfCommit,
		"/git/commits/{commit}":             h.getCommit,
		"/contents/{path...}":               h.getContents,
		"/collaborators/{login}/permission": h.getPermission,
	} {
		// Links to further pages name a repository by its id, for which the owner stands here.
		mux.Handle("GET /repos/{owner}/"+Name+path, h.serve(e))
		mux.Handle("GET /repositories/{owner}"+path, h.serve(e))
	}
	mux.Handle("GET /repos/{owner}/"+Name+"/pulls/comments", h.serve(h.listComments))
	mux.Handle("POST /repos/{owner}/"+Name+"/pulls", h.serve(h.createPull))
	mux.Handle("PATCH /repos/{owner}/"+Name+"/pulls/{number}", h.serve(h.editPull))
	h.gitLabRoutes(mux)
	return mux
}

func (h *Hub) serve(e endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.requests = append(h.requests, r.URL.RequestURI())
		answer, err := h.answer(w, r, e)
		if raw, ok := answer.([]byte); ok {
			_, _ = w.Write(raw) // the client may have gone
			return
		}
		w.Header().Set("Content-Type", "application/json; charset=utf-8")
		if err != nil {
			refused, ok := errors.AsType[refusal](err)
			if !ok {
				refused = refusal{http.StatusInternalServerError, err.Error()}
			}
			w.WriteHeader(refused.status)
			answer = object{"message": refused.message, "documentation_url": "https://docs.github.com/rest", "status": strconv.Itoa(refused.status)}
		}
		_ = json.NewEncoder(w).Encode(answer) // the client may have gone
	}
}

func (h *Hub) answer(w http.ResponseWriter, r *http.Request, e endpoint) (any, error) {
	if r.Header.Get("Authorization") != "Bearer "+Token {
		return nil, refusal{http.StatusUnauthorized, "Bad credentials"}
	}
	for part, f := range h.faults {
		if strings.Contains(r.URL.Path, part) {
			for name := range f.header {
				w.Header().Set(name, f.header.Get(name))
			}
			return nil, f.refusal
		}
	}
	answer, err := e(r)
	if list, paged := answer.([]object); paged {
		answer = h.page(w, r, list)
	}
	return answer, err
}

func (h *Hub) page(w http.ResponseWriter, r *http.Request, list []object) []object {
	query := r.URL.Query()
	size, _ := strconv.Atoi(query.Get("per_page"))
	if size = min(size, 100); size < 1 {
		size = 30
	}
	page, _ := strconv.Atoi(query.Get("page"))
	page = max(page, 1)
	if page*size < len(list) {
		query.Set("page", strconv.Itoa(page+1))
		path := strings.Replace(strings.Replace(r.URL.Path, "/repos/", "/repositories/", 1), "/"+Name+"/", "/", 1)
		w.Header().Set("Link", fmt.Sprintf(`<%s%s?%s>; rel="next"`, h.server.URL, path, query.Encode()))
	}
	return append([]object{}, list[min((page-1)*size, len(list)):min(page*size, len(list))]...)
}
