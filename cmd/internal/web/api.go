package web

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
	"slices"
	"strings"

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

// bound takes the request of a POST from its body, and that of a GET from its address.
func bound(entry catalog.Entry) operation {
	fields := entry.Fields(ops.Web)
	return func(ctx context.Context, ws *store.Workspace, r *http.Request) (any, error) {
		request := entry.NewRequest()
		if r.Method != http.MethodPost {
			bindAddress(request, fields, r)
		} else if err := bindBody(request, fields, r); err != nil {
			return nil, err
		}
		result, err := entry.Run(ctx, ws, request)
		if resolved, ok := result.(conflicts.Resolved); ok && resolved.Unsettled {
			err = memex.Errorf(memex.CodeConflict, "a field in conflict has no choice yet").WithHint("choose a side for each field")
		}
		return result, err
	}
}

// bindAddress leaves out what it cannot read, since people edit addresses by hand.
func bindAddress(request any, fields []ops.Field, r *http.Request) {
	query := r.URL.Query()
	for _, f := range fields {
		switch text := cmp.Or(r.PathValue(f.Name), query.Get(f.Name)); {
		case text == "":
		case f.Kind == ops.Text:
			f.Set(request, text)
		case f.Kind == ops.List:
			f.Set(request, f.Split(text))
		default:
			_ = f.SetJSON(request, json.RawMessage(text))
		}
	}
}

// bindBody refuses a misspelt key, since ignoring it would answer another question than was asked.
func bindBody(request any, fields []ops.Field, r *http.Request) error {
	object, err := readObject(r)
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		at := slices.IndexFunc(fields, func(f ops.Field) bool { return strings.EqualFold(f.Name, key) })
		if at < 0 {
			return badBody(fmt.Sprintf("unknown field %q", key))
		}
		err := fields[at].SetJSON(request, object[key])
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return badBody(fields[at].Name + " cannot be a JSON " + mismatch.Value)
		}
	}
	return nil
}

func readObject(r *http.Request) (object map[string]json.RawMessage, err error) {
	data, err := readBody(r)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	err = decoder.Decode(&object)
	switch _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); {
	case errors.Is(err, io.EOF):
		return nil, badBody("it is empty")
	case mistyped:
		return nil, badBody("it is not an object")
	case err != nil:
		return nil, badBody(err.Error())
	case decoder.InputOffset() < int64(len(bytes.TrimRight(data, " \t\n"))):
		return nil, badBody("text follows the object")
	}
	return object, nil
}

func badBody(fault string) error {
	return memex.Errorf(memex.CodeInvalid, "cannot use the request's body: %.200s", fault).
		WithHint(`send one JSON object; /ask takes {"query": "…", "scope": "both", "limit": 5}`)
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
