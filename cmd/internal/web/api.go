package web

import (
	"bytes"
	"cmp"
	"context"
	"net/http"

	"github.com/open-memex/open-memex/cmd/internal/catalog"
	"github.com/open-memex/open-memex/cmd/internal/hook"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/conflicts"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// operation answers a request. Its result is sent as a JSON object.
type operation func(ctx context.Context, ws *store.Workspace, r *http.Request) (any, error)

// api runs an operation in the caller's workspace.
func (s *Server) api(run operation) http.HandlerFunc {
	return s.authenticated(func(w http.ResponseWriter, r *http.Request, who store.Options) {
		ws, err := s.config.Store.Workspace(r.Context(), who)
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
			result, err = ops.WithWarnings(result, ws.Warnings())
		}
		if err != nil {
			writeError(w, r, err)
			return
		}
		writeJSON(w, http.StatusOK, result)
	})
}

func bound(entry catalog.Entry) operation {
	fields := entry.Fields(ops.Web)
	return func(ctx context.Context, ws *store.Workspace, r *http.Request) (any, error) {
		request := entry.NewRequest()
		if err := bind(request, fields, r); err != nil {
			return nil, err
		}
		result, err := entry.Run(ctx, ws, request)
		if resolved, ok := result.(conflicts.Resolved); ok && resolved.Unsettled {
			err = memex.Errorf(memex.CodeConflict, "a field in conflict has no choice yet").WithHint("choose a side for each field")
		}
		return result, err
	}
}

// bind takes the request of a POST from its body, and that of a GET from its address.
func bind(request any, fields []ops.Field, r *http.Request) error {
	if r.Method == http.MethodPost {
		body, err := readBody(r)
		if err != nil {
			return err
		}
		return ops.Bind(request, fields, body)
	}
	for _, f := range fields {
		if text := cmp.Or(r.PathValue(f.Name), r.URL.Query().Get(f.Name)); text != "" {
			_ = f.SetText(request, text) // people edit addresses by hand, so what cannot be read is left out
		}
	}
	return nil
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
