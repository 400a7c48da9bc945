package hook_test

import (
	"io"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/hook"
	"github.com/open-memex/open-memex/cmd/internal/sandbox"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

func TestAccessLimitsHoldAcrossOneSessionID(t *testing.T) {
	home, project := t.TempDir(), t.TempDir()
	t.Setenv("OPEN_MEMEX_HOME", home)
	opened := store.Open(store.Config{})
	defer opened.Close()
	send := func(access store.Access, event, text string) string {
		ws, err := opened.Workspace(t.Context(), store.Options{Dir: project, Access: access})
		if err != nil {
			t.Fatal(err)
		}
		defer ws.Close()
		reply := hook.Handle(t.Context(), ws, hook.Request{Event: event, SessionID: "shared", Cwd: home, Text: text})
		return reply.Context + reply.Error
	}
	converse := func(access store.Access, mark string) string {
		return send(access, "start", "") + send(access, "prompt", "Remember for me that "+mark+"-personal holds") +
			send(access, "prompt", "Remember that "+mark+"-project holds") + send(access, "answer", "Noted.") +
			send(access, "compact", "") + send(access, "end", "") + send(access, "recall", "holds") + send(access, "start", "")
	}
	stored := func(word string) bool { return len(sandbox.New(t).FilesHolding(home, word)) > 0 }

	converse(store.Access{}, "owner")
	for scope, hidden := range map[memex.Scope]memex.Scope{memex.Project: memex.Personal, memex.Personal: memex.Project} {
		heard := converse(store.Access{Scope: scope}, "only"+string(scope))
		if !strings.Contains(heard, "owner-"+string(scope)) || strings.Contains(heard, "-"+string(hidden)+" holds") {
			t.Errorf("limited to %s, it heard:\n%s", scope, heard)
		}
		if mark := "only" + string(scope) + "-"; !stored(mark+string(scope)) || stored(mark+string(hidden)) {
			t.Errorf("limited to %s, it saved too little or too much", scope)
		}
	}
	if heard := converse(store.Access{ReadOnly: true}, "reader"); !strings.Contains(heard, "owner-project") || stored("reader") {
		t.Errorf("read-only, it heard:\n%s", heard)
	}
}

func TestDecodeDoesNotWaitForTheEndOfInput(t *testing.T) {
	in, client := io.Pipe()
	t.Cleanup(func() { _ = in.Close() })
	go func() { _, _ = io.WriteString(client, "\ufeff"+`{"event": "prompt", "text": "hi", "limit": "3"}`) }()
	if req, err := hook.Decode(in); err != nil || req.Event != "prompt" || req.Text != "hi" {
		t.Errorf("got %+v, %v", req, err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(`{"event": "answer", "text": null, "subagent": true}`)
	f.Add(`{"event": "recall", "limit": {}}`)
	f.Fuzz(func(t *testing.T, event string) {
		if _, err := hook.Decode(strings.NewReader(event)); err != nil && !memex.HasCode(err, memex.CodeInvalid) {
			t.Error(err)
		}
	})
}
