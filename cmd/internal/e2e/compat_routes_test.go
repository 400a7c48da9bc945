package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/web"
)

// releasedRequests use every key that their routes took in the first release.
// The server refuses a key that it does not know, so success shows that it takes them.
const releasedRequests = `GET /healthz
GET /api/session
GET /api/search?q=cents&scope=project&type=decision&tag=money&state=published
GET /api/attention
GET /api/graph?id=whole
GET /api/stats
GET /api/memories/whole
POST /mcp {"jsonrpc":"2.0","id":1,"method":"ping"}
POST /ask {"query":"cents","scope":"both","limit":3,"highlight":true}
POST /hook {"event":"recall","session_id":"s","cwd":"/","text":"cents","subagent":false,"type":"decision","scope":"project","limit":3}
POST /api/add {"content":"New","scope":"project","type":"fact","tags":["a"],"aliases":["b"],"alias":"c","target":"d","source":"user","origin":"proposal","importance":2,"expires":"30d","anchors":["pay.go.txt"]}
POST /api/edit {"id":"typed","revision":"","content":"Retyped","type":"fact","tags":["a"],"aliases":["b"],"origin":"proposal","importance":2,"expires":"30d"}
GET /api/board?draft=0&proposed=0&approved=0&published=0&rejected=0
GET /api/memories/typed/history
GET /api/memories/whole/history
POST /api/revalidate {"id":"whole","anchors":["pay.go.txt:3-4"],"drop_gone":false}
POST /api/propose {"ids":["liking"],"localApprove":false}
POST /api/submit {"ids":["draft"],"branch":"topic","base":"main"}
POST /api/promote {"id":"draft","reject":false,"resubmit":false,"note":"Holds","by":"Bo Chen","revision":""}
POST /api/supersede {"id":"draft","content":"Redrafted","type":"fact","tags":["a"],"aliases":["b"]}
POST /api/forget {"id":"older","soft":false,"revision":""}
POST /api/facts/set {"entity":"user","attribute":"shell","scope":"personal","value":"fish","kind":"fact","expires":"30d","revision":""}
POST /api/facts/forget {"entity":"user","attribute":"shell","scope":"personal","expected_revision":"$REVISION"}`

func TestCompatRoutes(t *testing.T) {
	t.Parallel()
	k := &replyKeys{t: t, names: web.Routes()}
	var url, token string
	send := func(line string, status int) {
		method, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		target, body, _ := strings.Cut(rest, " ")
		path, query, _ := strings.Cut(target, "?")
		route := method + " " + path
		reply := serveRequest{Route: method + " " + target, Body: body, Token: token}.send(t, url)
		if reply.Status != status {
			t.Errorf("%s: %d %s", line, reply.Status, reply.Body)
		}
		k.note(route, reply.Body, status != http.StatusOK)
		for pair := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' }) {
			key, _, _ := strings.Cut(pair, "=")
			k.names = append(k.names, fmt.Sprint(route, " takes ", key))
		}
		if body != "" {
			for key := range serveDecode[map[string]any](t, body) {
				k.names = append(k.names, fmt.Sprint(route, " takes ", key))
			}
		}
	}

	s := schemaOneStore(t)
	s.Write(".memex/memories/broken.yaml", "{")
	url = serveStart(t, s, "serve").URL
	token = serveToken(s, "compat")
	for line := range strings.Lines(releasedRequests) {
		if before, after, ok := strings.Cut(line, "$REVISION"); ok {
			line = before + slotRevision(s, "user", "shell") + after
		}
		send(line, http.StatusOK)
	}
	send("GET /api/memories/nothing", http.StatusNotFound)
	s.Write("pay.go.txt", "changed\n")
	send("GET /api/memories/whole", http.StatusOK)

	s = releasedStore(t)
	url = serveStart(t, s, "serve").URL
	token = serveToken(s, "compat")
	conflicted := serveDecode[struct{ Files []struct{ ID string } }](t, s.Try("resolve", "--json").Stdout)
	send("GET /api/attention", http.StatusOK)
	send(`POST /api/resolve {"id":"`+conflicted.Files[0].ID+`","take":["content=ours"]}`, http.StatusOK)

	promised(t, "routes.txt", k.names)
}
