package web

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/typed"
)

// codeUnauthorized is a missing or unknown credential, which only HTTP has.
const codeUnauthorized memex.Code = "unauthorized"

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // the client has gone
}

// writeError answers as `--json` does on the command line.
func writeError(w http.ResponseWriter, r *http.Request, err error) {
	status := statusOf(err)
	if status == http.StatusRequestEntityTooLarge {
		err = memex.Errorf(memex.CodeLimit, "the request is over the limit of %d MiB", store.MaxRequestBytes>>20).WithHint("send less at a time")
	}
	explained := memex.Explain(err)
	entryOf(r.Context()).failure = explained.Code
	writeJSON(w, status, map[string]*memex.Error{"error": explained})
}

func statusOf(err error) int {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return http.StatusRequestEntityTooLarge
	}
	switch memex.Explain(err).Code {
	case codeUnauthorized:
		return http.StatusUnauthorized
	case memex.CodeForbidden:
		return http.StatusForbidden
	case memex.CodeNotFound:
		return http.StatusNotFound
	case memex.CodeConflict, memex.CodeRevisionConflict, memex.CodeState, memex.CodeNoProject, memex.CodeUnreadable:
		return http.StatusConflict
	case memex.CodeUsage, memex.CodeInvalid, memex.CodeLimit, memex.CodeAmbiguous, memex.CodeInvalidProposal, memex.CodeSourceReuse:
		return http.StatusBadRequest
	default:
		return http.StatusInternalServerError
	}
}

// readBody also takes the byte order mark or UTF-16 that PowerShell sends.
func readBody(r *http.Request) ([]byte, error) {
	data, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, memex.Errorf(memex.CodeInvalid, "the request's body did not arrive whole: %w", err).WithHint("send it again")
	}
	if data, err = typed.Text(data); err != nil {
		return nil, memex.Errorf(memex.CodeInvalid, "%w", err).WithHint("send JSON in UTF-8")
	}
	return data, nil
}
