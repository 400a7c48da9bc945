package hook

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// patience is less than any client's, so that we give up before it complains.
// Every write is atomic, so the process may end in the middle of one.
const patience = 7 * time.Second

// Run is the whole of a hook process: it reads one event and prints the reply.
// The problems are for standard error, and none is a reason to fail.
func Run(ctx context.Context, client Client, opts store.Options, in io.Reader, out io.Writer) []memex.Problem {
	done := make(chan outcome, 1)
	go func() {
		// A panic exits with status 2, which clients take for "block this prompt".
		defer func() {
			if cause := recover(); cause != nil {
				done <- failed(memex.Errorf(memex.CodeFailed, "the hook crashed: %v", cause))
			}
		}()
		done <- serve(ctx, client, opts, in)
	}()
	var result outcome
	select {
	case result = <-done:
	case <-time.After(patience):
		result = failed(memex.Errorf(memex.CodeFailed, "the hook gave up after %s", patience).
			WithHint("it wants one JSON event on standard input; after a large import, run `open-memex reindex`"))
	}
	if result.Error != "" {
		result.problems = append(result.problems, memex.Problem{Severity: memex.SeverityError, Message: result.Error})
	}
	if err := result.print(client, out); err != nil {
		result.problems = append(result.problems, memex.ProblemOf("", err))
	}
	return result.problems
}

type outcome struct {
	Reply
	// event is the client's name for the event.
	event    string
	problems []memex.Problem
}

func failed(err error) outcome { return outcome{Reply: replyOf("", err)} }

func serve(ctx context.Context, client Client, opts store.Options, in io.Reader) outcome {
	req, event, err := read(client, in)
	if err != nil {
		return failed(err)
	}
	if client != Opencode && req.Event == "" {
		return outcome{}
	}
	opened := store.Open(store.Config{})
	defer opened.Close()
	opts.Dir = cmp.Or(opts.Dir, req.Cwd)
	opts.Agent = true
	ws, err := opened.Workspace(ctx, opts)
	if err != nil {
		return failed(err)
	}
	defer ws.Close()
	reply := Handle(ctx, ws, req)
	return outcome{Reply: reply, event: event, problems: ws.Warnings()}
}

func read(client Client, in io.Reader) (req Request, event string, err error) {
	if client == Opencode {
		req, err = Decode(in)
		return req, req.Event, err
	}
	var native nativeEvent
	err = decode(in, &native)
	return native.request(client), native.Name, err
}

func (o outcome) print(client Client, out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	switch {
	case client == Opencode:
		return encoder.Encode(o.Reply)
	case o.Context != "":
		return encoder.Encode(nativeReply{nativeOutput{Event: o.event, Context: o.Context}})
	case client == Gemini: // which reads standard error as the reply if there is no other
		return encoder.Encode(struct{}{})
	}
	return nil
}
