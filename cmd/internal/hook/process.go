package hook

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/clients"
	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/marks"
	"github.com/open-memex/open-memex/memex"
)

// patience is less than any client's, so that we give up before it complains.
// Every write is atomic, so the process may end in the middle of one.
const patience = 7 * time.Second

// Run is the whole of a hook process: it reads one event and prints the reply.
// The problems are for standard error, and none is a reason to fail.
func Run(ctx context.Context, client clients.Client, opts store.Options, in io.Reader, out io.Writer) []memex.Problem {
	done := make(chan exchange, 1)
	go func() {
		x := exchange{client: client}
		defer func() {
			// A panic exits with status 2, which clients take for "block this prompt".
			if cause := recover(); cause != nil {
				x.fail(memex.Errorf(memex.CodeFailed, "the hook crashed: %v", cause))
			}
			done <- x
		}()
		if err := x.serve(ctx, opts, in); err != nil {
			x.fail(err)
		}
	}()
	x := exchange{client: client}
	select {
	case x = <-done:
	case <-time.After(patience):
		x.fail(memex.Errorf(memex.CodeFailed, "the hook gave up after %s", patience).
			WithHint("it wants one JSON event on standard input; after a large import, run `open-memex reindex`"))
	}
	return x.finish(out)
}

// exchange is one event and its reply.
type exchange struct {
	client clients.Client
	// moment is empty in our own protocol.
	moment   clients.Moment
	reply    Reply
	problems []memex.Problem
}

func (x *exchange) fail(err error) { x.reply = replyOf("", err) }

func (x *exchange) serve(ctx context.Context, opts store.Options, in io.Reader) error {
	raw, err := readEvent(in)
	if err != nil {
		return err
	}
	opened := store.Open(store.Config{})
	defer opened.Close()
	opts.Agent = true
	if x.client == clients.OpenCode {
		return x.serveOwn(ctx, opened, opts, raw)
	}
	return x.serveNative(ctx, opened, opts, raw)
}

func (x *exchange) serveOwn(ctx context.Context, opened *store.Store, opts store.Options, raw []byte) error {
	var req Request
	if err := parse(raw, &req); err != nil {
		return err
	}
	opts.Dir = cmp.Or(opts.Dir, req.Cwd)
	ws, err := opened.Workspace(ctx, opts)
	if err != nil {
		return err
	}
	defer ws.Close()
	req.Dir = from(req.Cwd, req.Dir)
	x.reply = Handle(ctx, ws, req)
	x.problems = ws.Warnings()
	return nil
}

func (x *exchange) serveNative(ctx context.Context, opened *store.Store, opts store.Options, raw []byte) error {
	var n native
	if err := parse(raw, &n); err != nil {
		return err
	}
	x.client = n.sender(x.client)
	x.moment = n.moment(x.client)
	e := n.event(x.client, x.moment)
	if e.Kind == "" {
		return nil
	}
	ws, err := openProject(ctx, opened, opts, n.dir(), e)
	if err != nil {
		return err
	}
	defer ws.Close()
	if session.SwitchedOff(ws, e.Kind) || x.answeredElsewhere(ws, e.Kind, raw) {
		return nil
	}
	x.reply = converse(ctx, ws, e)
	x.problems = ws.Warnings()
	return nil
}

// answeredElsewhere reports whether the client has also started us for this event
// from another of its files. Tool calls need no such care, as they repeat nothing.
func (x *exchange) answeredElsewhere(ws *store.Workspace, kind session.Kind, raw []byte) bool {
	site := clients.Site{Root: ws.Project.Root, Home: ws.Paths.UserHome}
	return !aboutTools(kind) && site.HookedTwice(x.client) && !marks.In(ws.Paths.Home).Claim(raw, ws.Now())
}

func (x *exchange) finish(out io.Writer) []memex.Problem {
	if x.reply.Error != "" {
		x.problems = append(x.problems, memex.Problem{Severity: memex.SeverityError, Message: x.reply.Error})
	}
	reply := replyFor(x.client, x.moment, x.reply)
	if reply == nil {
		return x.problems
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(reply); err != nil {
		return append(x.problems, memex.ProblemOf("", err))
	}
	return x.problems
}
