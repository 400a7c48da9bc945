package mcpserver

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/open-memex/open-memex/cmd/internal/store"
)

// RunStdio runs any server over a pair of streams. The end of ctx is no failure.
func RunStdio(ctx context.Context, server *mcp.Server, in io.Reader, out io.Writer) error {
	s := &stdio{in: bufio.NewReader(in), out: out, incoming: make(chan jsonrpc.Message), calls: newCalls()}
	s.stopped = ctx.Done()
	s.open, s.end = context.WithCancelCause(ctx)
	err := server.Run(ctx, s)
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// stdio is a transport that answers a bad line itself. The SDK's would end the
// session, and the agent would be without its memory until a restart.
type stdio struct {
	in       *bufio.Reader
	incoming chan jsonrpc.Message
	calls    *calls
	// open ends with the input, or with Close.
	open context.Context
	end  context.CancelCauseFunc

	writing sync.Mutex
	out     io.Writer
	stopped <-chan struct{}
}

// Connect reads in a goroutine, since Close cannot interrupt a read.
func (s *stdio) Connect(context.Context) (mcp.Connection, error) {
	go func() {
		var err error
		for err == nil {
			err = s.receive()
		}
		s.calls.wait() // at the end of its input the SDK would cancel them
		s.end(err)
	}()
	return s, nil
}

// receive hands the messages of the next line to Read, or refuses the line.
func (s *stdio) receive() error {
	line, readErr := s.readLine()
	switch {
	case len(line) == 0:
		return readErr
	case len(line) > store.MaxRequestBytes:
		tooLong := fmt.Sprintf("the request is over the limit of %d bytes", store.MaxRequestBytes)
		return s.refuse(rawID(line), jsonrpc.CodeInvalidRequest, tooLong)
	case !json.Valid(line):
		return s.refuse("", jsonrpc.CodeParseError, "the line is not JSON")
	}
	messages, err := s.calls.receive(line)
	if err != nil {
		return s.refuse("", jsonrpc.CodeInvalidRequest, err.Error())
	}
	for _, message := range messages {
		select {
		case s.incoming <- message:
		case <-s.open.Done():
			return io.EOF
		}
	}
	return readErr
}

// readLine keeps more than a request may hold, so that a long one can be
// refused by its id, which often comes last. It drops the rest.
func (s *stdio) readLine() (line []byte, err error) {
	for {
		part, more, err := s.in.ReadLine()
		if len(line) < mcp.DefaultMaxLineLength {
			line = append(line, part...)
		}
		if !more {
			return bytes.TrimSpace(line), err
		}
	}
}

func (s *stdio) refuse(id string, code int, message string) error {
	const format = `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%q}}`
	return s.writeLine(fmt.Appendf(nil, format, cmp.Or(id, "null"), code, message))
}

func (s *stdio) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-s.incoming:
		return message, nil
	case <-s.open.Done():
		return nil, context.Cause(s.open)
	}
}

func (s *stdio) Write(_ context.Context, message jsonrpc.Message) error {
	line, err := s.calls.send(message)
	if line == nil {
		return err
	}
	return s.writeLine(line)
}

// writeLine gives up once the server is stopped, since the client may never read again.
func (s *stdio) writeLine(line []byte) error {
	written := make(chan error, 1)
	go func() {
		s.writing.Lock()
		defer s.writing.Unlock()
		_, err := s.out.Write(append(line, '\n'))
		written <- err
	}()
	select {
	case err := <-written:
		return err
	case <-s.stopped:
		return io.ErrClosedPipe
	}
}

// Close leaves the streams to their owner.
func (s *stdio) Close() error {
	s.end(io.EOF)
	return nil
}

func (*stdio) SessionID() string { return "" }
