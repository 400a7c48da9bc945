package e2e

import (
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// accessProbe is one request that succeeds with a token without limits.
type accessProbe struct {
	// route is a method and a path, or the name of an MCP tool.
	route, body string
	// places are what it reads or changes. If it mentions PLACE or SCOPE, it is
	// sent once for each. One that takes in all three narrows to what a token may see.
	places []memex.Location
	kind   accessKind
}

type accessKind int

const (
	// accessReads shows the text of its places.
	accessReads accessKind = iota
	// accessWrites changes one of them.
	accessWrites
	// accessKeeps writes if it may, and otherwise still answers.
	accessKeeps
	// accessIdles does neither.
	accessIdles
)

// accessProbes try every route and tool. The store holds PLACE-1, which links to PLACE-2,
// and for each SCOPE a fact slot at REVISION.
func accessProbes() []accessProbe {
	var (
		all      = []memex.Location{memex.InRepo, memex.InOutbox, memex.InPersonal}
		project  = all[:2]
		private  = all[1:]
		repo     = all[:1]
		outbox   = all[1:2]
		personal = all[2:]
	)
	const slot = `"entity":"zebra","attribute":"mood","scope":"SCOPE"`
	return []accessProbe{
		{"GET /", "", nil, accessIdles},
		{"GET /assets/js/main.js", "", nil, accessIdles},
		{"GET /api/session", "", nil, accessIdles},
		{"POST /mcp", `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}`, nil, accessIdles},

		{"POST /ask", `{"query":"zebra stripes"}`, all, accessReads},
		{"POST /ask", `{"query":"zebra stripes","scope":"SCOPE"}`, private, accessReads},
		{"POST /hook", `{"event":"start","session_id":"shared"}`, all, accessReads},
		{"POST /hook", `{"event":"compact","session_id":"shared"}`, all, accessReads},
		{"POST /hook", `{"event":"prompt","session_id":"shared","text":"Remember that we count zebra stripes twice"}`, private, accessKeeps},
		{"POST /hook", `{"event":"prompt","session_id":"shared","text":"I prefer tabs to spaces in every project."}`, personal, accessKeeps},
		{"POST /hook", `{"event":"answer","session_id":"shared","text":"It turns out that the cache key ignores the locale."}`, outbox, accessKeeps},
		{"POST /hook", `{"event":"end","session_id":"shared"}`, outbox, accessKeeps},
		{"POST /hook", `{"event":"recall","text":"zebra","limit":20}`, all, accessReads},
		{"POST /hook", `{"event":"get","text":"PLACE-1"}`, all, accessReads},
		{"POST /hook", `{"event":"store","text":"new","scope":"SCOPE"}`, private, accessWrites},

		{"GET /api/board", "", project, accessReads},
		{"GET /api/search?q=zebra", "", all, accessReads},
		{"GET /api/search", "", all, accessReads},
		{"GET /api/search?q=zebra&scope=SCOPE", "", private, accessReads},
		{"GET /api/attention", "", all, accessReads},
		{"GET /api/stats", "", all, accessReads},
		{"GET /api/graph", "", all, accessReads},
		{"GET /api/graph?id=PLACE-1", "", all, accessReads},
		{"GET /api/memories/PLACE-1", "", all, accessReads},
		{"GET /api/memories/PLACE-1/diff", "", all, accessIdles},
		{"GET /api/memories?ids=repo-1,outbox-1,personal-1", "", all, accessReads},
		{"GET /api/search?count=total", "", all, accessReads},
		{"GET /api/tags", "", all, accessReads},
		{"GET /api/uncommitted", "", repo, accessIdles},
		{"GET /api/destination", "", repo, accessIdles},
		{"GET /api/matches?applies_to=**", "", nil, accessIdles},
		{"GET /api/helping", "", nil, accessIdles},
		{"GET /api/folders", "", nil, accessIdles},
		{"POST /logout", "{}", nil, accessIdles},
		{"POST /api/merge-form", `{"id":"PLACE-1"}`, all, accessReads},
		{"POST /api/keep-private", `{"ids":["PLACE-1"]}`, outbox, accessWrites},
		{"GET /api/memories/PLACE-1/history", "", all, accessReads},
		{"POST /api/add", `{"content":"new","scope":"SCOPE"}`, private, accessWrites},
		{"POST /api/edit", `{"id":"PLACE-1","content":"new"}`, all, accessWrites},
		{"POST /api/supersede", `{"id":"PLACE-1","content":"new"}`, all, accessWrites},
		{"POST /api/forget", `{"id":"PLACE-1"}`, all, accessWrites},
		{"POST /api/revalidate", `{"id":"PLACE-1"}`, all, accessWrites},
		{"POST /api/propose", `{"ids":["PLACE-1"]}`, personal, accessWrites},
		{"POST /api/submit", `{"ids":["PLACE-1"],"branch":"new"}`, outbox, accessWrites},
		{"POST /api/promote", `{"id":"PLACE-1"}`, repo, accessWrites},
		{"POST /api/resolve", `{"id":"PLACE-merged"}`, repo, accessWrites},
		{"POST /api/facts/set", `{` + slot + `,"value":"new"}`, private, accessWrites},
		{"POST /api/facts/forget", `{` + slot + `,"expected_revision":"REVISION"}`, private, accessWrites},

		{"memory_add", `{"content":"new","scope":"SCOPE"}`, private, accessWrites},
		{"memory_search", `{"query":"zebra","limit":20}`, all, accessReads},
		{"memory_search", `{"query":"zebra","scope":"SCOPE"}`, private, accessReads},
		{"memory_list", `{"scope":"both","include":"all"}`, all, accessReads},
		{"memory_list", `{"scope":"SCOPE"}`, private, accessReads},
		{"memory_get", `{"id":"PLACE-1"}`, all, accessReads},
		{"memory_get", `{"id":"PLACE-s"}`, all, accessReads}, // a shortened id
		{"memory_supersede", `{"id":"PLACE-1","content":"new"}`, all, accessWrites},
		{"memory_forget", `{"id":"PLACE-1"}`, all, accessWrites},
		{"memory_forget", `{"id":"PLACE-1","soft":true}`, all, accessWrites},
		{"memory_context", `{}`, all, accessReads},
		{"memory_status", `{}`, outbox, accessReads},
		{"memory_submit", `{"ids":["PLACE-1"],"branch":"new"}`, outbox, accessWrites},
		{"memory_propose", `{"ids":["PLACE-1"]}`, personal, accessWrites},
		{"memory_promote", `{"id":"PLACE-1"}`, repo, accessWrites},
		{"memory_resolve", `{}`, repo, accessIdles},
		{"memory_resolve", `{"target":"PLACE-merged"}`, repo, accessWrites},
		{"memory_pr_status", `{}`, repo, accessIdles},
		{"memory_pr_status", `{"apply":true}`, repo, accessWrites},
		{"memory_ask", `{"query":"zebra stripes"}`, all, accessReads},
		{"memory_ask", `{"query":"zebra stripes","scope":"SCOPE"}`, private, accessReads},
		{"memory_relate", `{"from":"PLACE-2","type":"refines","to":"PLACE-1"}`, all, accessWrites},
		{"memory_graph", `{"id":"PLACE-1"}`, all, accessReads},
		{"memory_stale", `{"action":"list"}`, all, accessReads},
		{"memory_stale", `{"action":"flag","id":"PLACE-2","reason":"new"}`, all, accessWrites},
		{"memory_stale", `{"action":"revalidate","id":"PLACE-1"}`, all, accessWrites},
		{"memory_useful", `{"id":"PLACE-2"}`, all, accessWrites},
		{"memory_stats", `{}`, all, accessReads},
		{"fact_apply", `{"scope":"SCOPE","proposal":{"entity":"new","attribute":"a","value":"v","kind":"fact","operation":"assert",` +
			`"source":{"id":"1","text":"t","occurred_at_ms":1700000000000}}}`, private, accessWrites},
		{"fact_inspect", `{` + slot + `}`, private, accessReads},
		{"fact_profile", `{"scope":"SCOPE"}`, private, accessReads},
		{"fact_context", `{"query":"zebra","scope":"SCOPE"}`, private, accessReads},
		{"fact_forget", `{` + slot + `,"expected_revision":"REVISION"}`, private, accessWrites},
	}
}

func (p accessProbe) mentions(word string) bool { return strings.Contains(p.route+p.body, word) }

func (p accessProbe) isTool() bool { return !strings.Contains(p.route, " ") }
