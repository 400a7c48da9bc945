package privacytest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/catalog"
	"github.com/open-memex/open-memex/cmd/internal/cli/show"
	"github.com/open-memex/open-memex/cmd/internal/encoder/encodertest"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/tokens"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
	"github.com/open-memex/open-memex/cmd/internal/web"
	"github.com/open-memex/open-memex/memex"
)

// place is where a request is made.
type place struct{ project, namespace string }

func places() []place {
	return []place{{"shop", "default"}, {"till", "default"}, {"shop", "work"}}
}

// actor is who makes a request.
type actor string

const (
	owner actor = "owner"
	// agent has a token for both scopes, and repeats what it has read.
	agent       actor = "agent"
	projectOnly actor = "project-only"
	sharedOnly  actor = "shared-only"
)

func (a actor) audience() audience {
	return map[actor]audience{projectOnly: projectTokens, sharedOnly: everyone}[a]
}

// world is one user with two projects, and the secrets that they have saved.
type world struct {
	t      *testing.T
	random *rand.Rand
	root   string
	// user has the data directory and the clock.
	user     *storetest.Store
	projects map[string]*storetest.Store
	servers  map[place]*server

	secrets, unsaid []*secret
	chats           map[string]*chat
	// history is what was done, for the report of a leak.
	history   []string
	succeeded map[string]bool
	parsed    map[string]memex.File
	serial    int
}

const retryCode = "package pay\n\nfunc retry() {\n\twait(5)\n}\n"

func newWorld(t *testing.T, seed uint64) *world {
	t.Helper()
	w := &world{
		t: t, random: rand.New(rand.NewPCG(seed, 0)), user: storetest.NewRepo(t),
		projects: map[string]*storetest.Store{}, servers: map[place]*server{}, chats: map[string]*chat{}, succeeded: map[string]bool{},
		parsed: map[string]memex.File{},
	}
	w.root = filepath.Dir(w.user.Dir)
	w.unsaid = append(newSecrets(w.random, personalWordings(), true), newSecrets(w.random, projectWordings(), false)...)
	for name, s := range map[string]*storetest.Store{"shop": w.user, "till": storetest.NewRepo(t)} {
		w.projects[name] = s
		s.Write("pay/retry.go", retryCode)
		s.Write(".memex/memories/utc.yaml", "content: Times in the "+name+" are UTC\nreview_state: published\n")
		s.Write(".memex/memories/cents.yaml", "content: Amounts are cents\nreview_state: proposed\nproposed_by: Bob\n")
		s.Git("add", ".")
		s.Git("commit", "--message=Add retries")
		s.Git("clone", "--bare", "--template=", ".", w.path(name+".git"))
		s.Git("remote", "add", "origin", w.path(name+".git"))
		s.Git("push", "--set-upstream", "origin", "main")
	}
	w.user.Git("init", "--bare", "--template=", w.path("personal.git"))
	w.must(encodertest.BERT("cardiologist doctor", "daughter child", "amounts money").Write(w.path("model")))
	for _, at := range places() {
		w.servers[at] = w.serve(at, w.user.Home)
	}
	return w
}

func (w *world) path(name string) string { return filepath.Join(w.root, name) }

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) note(format string, args ...any) {
	w.history = append(w.history, fmt.Sprintf("%.260s", fmt.Sprintf(format, args...)))
}

func (w *world) options(at place) store.Options {
	return store.Options{Dir: w.projects[at.project].Dir, Namespace: at.namespace}
}

// asOwner is one process of the owner's.
func (w *world) asOwner(at place, request func(*store.Workspace)) {
	opened := store.Open(w.user.Config())
	defer opened.Close()
	ws, err := opened.Workspace(w.t.Context(), w.options(at))
	w.must(err)
	defer ws.Close()
	request(ws)
}

// server answers in this process, and listens nowhere.
type server struct {
	*web.Server
	headers map[actor]http.Header
}

func (w *world) serve(at place, home string) *server {
	config := w.user.Config()
	config.Home, config.Now = home, func() time.Time { return w.user.Now }
	opened := store.Open(config)
	w.t.Cleanup(func() { _ = opened.Close() })
	s := &server{headers: map[actor]http.Header{}, Server: web.New(web.Config{
		Store: opened, Owner: w.options(at), Tokens: tokens.In(home), Sets: ops.Sets(),
		Hosts: []string{"example.com"}, Log: slog.New(slog.DiscardHandler),
	})}
	ws, err := opened.Workspace(w.t.Context(), w.options(at))
	w.must(err)
	defer ws.Close()
	for who, req := range map[actor]tokens.CreateRequest{agent: {}, projectOnly: {Scope: "project"}, sharedOnly: {SharedOnly: true}} {
		req.Name = fmt.Sprint(who, "-", at.project, "-", at.namespace)
		created, err := tokens.Create(w.t.Context(), ws, req)
		w.must(err)
		s.headers[who] = http.Header{"Authorization": {"Bearer " + created.Secret}}
	}
	cookie, _, _ := strings.Cut(s.send(owner, http.MethodGet, s.LoginLink(""), nil).Header().Get("Set-Cookie"), ";")
	s.headers[owner] = http.Header{"Cookie": {cookie}}
	return s
}

func (s *server) send(who actor, method, target string, body any) *httptest.ResponseRecorder {
	data, _ := json.Marshal(body) // of plain values
	request := httptest.NewRequest(method, target, bytes.NewReader(data))
	for name, values := range s.headers[who] {
		request.Header[name] = values
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	reply := httptest.NewRecorder()
	s.ServeHTTP(reply, request)
	return reply
}

// args are the values of a request, by the names that its front end gives them.
type args = map[string]any

// answer is all that a request gave back.
type answer struct {
	text string
	ok   bool
}

func answerOf(reply *httptest.ResponseRecorder) answer {
	text := reply.Body.String()
	return answer{text, reply.Code == http.StatusOK && !strings.Contains(text, `"isError":true`) && !strings.Contains(text, `"error":`)}
}

func (s *server) rpc(who actor, method string, params args) answer {
	return answerOf(s.send(who, http.MethodPost, "/mcp", args{"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
}

func (s *server) hook(who actor, event args) answer {
	return answerOf(s.send(who, http.MethodPost, "/hook", event))
}

func (s *server) call(who actor, op catalog.Entry, front ops.Front, given args) answer {
	if front == ops.MCP {
		return s.rpc(who, "tools/call", args{"name": op.Tool, "arguments": given})
	}
	method, target, _ := strings.Cut(op.Route, " ")
	query := url.Values{}
	for name, value := range given {
		target = strings.ReplaceAll(target, "{"+name+"}", url.PathEscape(fmt.Sprint(value)))
		query.Set(name, fmt.Sprint(value))
	}
	if method == http.MethodGet {
		target += "?" + query.Encode()
	}
	return answerOf(s.send(who, method, target, given))
}

func (w *world) command(at place, op catalog.Entry, given args) (a answer) {
	data, err := json.Marshal(given)
	w.must(err)
	w.asOwner(at, func(ws *store.Workspace) {
		var result any
		var printed strings.Builder
		request := op.NewRequest()
		if err = ops.Bind(request, op.Fields(ops.CLI), data); err == nil {
			result, err = op.Run(w.t.Context(), ws, request)
		}
		if err != nil {
			printed.WriteString(memex.Explain(err).Message)
		} else if op.Show != nil {
			err = show.Result(&printed, &printed, func(p *show.Printer) { op.Show(p, request, result) })
		}
		a = answer{printed.String(), err == nil}
	})
	return a
}

// fronts returns those through which an actor reaches an operation.
func fronts(op catalog.Entry, who actor) (offered []ops.Front) {
	if who == owner && op.Command != "" && op.Show != nil {
		offered = append(offered, ops.CLI)
	}
	if who != owner && op.Tool != "" {
		offered = append(offered, ops.MCP)
	}
	if who != agent && op.Route != "" {
		offered = append(offered, ops.Web)
	}
	return offered
}

func nameOf(op catalog.Entry) string {
	if op.Command != "" {
		return op.Command
	}
	return op.Route + op.Tool
}

func opNamed(name string) catalog.Entry {
	for _, op := range catalog.All() {
		if nameOf(op) == name {
			return op
		}
	}
	panic("the catalog has no " + name)
}

func pick[T any](w *world, items ...T) (item T) {
	if len(items) == 0 {
		return item
	}
	return items[w.random.IntN(len(items))]
}
