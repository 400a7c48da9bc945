package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/web"
	"github.com/open-memex/open-memex/memex"
)

// accessToken is a valid token, and what it must neither see nor change.
type accessToken struct {
	name   string
	flags  []string
	hidden []memex.Location
}

func accessTokens() []accessToken {
	return []accessToken{
		{"unlimited", nil, nil},
		{"read-only", []string{"--read-only"}, nil},
		{"project", []string{"--scope", "project"}, []memex.Location{memex.InPersonal}},
		{"personal", []string{"--scope", "personal"}, []memex.Location{memex.InRepo, memex.InOutbox}},
		// Namespaces divide the data directory; the repository's files are in each.
		{"other-namespace", []string{"--namespace", "other"}, []memex.Location{memex.InOutbox, memex.InPersonal}},
	}
}

// refuses says whether the token must be refused p, which needs the given places.
func (token accessToken) refuses(p accessProbe) bool {
	lacks := slices.ContainsFunc(p.places, func(at memex.Location) bool { return slices.Contains(token.hidden, at) })
	switch {
	case token.name == "read-only":
		return p.kind == accessWrites
	case token.name == "other-namespace": // it has an outbox and a personal store of its own
		return lacks && (p.mentions("PLACE") || p.mentions("REVISION"))
	case p.mentions("propose"): // from the one scope into the other
		return len(token.hidden) > 0
	}
	return lacks && len(p.places) < 3 && p.kind != accessKeeps
}

func TestEveryRouteAndToolKeepsToTheToken(t *testing.T) {
	t.Parallel()
	for _, merging := range []bool{false, true} { // git makes no commit during a merge
		t.Run(fmt.Sprint("merging=", merging), func(t *testing.T) {
			t.Parallel()
			store := newAccessStore(t, merging)
			for _, p := range accessProbes() {
				if p.mentions("resolve") != merging {
					continue
				}
				if !p.mentions("PLACE") && !p.mentions("SCOPE") {
					store.try(t, p)
					continue
				}
				for _, at := range p.places {
					store.try(t, accessProbe{p.route, p.body, []memex.Location{at}, p.kind})
				}
			}
		})
	}
}

func (store accessStore) try(t *testing.T, p accessProbe) {
	t.Helper()
	request := store.request(p)
	for name, secret := range store.invalid {
		request.Token = secret
		if reply := request.send(t, store.url); reply.Status != http.StatusUnauthorized || len(accessShown(reply)) > 0 {
			t.Errorf("%s %s with %s token: %d %s", request.Route, request.Body, name, reply.Status, reply.Body)
		}
	}
	if changed := store.reset(t); len(changed) > 0 {
		t.Errorf("%s %s without a valid token changed %v", request.Route, request.Body, changed)
	}

	for _, token := range accessTokens() {
		request.Token = store.valid[token.name]
		reply := request.send(t, store.url)
		shown, changed := accessShown(reply), store.reset(t)
		fail := func(format string, args ...any) {
			t.Errorf("%s %s with the %s token %s\n%d %.600s", request.Route, request.Body, token.name, fmt.Sprintf(format, args...), reply.Status, reply.Body)
		}
		refused := reply.Status != http.StatusOK || strings.Contains(reply.Body, `"isError":true`) || strings.Contains(reply.Body, `"error":`)
		if refused != token.refuses(p) || reply.Status >= http.StatusInternalServerError {
			fail("should be refused: %v", token.refuses(p))
		}
		if len(changed) > 0 && (refused || token.name == "read-only") {
			fail("changed %v", changed)
		}
		for _, at := range token.hidden {
			if slices.Contains(shown, at) || changed[at] != "" {
				fail("reached into %s %s", at, changed[at])
			}
		}
		if token.name != "unlimited" {
			continue
		}
		// Without limits the probe must do what the limits are to prevent, or it proves nothing.
		if p.kind == accessReads && slices.ContainsFunc(p.places, func(at memex.Location) bool { return !slices.Contains(shown, at) }) {
			fail("showed only %v", shown)
		}
		if (p.kind == accessWrites || p.kind == accessKeeps) && len(changed) == 0 {
			fail("changed nothing")
		}
	}
}

func TestTheAccessProbesMissNothing(t *testing.T) {
	t.Parallel()
	missing := map[string]bool{}
	mux := http.NewServeMux()
	for _, pattern := range web.Routes() {
		mux.Handle(pattern, http.NotFoundHandler())
		missing[pattern] = true
	}
	store := newAccessStore(t, false)
	list := serveRequest{Route: "POST /mcp", Token: store.valid["unlimited"], Body: `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`}.send(t, store.url)
	for _, tool := range serveDecode[struct {
		Result struct{ Tools []struct{ Name string } }
	}](t, list.Body).Result.Tools {
		missing[tool.Name] = true
	}
	if !missing["fact_apply"] {
		t.Fatalf("tools/list gave %s", list.Body)
	}

	probe := func(route string) {
		method, path, _ := strings.Cut(route, " ")
		path, _, _ = strings.Cut(path, "?")
		_, pattern := mux.Handler(&http.Request{Method: method, URL: &url.URL{Path: path}})
		delete(missing, pattern)
	}
	for _, p := range accessProbes() {
		if delete(missing, p.route); !p.isTool() {
			probe(p.route)
		}
	}
	for route, want := range map[string]int{
		"GET /healthz": http.StatusOK, "GET /login/style.css": http.StatusOK, "GET /login/icon.svg": http.StatusOK,
		"GET /login": http.StatusUnauthorized, "POST /login": http.StatusUnauthorized, "POST /": http.StatusUnauthorized,
		"GET /no/such/page": http.StatusUnauthorized,
	} {
		probe(route)
		if reply := (serveRequest{Route: route}).send(t, store.url); reply.Status != want || len(accessShown(reply)) > 0 {
			t.Errorf("%s without a token: %d %s", route, reply.Status, reply.Body)
		}
	}
	if len(missing) > 0 {
		t.Errorf("accessProbes does not try %v", missing)
	}
}
