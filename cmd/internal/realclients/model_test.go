//go:build clients

package realclients

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

type object = map[string]any

// reply is one answer of the model.
type reply struct {
	text string
	// tool is called with args. Codex keeps an MCP server's tools in a namespace.
	tool, namespace string
	args            object
	// input is for a tool that takes plain text.
	input string
	// afterSubagent holds the reply back until a subagent has come to the end of its script.
	afterSubagent bool
	// tokens is the size that the model reports for the conversation.
	tokens int
	// hang never answers.
	hang bool
}

func calling(tool string, args object) reply { return reply{tool: tool, args: args} }

// request is what a client sent to the model.
type request struct {
	body string
	// system and tools are filled in for the Chat Completions protocol.
	system, tools []string
}

// model speaks the clients' protocols. A request that offers tools takes
// the next scripted reply; titles and summaries get a stock one.
type model struct {
	url string

	mu           sync.Mutex
	main, helper thread
	calls        int
	// helperTask marks a subagent's requests, and helped is closed after its last.
	helperTask string
	helped     chan struct{}
}

// thread is the conversation with one agent.
type thread struct {
	script   []reply
	requests []request
}

const summary = "A summary that leaves everything out."

func newModel(t *testing.T) *model {
	m := &model{}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

func (m *model) will(replies ...reply) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.main.script = replies
}

func (m *model) subagentWill(task string, replies ...reply) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.helperTask, m.helper.script, m.helped = task, append(slices.Clone(replies), reply{}), make(chan struct{})
}

func (m *model) takeSubagents() []request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.helper.requests
}

// take returns the requests since the last call.
func (m *model) take() []request {
	m.mu.Lock()
	defer m.mu.Unlock()
	requests := m.main.requests
	m.main.requests = nil
	return requests
}

func (m *model) answer(body []byte) (r reply, id string) {
	var sent struct {
		Messages []struct {
			Role    string
			Content any
		}
		Tools []struct{ Function struct{ Name string } }
	}
	_ = json.Unmarshal(body, &sent) // the other protocols fill in less
	req := request{body: string(body)}
	for _, message := range sent.Messages {
		if message.Role == "system" {
			req.system = append(req.system, fmt.Sprint(message.Content))
		}
	}
	for _, tool := range sent.Tools {
		req.tools = append(req.tools, tool.Function.Name)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	to := &m.main
	if m.helperTask != "" && strings.Contains(req.body, m.helperTask) && !strings.Contains(req.body, task) {
		to = &m.helper
	}
	to.requests, m.calls = append(to.requests, req), m.calls+1
	switch {
	case strings.Contains(req.body, "## Objective") && !strings.Contains(req.body, summary): // opencode 2 checks its template
		r.text = "## Objective\n- " + summary
	case len(req.tools) == 0:
		r.text = summary
	case len(to.script) > 0:
		r, to.script = to.script[0], to.script[1:]
		if to == &m.helper && len(to.script) == 0 {
			close(m.helped)
		}
	}
	r.text, r.tokens = cmp.Or(r.text, "Understood."), cmp.Or(r.tokens, 10)
	return r, fmt.Sprint("call_", m.calls)
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var events func(reply, string) []object
	switch path := r.URL.Path; {
	case path == "/v1/chat/completions":
		events = chatEvents
	case path == "/v1/messages":
		events = messagesEvents
	case path == "/v1/responses":
		events = responsesEvents
	case strings.HasSuffix(path, ":streamGenerateContent"):
		events = geminiEvents
	}
	if events == nil || r.Method != http.MethodPost {
		http.NotFound(w, r)
		return
	}
	body, _ := io.ReadAll(r.Body) // a client that was killed sends less
	answer, id := m.answer(body)
	if answer.hang {
		<-r.Context().Done()
		return
	}
	if answer.afterSubagent {
		select {
		case <-m.helped:
		case <-r.Context().Done():
		}
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events(answer, id) {
		if kind, ok := event["type"]; ok {
			_, _ = fmt.Fprintf(w, "event: %s\n", kind)
		}
		_, _ = fmt.Fprintf(w, "data: %s\n\n", marshal(event))
	}
}

func marshal(value any) string {
	data, _ := json.Marshal(value) // only literals of this package
	return string(data)
}

func chatEvents(r reply, id string) []object {
	delta, finish := object{"role": "assistant", "content": r.text}, "stop"
	if r.tool != "" {
		call := object{"index": 0, "id": id, "type": "function", "function": object{"name": r.tool, "arguments": marshal(r.args)}}
		delta, finish = object{"role": "assistant", "tool_calls": []object{call}}, "tool_calls"
	}
	return []object{
		{"id": id, "choices": []object{{"index": 0, "delta": delta}}},
		{"id": id, "choices": []object{{"index": 0, "delta": object{}, "finish_reason": finish}}, "usage": object{"prompt_tokens": r.tokens, "completion_tokens": 1}},
	}
}

func messagesEvents(r reply, id string) []object {
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": r.text}, "end_turn"
	if r.tool != "" {
		block = object{"type": "tool_use", "id": id, "name": r.tool, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": marshal(r.args)}, "tool_use"
	}
	usage := object{"input_tokens": r.tokens, "output_tokens": 1}
	return []object{
		{"type": "message_start", "message": object{"id": "msg_" + id, "type": "message", "role": "assistant", "model": "scripted", "content": []object{}, "usage": usage}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	}
}

func responsesEvents(r reply, id string) []object {
	item := object{"type": "message", "id": id, "role": "assistant", "content": []object{{"type": "output_text", "text": r.text}}}
	if r.tool != "" {
		item = object{"type": "function_call", "call_id": id, "name": r.tool, "namespace": r.namespace, "arguments": marshal(r.args)}
	}
	if r.input != "" {
		item = object{"type": "custom_tool_call", "call_id": id, "name": r.tool, "input": r.input}
	}
	return []object{
		{"type": "response.created", "response": object{"id": id}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": object{"id": id, "usage": object{"input_tokens": r.tokens, "output_tokens": 1, "total_tokens": r.tokens + 1}}},
	}
}

func geminiEvents(r reply, _ string) []object {
	part := object{"text": r.text}
	if r.tool != "" {
		part = object{"functionCall": object{"name": r.tool, "args": r.args}}
	}
	return []object{{
		"candidates":    []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": r.tokens, "candidatesTokenCount": 1, "totalTokenCount": r.tokens + 1},
	}}
}
