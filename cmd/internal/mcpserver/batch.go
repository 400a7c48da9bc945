package mcpserver

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// batches gathers the responses to calls that came on one line, as the
// protocol's versions before 2025-06-18 allow.
type batches struct {
	mu      sync.Mutex
	waiting map[jsonrpc.ID]*batch
}

type batch struct {
	calls     int
	responses [][]byte
}

// begin decodes a batch, and returns false if it is no valid one.
func (b *batches) begin(line []byte) (messages []jsonrpc.Message, ok bool) {
	var items []json.RawMessage
	if json.Unmarshal(line, &items) != nil || len(items) == 0 {
		return nil, false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	begun, waiting := new(batch), map[jsonrpc.ID]*batch{}
	maps.Copy(waiting, b.waiting)
	for _, item := range items {
		message, err := jsonrpc.DecodeMessage(item)
		if err != nil {
			return nil, false
		}
		if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
			if waiting[request.ID] != nil {
				return nil, false
			}
			waiting[request.ID] = begun
			begun.calls++
		}
		messages = append(messages, message)
	}
	b.waiting = waiting
	return messages, true
}

// answer returns the line to send for a response: itself, its whole batch, or
// nil while that waits for others.
func (b *batches) answer(id jsonrpc.ID, response []byte) []byte {
	b.mu.Lock()
	defer b.mu.Unlock()
	of := b.waiting[id]
	if of == nil {
		return response
	}
	delete(b.waiting, id)
	if of.responses = append(of.responses, response); len(of.responses) < of.calls {
		return nil
	}
	return slices.Concat([]byte("["), bytes.Join(of.responses, []byte(",")), []byte("]"))
}
