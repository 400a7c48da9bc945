package web

import (
	"bytes"
	"context"
	"net/http"
	"strconv"

	"github.com/open-memex/open-memex/cmd/internal/hook"
	"github.com/open-memex/open-memex/cmd/internal/ops/links"
	"github.com/open-memex/open-memex/cmd/internal/ops/pages"
	"github.com/open-memex/open-memex/cmd/internal/ops/search"
	"github.com/open-memex/open-memex/cmd/internal/ops/stats"
	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// operation is one call of the gateway. Its result is sent as a JSON object.
type operation func(ctx context.Context, ws *store.Workspace, r *http.Request) (any, error)

func (s *Server) api(run operation) http.HandlerFunc {
	return s.authenticated(func(w http.ResponseWriter, r *http.Request, who store.Options) { s.answer(w, r, who, run) })
}

// answer runs an operation in the caller's workspace.
func (s *Server) answer(w http.ResponseWriter, r *http.Request, who store.Options, run operation) {
	ws, err := s.config.Gateway.Open(who)
	if err != nil {
		writeError(w, r, err)
		return
	}
	defer ws.Close()
	ctx := r.Context()
	if r.Method == http.MethodPost { // a closed tab must not stop git in mid-commit
		ctx = context.WithoutCancel(ctx)
	}
	ctx, done := s.work.begin(ctx)
	defer done()
	result, err := run(ctx, ws, r)
	if err == nil {
		result, err = withWarnings(result, ws.Warnings())
	}
	if err != nil {
		writeError(w, r, err)
		return
	}
	writeJSON(w, http.StatusOK, result)
}

// posted is an operation whose request is the body.
func posted[Request, Result any](run func(context.Context, *store.Workspace, Request) (Result, error)) operation {
	return func(ctx context.Context, ws *store.Workspace, r *http.Request) (any, error) {
		request, err := readJSON[Request](r)
		if err != nil {
			return nil, err
		}
		return run(ctx, ws, request)
	}
}

func ask(_ context.Context, ws *store.Workspace, request search.AskRequest) (search.Answer, error) {
	return search.Ask(ws, request)
}

// handleHook serves the one work tree, whatever directory the event names.
func handleHook(ctx context.Context, ws *store.Workspace, r *http.Request) (any, error) {
	body, err := readBody(r)
	if err != nil {
		return nil, err
	}
	request, err := hook.Decode(bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	return hook.Handle(ctx, ws, request), nil
}

func session(ctx context.Context, ws *store.Workspace, _ *http.Request) (any, error) {
	return pages.About(ctx, ws)
}

func board(ctx context.Context, ws *store.Workspace, r *http.Request) (any, error) {
	offsets := map[memex.ReviewState]int{}
	for _, state := range memex.ReviewStates() {
		offsets[state], _ = strconv.Atoi(r.FormValue(string(state))) // without one, from the top
	}
	return pages.Inbox(ctx, ws, offsets)
}

func searchPage(_ context.Context, ws *store.Workspace, r *http.Request) (any, error) {
	field := r.URL.Query().Get
	return pages.Search(ws, pages.SearchRequest{Query: field("q"), Scope: field("scope"), Type: field("type"), Tag: field("tag"), State: field("state")})
}

func attention(ctx context.Context, ws *store.Workspace, _ *http.Request) (any, error) {
	return pages.NeedsAttention(ctx, ws)
}

func graph(_ context.Context, ws *store.Workspace, r *http.Request) (any, error) {
	const legible = 60
	return links.Graph(ws, links.GraphRequest{ID: r.FormValue("id"), Limit: legible})
}

func statistics(_ context.Context, ws *store.Workspace, _ *http.Request) (any, error) {
	return stats.Collect(ws, stats.Request{})
}

func (s *Server) serveMemory(w http.ResponseWriter, r *http.Request, who store.Options) {
	s.answer(w, r, who, func(ctx context.Context, ws *store.Workspace, r *http.Request) (any, error) {
		return pages.Memory(ctx, ws, pages.DetailRequest{ID: r.PathValue("id"), Guest: who != s.config.Owner})
	})
}

func history(ctx context.Context, ws *store.Workspace, r *http.Request) (any, error) {
	return pages.History(ctx, ws, r.PathValue("id"))
}

type promoteRequest struct {
	submit.PromoteRequest
	Seen memex.Revision `json:"revision"`
}

func promote(ctx context.Context, ws *store.Workspace, request promoteRequest) (submit.Promoted, error) {
	request.Revision = request.Seen
	return submit.Promote(ctx, ws, request.PromoteRequest)
}

type resolveRequest struct {
	ID string `json:"id"`
	// Take holds FIELD=ours or FIELD=theirs.
	Take []string `json:"take"`
}

func resolve(ctx context.Context, ws *store.Workspace, request resolveRequest) (submit.Resolved, error) {
	take, err := submit.ParseTake(request.Take)
	if err != nil {
		return submit.Resolved{}, err
	}
	resolved, err := submit.Resolve(ctx, ws, submit.ResolveRequest{Target: request.ID, Take: take})
	if resolved.Unsettled {
		err = memex.Errorf(memex.CodeConflict, "a field in conflict has no choice yet").WithHint("choose a side for each field")
	}
	return resolved, err
}
