package web

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/open-memex/open-memex/memex"
)

// NewLog returns a log that neither holds up nor ends the server, whatever
// becomes of its reader. flush gives the last lines a moment to get out.
func NewLog(out io.Writer, level slog.Level) (log *slog.Logger, flush func()) {
	// A closed pipe now fails a write, not the process. Ignoring the signal would pass that on to git.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	queue := &logQueue{lines: make(chan []byte, 4096)}
	flushed := make(chan struct{})
	go func() {
		defer close(flushed)
		for line := <-queue.lines; line != nil; line = <-queue.lines {
			_, _ = out.Write(line) // there is nobody to tell
			if lost := queue.lost.Swap(0); lost > 0 {
				slog.New(slog.NewJSONHandler(out, nil)).Warn("the log was read too slowly", "lines_lost", lost)
			}
		}
	}()
	return slog.New(slog.NewJSONHandler(queue, &slog.HandlerOptions{Level: level})), func() {
		go func() { queue.lines <- nil }()
		select {
		case <-flushed:
		case <-time.After(time.Second):
		}
	}
}

// logQueue drops a line rather than wait.
type logQueue struct {
	lines chan []byte
	lost  atomic.Int64
}

func (q *logQueue) Write(line []byte) (int, error) {
	select {
	case q.lines <- bytes.Clone(line):
	default:
		q.lost.Add(1)
	}
	return len(line), nil
}

// entry is what the log says of one request. It holds only names that we or
// the operator chose: a path, a query or an error message could quote a memory
// or a secret.
type entry struct {
	http.ResponseWriter
	status  int
	route   string
	token   string
	failure memex.Code
	// tool is set on the MCP SDK's goroutine, which can outlive the request.
	tool atomic.Value
}

type entryKey struct{}

func entryOf(ctx context.Context) *entry {
	e, _ := ctx.Value(entryKey{}).(*entry)
	return cmp.Or(e, new(entry))
}

func (e *entry) WriteHeader(status int) {
	e.status = status
	e.ResponseWriter.WriteHeader(status)
}

// Unwrap lets http.ResponseController flush an event stream.
func (e *entry) Unwrap() http.ResponseWriter { return e.ResponseWriter }

func logged(log *slog.Logger, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start := time.Now()
		e := &entry{ResponseWriter: w, status: http.StatusOK}
		next.ServeHTTP(e, r.WithContext(context.WithValue(r.Context(), entryKey{}, e)))

		attrs := []slog.Attr{
			slog.String("route", cmp.Or(e.route, "none")), slog.Int("status", e.status),
			slog.Float64("ms", float64(time.Since(start).Microseconds())/1000), slog.String("client", hostname(r.RemoteAddr)),
		}
		if e.token != "" {
			attrs = append(attrs, slog.String("token", e.token))
		}
		if tool := e.tool.Load(); tool != nil {
			attrs = append(attrs, slog.Any("tool", tool))
		}
		if e.failure != "" {
			attrs = append(attrs, slog.String("error", string(e.failure)))
		}
		level := slog.LevelInfo
		if e.status >= http.StatusInternalServerError && r.Context().Err() == nil { // else the client just left
			level = slog.LevelError
		}
		log.LogAttrs(r.Context(), level, "request", attrs...)
	})
}

// LogStart notes what is served where, and warns if nobody can come in yet.
func (s *Server) LogStart(ctx context.Context, url, project string) {
	s.config.Log.InfoContext(ctx, "listening", "url", url, "project", project, "version", s.config.Version)
	if list, _, _ := s.config.Tokens.List(); len(list) == 0 {
		s.config.Log.WarnContext(ctx, "no token exists, so every request is refused", "hint", "open-memex token create NAME")
	}
}
