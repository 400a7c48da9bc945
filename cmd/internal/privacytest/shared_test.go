package privacytest

import (
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/catalog"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/memex"
)

// A count or an order can tell as much as a text, so the replies are compared with
// those from a data directory that has nothing in it.
func TestASharedOnlyTokenCannotTellWhatElseTheOwnerHas(t *testing.T) {
	t.Parallel()
	w, at := newWorld(t, 1), places()[0]
	w.furnish(at)
	full, empty := w.servers[at], w.serve(at, w.path("empty"))
	differs := map[actor]int{}
	compare := func(what string, ask func(*server, actor) answer) {
		for _, who := range []actor{sharedOnly, projectOnly} {
			got, want := ask(full, who), ask(empty, who)
			if got != want {
				differs[who]++
			}
			if got != want && who == sharedOnly {
				t.Errorf("%s gave\n%s\nand without the owner's data\n%s", what, got.text, want.text)
			}
		}
	}
	compare("initialize", func(s *server, who actor) answer {
		return s.rpc(who, "initialize", args{"protocolVersion": "2025-11-25"})
	})
	r := w.request(sharedOnly, at)
	for _, op := range catalog.All() {
		for _, front := range fronts(op, sharedOnly) {
			for _, f := range r.files {
				given := r.args(op, front)
				if _, takesOne := given["id"]; takesOne {
					given["id"] = f.ID
				}
				if op.Effect == ops.Reads || op.Effect == ops.MayWrite && given["action"] == "list" {
					compare(nameOf(op), func(s *server, who actor) answer { return s.call(who, op, front, given) })
				}
			}
		}
	}
	for _, kind := range []session.Kind{session.Compact, session.Start, session.SubagentStart, session.Prompt, session.RecallTool} {
		event := args{"event": kind, "session_id": "open", "text": "Which amounts and times do the queues use?"}
		compare(string(kind), func(s *server, who actor) answer { return s.hook(who, event) })
	}
	if differs[projectOnly] < 10 {
		t.Errorf("only %d replies differ for a project token, so the comparison proves little", differs[projectOnly])
	}
}

// furnish gives the owner one of everything that the repository does not have.
func (w *world) furnish(at place) {
	w.t.Helper()
	w.expect(at, "add", args{"content": "Queues drain hourly"})
	w.expect(at, "submit", args{"all": true, "branch": "waiting"})
	w.projects[at.project].Git("switch", "main")
	w.expect(at, "add", args{"content": "Amounts in queues are rounded"})
	w.expect(at, "add", args{"content": "I dislike queues", "scope": "personal"})
	w.expect(at, "supersede", args{"id": "cents", "content": "Amounts are decimals"})
	w.expect(at, "stale flag", args{"id": "utc", "reason": "Bob got this wrong"})
	w.expect(at, "useful", args{"ids": "cents"})
	w.expect(at, "fact set", args{"entity": "queue", "attribute": "owner", "value": "Mia", "scope": "project"})
	w.expect(at, "follow", args{"url": w.path("till.git")})
	for _, id := range []string{"ended", "open"} {
		w.say(at, id, session.Start, "")
		w.say(at, id, session.Prompt, "Find out why the amounts are wrong")
	}
	w.say(at, "ended", session.End, "")
}

func (w *world) expect(at place, command string, given args) string {
	w.t.Helper()
	a := w.command(at, opNamed(command), given)
	if !a.ok {
		w.t.Fatalf("%s: %s", command, a.text)
	}
	return a.text
}

func (w *world) say(at place, id string, kind session.Kind, text string) {
	w.t.Helper()
	if a := w.servers[at].hook(agent, args{"event": kind, "session_id": id, "text": text}); !a.ok {
		w.t.Fatalf("%s: %s", kind, a.text)
	}
}

func TestASharedOnlyTokenLeavesNothingPrivate(t *testing.T) {
	t.Parallel()
	w, at := newWorld(t, 1), places()[0]
	for name, given := range map[string]args{
		"add":       {"content": "Quokkas drain queues"},
		"supersede": {"id": "utc", "content": "Quokkas keep the time"},
		"stale":     {"action": "flag", "id": "utc", "reason": "Quokkas disagree"},
	} {
		if a := w.servers[at].call(sharedOnly, opNamed(name), ops.MCP, given); !strings.Contains(a.text, string(memex.CodeForbidden)) {
			t.Errorf("%s: %s", name, a.text)
		}
	}
	for _, kind := range []session.Kind{session.Start, session.Prompt, session.Answer, session.End} {
		if a := w.servers[at].hook(sharedOnly, args{"event": kind, "session_id": "s", "text": "Remember that quokkas bite"}); !a.ok {
			t.Errorf("%s: %s", kind, a.text)
		}
	}
	w.expectNowhere("quokka")
}

func (w *world) expectNowhere(word string) {
	w.t.Helper()
	if paths := w.filesHolding(w.user.Home, word); len(paths) > 0 {
		w.t.Errorf("%s is in %v", word, paths)
	}
}
