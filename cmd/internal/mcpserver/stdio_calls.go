package mcpserver

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// calls follows the calls of a stdio session until they are answered. It does
// what the protocol asks and the SDK leaves to a transport, or gets wrong.
type calls struct {
	mu      sync.Mutex
	changed *sync.Cond
	open    map[jsonrpc.ID]*openCall
	// asked has our own calls that the client has not answered.
	asked map[jsonrpc.ID]bool
}

type openCall struct {
	// id is the id as the client wrote it.
	id string
	// endless marks a subscription, which only the client ends.
	endless, cancelled bool
	line               *replyLine
}

// replyLine gathers the responses to one line. Before version 2025-06-18 that may be a batch.
type replyLine struct {
	batch     bool
	missing   int
	responses [][]byte
}

func newCalls() *calls {
	c := &calls{open: map[jsonrpc.ID]*openCall{}, asked: map[jsonrpc.ID]bool{}}
	c.changed = sync.NewCond(&c.mu)
	return c
}

// receive returns the messages of a line of valid JSON, or says why it is refused.
func (c *calls) receive(line []byte) (messages []jsonrpc.Message, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	reply := &replyLine{batch: line[0] == '['}
	items := []json.RawMessage{line}
	if reply.batch && (json.Unmarshal(line, &items) != nil || len(items) == 0) {
		return nil, errors.New("the batch is empty")
	}
	opened := map[jsonrpc.ID]*openCall{}
	for _, item := range items {
		message, err := jsonrpc.DecodeMessage(item)
		if err != nil {
			return nil, errors.New("the line is not a JSON-RPC 2.0 message, or a batch of them")
		}
		if call, ok := message.(*jsonrpc.Request); ok && call.IsCall() {
			id := rawID(item)
			call.ID = exactID(id)
			if opened[call.ID] != nil || c.open[call.ID] != nil {
				return nil, errors.New("the id is that of another call")
			}
			opened[call.ID] = &openCall{id: id, endless: call.Method == "subscriptions/listen", line: reply}
		}
		messages = append(messages, message)
	}
	reply.missing = len(opened)
	maps.Copy(c.open, opened)
	for _, message := range messages {
		switch message := message.(type) {
		case *jsonrpc.Response:
			delete(c.asked, message.ID)
		case *jsonrpc.Request:
			if message.Method == "notifications/cancelled" {
				c.cancel(message)
			}
		}
	}
	return messages, nil
}

// cancel sees to it that the call which a notification names gets no response.
func (c *calls) cancel(notification *jsonrpc.Request) {
	var params struct{ RequestID json.RawMessage }
	_ = json.Unmarshal(notification.Params, &params) // then it names no call
	id := exactID(string(params.RequestID))
	if call := c.open[id]; call != nil {
		call.cancelled = true
		notification.Params, _ = json.Marshal(map[string]any{"requestId": id.Raw()}) // a string or a number
	}
}

// send returns the line to write for a message, if there is one yet.
func (c *calls) send(message jsonrpc.Message) ([]byte, error) {
	line, err := jsonrpc.EncodeMessage(message)
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.changed.Signal()
	switch message := message.(type) {
	case *jsonrpc.Request:
		if message.IsCall() {
			c.asked[message.ID] = true
		}
	case *jsonrpc.Response:
		if call := c.open[message.ID]; call != nil {
			delete(c.open, message.ID)
			line = call.answer(line)
		}
	}
	return line, err
}

func (call *openCall) answer(response []byte) []byte {
	r := call.line
	r.missing--
	if !call.cancelled {
		response = bytes.Replace(response, fmt.Appendf(nil, `"id":"%s%s"`, standIn, call.id), []byte(`"id":`+call.id), 1)
		r.responses = append(r.responses, response)
	}
	switch {
	case r.missing > 0 || len(r.responses) == 0:
		return nil
	case r.batch:
		return fmt.Appendf(nil, "[%s]", bytes.Join(r.responses, []byte(",")))
	}
	return r.responses[0]
}

// wait returns once every call is answered that can be without more input.
func (c *calls) wait() {
	c.mu.Lock()
	defer c.mu.Unlock()
	ends := func(call *openCall) bool { return !call.endless }
	for len(c.asked) == 0 && slices.ContainsFunc(slices.Collect(maps.Values(c.open)), ends) {
		c.changed.Wait()
	}
}

// rawID returns the id of a message as it is written, or "".
func rawID(message []byte) string {
	var fields struct{ ID json.RawMessage }
	_ = json.Unmarshal(message, &fields) // then it has none
	return string(fields.ID)
}

// standIn begins the string that takes the place of a number which the SDK would round.
const standIn = "open-memex stands in for "

func exactID(raw string) jsonrpc.ID {
	var value any
	_ = json.Unmarshal([]byte(raw), &value) // then it is no id
	id, _ := jsonrpc.MakeID(value)
	if _, isNumber := value.(float64); isNumber && fmt.Sprint(id.Raw()) != raw {
		id, _ = jsonrpc.MakeID(standIn + raw)
	}
	return id
}
