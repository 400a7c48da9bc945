package mcpserver

import (
	"encoding/json"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/open-memex/open-memex/cmd/internal/store"
)

// plainRequest decodes what nearly every line is, without the 64 KB of buffers that the SDK takes.
func plainRequest(line []byte) (*jsonrpc.Request, bool) {
	var wire struct {
		JSONRPC, Method string
		ID              any
		Params          json.RawMessage
	}
	if len(line) > store.MaxRequestBytes || json.Unmarshal(line, &wire) != nil {
		return nil, false
	}
	id, err := jsonrpc.MakeID(wire.ID)
	return &jsonrpc.Request{ID: id, Method: wire.Method, Params: wire.Params}, err == nil && wire.JSONRPC == "2.0" && wire.Method != ""
}

// encode takes a result as the compact JSON that it is, which the SDK would scan once more.
func encode(message jsonrpc.Message) ([]byte, error) {
	response, ok := message.(*jsonrpc.Response)
	if !ok || response.Error != nil || response.Result == nil {
		return jsonrpc.EncodeMessage(message)
	}
	id, err := json.Marshal(response.ID.Raw())
	return slices.Concat([]byte(`{"jsonrpc":"2.0","id":`), id, []byte(`,"result":`), response.Result, []byte("}")), err
}
