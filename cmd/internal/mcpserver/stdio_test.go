package mcpserver_test

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/open-memex/open-memex/cmd/internal/mcpserver"
)

const handshake = `{"jsonrpc":"2.0","id":"hello","method":"initialize","params":{"protocolVersion":"2025-03-26"}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
`

// waitingServer has one tool, which answers only once its call is cancelled.
func waitingServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	wait := func(ctx context.Context, _ *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
		<-ctx.Done()
		return nil, nil, ctx.Err()
	}
	mcp.AddTool(server, &mcp.Tool{Name: "wait"}, wait)
	return server
}

func ping(id string) string { return `{"jsonrpc":"2.0","id":` + id + `,"method":"ping"}` }
func pong(id string) string { return `{"jsonrpc":"2.0","id":` + id + `,"result":{}}` }

func refusal(id, code, message string) string {
	return `{"jsonrpc":"2.0","id":` + id + `,"error":{"code":` + code + `,"message":"` + message + `"}}`
}

func cancelledCall(id string) []string {
	return []string{
		`{"jsonrpc":"2.0","id":` + id + `,"method":"tools/call","params":{"name":"wait"}}`,
		`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":` + id + `}}`,
	}
}

func TestStdioAnswersEachLineAndGoesOn(t *testing.T) {
	t.Parallel()
	const (
		huge      = "9007199254740993"
		noMessage = "the line is not a JSON-RPC 2.0 message, or a batch of them"
	)
	long := `{"jsonrpc":"2.0","method":"ping","params":{"a":"` + strings.Repeat("a", 4<<20) + `"},"id":7}`
	for name, c := range map[string]struct{ lines, want []string }{
		"blank lines":         {[]string{"", " \r"}, nil},
		"no JSON":             {[]string{"{oops"}, []string{refusal("null", "-32700", "the line is not JSON")}},
		"no message":          {[]string{"42"}, []string{refusal("null", "-32600", noMessage)}},
		"a batch":             {[]string{"[" + ping("1") + "]"}, []string{"[" + pong("1") + "]"}},
		"an empty batch":      {[]string{"[]"}, []string{refusal("null", "-32600", "the batch is empty")}},
		"an id above 2^53":    {[]string{ping(huge)}, []string{pong(huge)}},
		"a cancelled call":    {cancelledCall("1"), nil},
		"a cancelled huge id": {cancelledCall(huge), nil},
		"one id twice": {
			[]string{"[" + ping("1") + "," + ping("1") + "]"},
			[]string{refusal("null", "-32600", "the id is that of another call")},
		},
		"a long line": {[]string{long}, []string{refusal("7", "-32600", "the request is over the limit of 4194304 bytes")}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var out bytes.Buffer
			in := handshake + strings.Join(c.lines, "\n") + "\n" + ping(`"last"`)
			if err := mcpserver.RunStdio(t.Context(), waitingServer(), strings.NewReader(in), &out); err != nil {
				t.Fatal(err)
			}
			got := strings.Split(strings.TrimSpace(out.String()), "\n")
			got = slices.DeleteFunc(got, func(line string) bool { return strings.Contains(line, `"id":"hello"`) })
			want := append(slices.Clone(c.want), pong(`"last"`))
			slices.Sort(got)
			slices.Sort(want)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("the replies differ (-want +got):\n%s", diff)
			}
		})
	}
}

func TestStdioEndsThoughNobodyReads(t *testing.T) {
	t.Parallel()
	ctx, stop := context.WithCancel(t.Context())
	replies, out := io.Pipe()
	defer func() { _ = replies.Close() }()
	go func() {
		_, _ = replies.Read(make([]byte, 1)) // the rest of the reply is stuck
		stop()
	}()
	if err := mcpserver.RunStdio(ctx, waitingServer(), strings.NewReader(handshake), out); err != nil {
		t.Error(err)
	}
}
