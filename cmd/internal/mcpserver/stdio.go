package mcpserver

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/open-memex/open-memex/cmd/internal/store"
)

// RunStdio runs any server over a pair of streams. The end of ctx is no failure.
func RunStdio(ctx context.Context, server *mcp.Server, in io.Reader, out io.Writer) error {
	s := &stdio{in: in, out: out, incoming: make(chan jsonrpc.Message)}
	s.open, s.end = context.WithCancelCause(context.Background())
	err := server.Run(ctx, s)
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// stdio is a transport that answers a bad line itself. The SDK's would end the
// session, and the agent would be without its memory until a restart.
type stdio struct {
	in       io.Reader
	incoming chan jsonrpc.Message
	// open ends with the input, or with Close.
	open context.Context
	end  context.CancelCauseFunc

	unanswered atomic.Int64
	batches    batches
	writing    sync.Mutex
	out        io.Writer
}

// Connect reads in a goroutine, since Close cannot interrupt a read.
func (s *stdio) Connect(context.Context) (mcp.Connection, error) {
	go func() {
		err := s.readLines()
		s.awaitAnswers()
		s.end(cmp.Or(err, io.EOF))
	}()
	return s, nil
}

// awaitAnswers lets the calls of someone who has piped them in finish. At the
// end of its input the SDK cancels them, and sends no reply.
func (s *stdio) awaitAnswers() {
	const patience = 2 * time.Second
	for start := time.Now(); s.unanswered.Load() > 0 && time.Since(start) < patience; {
		time.Sleep(time.Millisecond)
	}
}

func (s *stdio) readLines() error {
	lines := bufio.NewScanner(s.in)
	lines.Buffer(nil, math.MaxInt) // a long line is read to its end, to be refused by its id
	for lines.Scan() {
		messages, err := s.decode(bytes.TrimSpace(lines.Bytes()))
		if err != nil {
			return err
		}
		for _, message := range messages {
			if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
				s.unanswered.Add(1)
			}
			select {
			case s.incoming <- message:
			case <-s.open.Done():
				return nil
			}
		}
		// The request runs on this thread at once; if we blocked in the next read, it would wait for another to wake.
		runtime.Gosched()
	}
	return lines.Err()
}

// decode returns no messages for a line that it has refused.
func (s *stdio) decode(line []byte) ([]jsonrpc.Message, error) {
	if request, ok := plainRequest(line); ok {
		return []jsonrpc.Message{request}, nil
	}
	switch {
	case len(line) == 0:
		return nil, nil
	case !json.Valid(line):
		return nil, s.refuse(nil, jsonrpc.CodeParseError, "the line is not JSON")
	case len(line) > store.MaxRequestBytes:
		var request struct{ ID json.RawMessage }
		_ = json.Unmarshal(line, &request) // a batch has no id
		return nil, s.refuse(request.ID, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the request is over the limit of %d bytes", store.MaxRequestBytes))
	case line[0] == '[':
		if messages, ok := s.batches.begin(line); ok {
			return messages, nil
		}
		return nil, s.refuse(nil, jsonrpc.CodeInvalidRequest, "the line is not a batch of JSON-RPC 2.0 messages with different ids")
	}
	if message, err := jsonrpc.DecodeMessage(line); err == nil {
		return []jsonrpc.Message{message}, nil
	}
	return nil, s.refuse(nil, jsonrpc.CodeInvalidRequest, "the line is not a JSON-RPC 2.0 message")
}

func (s *stdio) refuse(id json.RawMessage, code int, message string) error {
	return s.writeLine(fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%q}}`, cmp.Or(string(id), "null"), code, message))
}

func (s *stdio) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-s.incoming:
		return message, nil
	case <-s.open.Done():
		return nil, context.Cause(s.open)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s *stdio) Write(ctx context.Context, message jsonrpc.Message) error {
	line, err := encode(message)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	if response, ok := message.(*jsonrpc.Response); ok {
		defer s.unanswered.Add(-1)
		if line = s.batches.answer(response.ID, line); line == nil {
			return nil
		}
	}
	return s.writeLine(line)
}

func (s *stdio) writeLine(line []byte) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	_, err := s.out.Write(append(line, '\n'))
	return err
}

// Close leaves the streams to their owner.
func (s *stdio) Close() error {
	s.end(io.EOF)
	return nil
}

func (*stdio) SessionID() string { return "" }
