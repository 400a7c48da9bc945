//go:build clients

package realclients

import (
	"encoding/json"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func opencodeUser(t *testing.T) *user {
	t.Parallel()
	return newUser(t, opencode())
}

func TestOpencodeRemembersFromOneRunToTheNext(t *testing.T) {
	u := opencodeUser(t)
	u.Run("init", "--client", "opencode", "--yes")
	u.wantSome("mcp list", withoutStyles(u.run("mcp", "list")), "open-memex connected")

	u.model.will(reply{tool: "open-memex_memory_add", args: object{"content": "Invoices are numbered per tenant."}})
	tools := u.converse("run", "--title", "first", preference)[0].tools
	for tool, want := range map[string]bool{
		"bash": true, "open-memex_memory_search": true, "open-memex_memory_submit": true, "open-memex_fact_apply": true,
		"open-memex_memory_graph": false, "memex_recall": false,
	} {
		if slices.Contains(tools, tool) != want {
			t.Errorf("the ordinary agent has %s: %v, want %v", tool, !want, want)
		}
	}
	if got := u.stored("--type", "preference"); !slices.Equal(got, []string{preference}) {
		t.Errorf("captured %q", got)
	}
	if digests := u.digests(); len(digests) != 1 {
		t.Errorf("digests: %q", digests)
	}

	for _, r := range u.converse("run", "--agent", "memory", "What day is it?") {
		if len(r.tools) == 0 {
			u.want("the request for a title", strings.Join(r.system, ""), "Invoices", 0)
			continue
		}
		u.wantSome("the system prompt", strings.Join(r.system, ""), gist)
		u.wantSome("the system prompt", strings.Join(r.system, ""), "Invoices are numbered per tenant.")
		u.want("the memory agent's tools", "\n"+strings.Join(r.tools, "\n"), "\nopen-memex_", len(r.tools))
		all, err := u.MCP("--tools", "all").ListTools(t.Context(), nil)
		if u.must(err); len(r.tools) != len(all.Tools) {
			t.Errorf("the memory agent has %d of our %d tools: %q", len(r.tools), len(all.Tools), r.tools)
		}
	}
}

func TestOpencodeKilledRunIsClosedLater(t *testing.T) {
	u := opencodeUser(t)
	u.Run("init", "--client", "opencode", "--global", "--yes")
	u.model.will(reply{hang: true})
	killed := u.start(u.client, "run", "--title", "killed", "Move the ledger export to the nightly job")
	u.await("the request to the model", func() bool { return len(u.model.take()) > 0 })
	killed.kill()
	if digests := u.digests(); len(digests) != 0 {
		t.Fatalf("digests after the kill: %q", digests)
	}

	u.Run("config", "set", "session_ttl", "1s") // less than opencode takes to start
	requests := u.converse("run", "--title", "next", "What day is it?")
	u.want("the digests", strings.Join(u.digests(), "\n"), "ledger export", 1)
	u.wantSome("the next system prompt", requests[0].system[0], "ledger export")
}

// Both the user's and the project's configuration list the plugin here.
func TestOpencodeConversation(t *testing.T) {
	u := opencodeUser(t)
	u.Run("init", "--client", "opencode", "--global", "--yes")
	u.Run("init", "--client", "opencode", "--yes")
	u.Add("Deploys go out on Tuesdays.", "--scope", "personal")
	s := u.serveOpencode().newSession()

	first := s.say("What day is it?")[0]
	u.want("the first request", first.body, "Tuesdays", 1)
	u.wantSome("the list of skills", first.system[0], skillDescription)
	u.Add("The quokka importer rejects files over ten megabytes.")
	second := s.say("Does the quokka importer reject files over ten?")[0]
	if len(first.system) != 1 || !slices.Equal(first.system, second.system) {
		t.Errorf("want one system entry, the same on both turns:\n%q\n%q", first.system, second.system)
	}
	u.want("the second request", second.body, "ten megabytes", 1)

	u.model.will(reply{tokens: contextLimit + 1})
	s.say("And what else?")
	last := s.say("Anything more?")[0]
	u.wantSome("the request after compaction", last.body, summary)
	u.want("the request after compaction", last.body, "And what else?", 0)
	u.wantSome("the system prompt after compaction", last.system[0], "Goal: What day is it?")
	u.want("the system prompt after compaction", last.system[0], "Tuesdays", 1)
	u.want("the system prompt after compaction", last.system[0], "ten megabytes", 1)

	u.model.will(reply{tool: "task", args: object{"subagent_type": "memory", "description": "Look", "prompt": preference}})
	u.wantSome("the subagent's request", s.say("Ask a subagent")[1].body, "You look after the user's memories")

	s.call(http.MethodPost, "/command", object{"command": "memex", "arguments": "quokka; $(date)"}, nil)
	u.wantSome("/memex", u.requests()[0].body, "Words: quokka; $(date)")

	s.call(http.MethodDelete, "", nil, nil)
	u.await("the digest", func() bool { return len(u.digests()) > 0 })
	if all := u.stored(); len(all) != 3 {
		t.Errorf("want two memories and one digest, and nothing from the subagent: %q", all)
	}
}

func TestOpencodeUsesAServerAndSurvivesItsEnd(t *testing.T) {
	u := opencodeUser(t)
	u.Add("Deploys go out on Tuesdays.")
	u.Run("token", "create", "agent", "--out", filepath.Join(u.Root, "key"))
	server := u.start("open-memex", "serve", "--listen", "127.0.0.1:0")

	u.Run("init", "--client", "opencode", "--yes")
	u.Write("opencode.json", marshal(object{"plugin": []any{[]any{"./.opencode/open-memex.js", object{"baseUrl": u.url(server)}}}}))
	// With another data directory, a plugin that ran the binary would find nothing.
	agent := *u
	agent.Shell = u.With("OPEN_MEMEX_KEY="+u.Read(filepath.Join(u.Root, "key")), "OPEN_MEMEX_HOME="+filepath.Join(u.Root, "elsewhere"))
	s := agent.serveOpencode().newSession()

	u.model.will(
		reply{tool: "memex_store", args: object{"content": "The ledger closes at midnight in Lisbon."}},
		reply{tool: "memex_recall", args: object{"query": "ledger"}},
		reply{tool: "memex_get", args: object{"id": u.Add("Refunds take nine days.")}},
	)
	requests := s.say(preference)
	u.wantSome("the system prompt", requests[0].system[0], "Tuesdays")
	u.wantSome("the tools", requests[0].body, `"required":["query"]`)
	u.want("the request after the recall", requests[2].body, "midnight in Lisbon", strings.Count(requests[1].body, "midnight in Lisbon")+1)
	u.wantSome("the request after the get", requests[3].body, "nine days")
	u.want("the server's store", strings.Join(u.stored(), "\n"), gist, 1)

	server.kill()
	u.model.will(reply{tool: "memex_recall", args: object{"query": "ledger"}})
	requests = s.say("Are you still there?")
	u.wantSome("the system prompt without the server", requests[0].system[0], "Tuesdays")
	u.wantSome("the tool's answer without the server", requests[1].body, `\"unavailable\":true`)
}

// opencodeAPI is a place in the HTTP interface of `opencode serve`, which keeps
// one process for several turns as the terminal interface does.
type opencodeAPI struct {
	*user
	url string
}

func (u *user) serveOpencode() opencodeAPI {
	return opencodeAPI{u, u.url(u.start(u.client, "serve", "--hostname", "127.0.0.1", "--port", freePort(u.t)))}
}

func (a opencodeAPI) newSession() opencodeAPI {
	var session struct{ ID string }
	a.call(http.MethodPost, "/session", object{"title": "test"}, &session)
	return opencodeAPI{a.user, a.url + "/session/" + session.ID}
}

// say runs one turn, and returns its requests to the model.
func (a opencodeAPI) say(text string) []request {
	a.t.Helper()
	var answer struct{ Info struct{ Error any } }
	a.call(http.MethodPost, "/message", object{"parts": []object{{"type": "text", "text": text}}}, &answer)
	if answer.Info.Error != nil {
		a.t.Fatalf("the turn failed: %v", answer.Info.Error)
	}
	return a.requests()
}

func (a opencodeAPI) call(method, path string, body object, result any) {
	a.t.Helper()
	request, err := http.NewRequestWithContext(a.t.Context(), method, a.url+path, strings.NewReader(marshal(body)))
	a.must(err)
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: patience}).Do(request)
	a.must(err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		a.t.Fatalf("%s %s: %s", method, path, response.Status)
	}
	if result != nil {
		a.must(json.NewDecoder(response.Body).Decode(result))
	}
}
