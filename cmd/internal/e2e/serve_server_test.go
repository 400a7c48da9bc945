package e2e

import (
	"bufio"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

func TestServeScripts(t *testing.T) { sandbox.Scripts(t, "serve", nil) }

func TestAskOverHTTPAnswersAsTheCommandDoes(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	token, server := serveToken(s, "agent"), serveStart(t, s, "serve")
	ask := func(body string) serveReply {
		return serveRequest{Route: "POST /ask", Token: token, Body: body}.send(t, server.URL)
	}
	ask(`{"query": "amounts"}`)
	// What changes behind a running server shows in its next answer.
	s.Write(".memex/memories/cents.yaml", "content: Invoice amounts are integer cents\nimportance: 5\n")
	s.Write(".memex/memories/broken.yaml", "")

	overHTTP := ask("\ufeff" + `{"query": "invoice amounts", "scope": "project", "limit": 3}` + "\r\n").Body
	byCommand := s.Run("ask", "invoice amounts", "--scope", "project", "--limit", "3", "--json")
	if diff := cmp.Diff(serveDecode[any](t, byCommand), serveDecode[any](t, overHTTP)); diff != "" || !strings.Contains(overHTTP, "integer cents") || !strings.Contains(overHTTP, "broken.yaml") {
		t.Errorf("%s\n%s", overHTTP, diff)
	}

	for body, want := range map[string]string{
		``:                                "end of JSON input",
		`[]`:                              "of type object",
		`{"query": "a"`:                   "end of JSON input",
		`{"query": "a"} {}`:               "after top-level value",
		`{"question": "a"}`:               "question",
		`{"query": "a", "limit": "many"}`: "limit",
		`{"query": "a", "scope": "all"}`:  "scope",
		"{\"query\": \"\xff\"}":           "UTF-8",
	} {
		reply := ask(body)
		failure := serveDecode[struct {
			Error struct{ Message, Hint string }
		}](t, reply.Body).Error
		if reply.Status != http.StatusBadRequest || !strings.Contains(failure.Message, want) || failure.Hint == "" {
			t.Errorf("%q: %d %s", body, reply.Status, reply.Body)
		}
	}
}

func TestTheLogHoldsNoTextAndNoSecret(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	token, server := serveToken(s, "agent"), serveStart(t, s, "serve")
	requests := []serveRequest{
		{Route: "POST /mcp", Token: token, Body: serveCall("memory_add", `{"content":"the quokka rule"}`)},
		{Route: "POST /mcp", Token: token, Body: serveCall("quokka", `{}`)},
		{Route: "POST /ask", Token: token, Body: `{"query":"quokka"}`},
		{Route: "POST /ask", Token: token, Body: `{"query":"x","scope":"quokka"}`},
		{Route: "POST /hook", Token: token, Body: `{"event":"prompt","session_id":"quokka","text":"remember: the quokka rule"}`},
		{Route: "GET /api/search?q=quokka", Token: token},
		{Route: "GET /api/memories/quokka", Token: token},
		{Route: "GET /quokka", Token: "omx_quokka"},
		{Route: "GET /login?code=quokka"},
		{Route: "QUOKKA /", Header: map[string]string{"Host": "quokka.test"}},
	}
	for _, request := range requests {
		request.send(t, server.URL)
	}
	server.stop()

	log := server.log()
	if strings.Contains(strings.ToLower(log), "quokka") || strings.Contains(log, token) {
		t.Errorf("the log tells too much:\n%s", log)
	}
	type record struct {
		Msg, Route, Token, Tool, Error string
		Status                         int
	}
	seen, count := map[record]bool{}, 0
	for line := range strings.Lines(log) {
		if r := serveDecode[record](t, line); r.Msg == "request" {
			seen[r], count = true, count+1
		}
	}
	refusal := record{"request", "POST /ask", "agent", "", "invalid_input", http.StatusBadRequest}
	call := record{"request", "/mcp", "agent", "memory_add", "", http.StatusOK}
	if count != len(requests) || !seen[refusal] || !seen[call] {
		t.Errorf("the log tells too little:\n%s", log)
	}
}

func TestShutdownFinishesTheRequestInHand(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	token, server := serveToken(s, "agent"), serveStart(t, s, "serve")

	// The server asks for the body once the handler runs; it comes only after the signal.
	body, sender := io.Pipe()
	inHand := make(chan struct{})
	ctx := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{Got100Continue: func() { close(inHand) }})
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, server.URL+"/api/add", body)
	serveMust(t, err)
	request.Header = http.Header{"Authorization": {"Bearer " + token}, "Expect": {"100-continue"}}
	outcome := make(chan string, 1)
	go func() {
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			outcome <- err.Error()
			return
		}
		response.Body.Close()
		outcome <- response.Status
	}()
	select {
	case <-inHand:
	case early := <-outcome:
		t.Fatal(early)
	}
	server.interrupt()
	for !strings.Contains(server.log(), "stopping") {
		time.Sleep(5 * time.Millisecond)
	}
	_, err = io.WriteString(sender, `{"content": "saved while stopping"}`)
	serveMust(t, errors.Join(err, sender.Close()))

	if got := <-outcome; got != "200 OK" || !strings.Contains(s.Run("list"), "saved while stopping") {
		t.Errorf("the request got %s", got)
	}
	serveMust(t, server.cmd.Wait())
}

// serveCertificate writes cert.pem and key.pem, and returns a client that trusts them.
func serveCertificate(t *testing.T, s sandbox.Shell) *http.Client {
	t.Helper()
	donor := httptest.NewTLSServer(nil)
	t.Cleanup(donor.Close)
	certificate := donor.TLS.Certificates[0]
	key, err := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	serveMust(t, err)
	s.Write("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]})))
	s.Write("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	return donor.Client()
}

func TestServeWithTLS(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	client := serveCertificate(t, s)
	s.Run("token", "create", "agent", "--out", "token")
	server := serveStart(t, s, "serve", "--tls-cert", "cert.pem", "--tls-key", "key.pem")

	reply := serveRequest{Route: "GET /healthz", Client: client}.send(t, server.URL)
	if !strings.HasPrefix(server.URL, "https://") || reply.Status != http.StatusOK {
		t.Errorf("%s: %d %s", server.URL, reply.Status, reply.Body)
	}
	if r := s.Try("mcp", "--url", server.URL, "--key-file", "token"); r.Status != 2 || !strings.Contains(r.Stderr, "certificate") {
		t.Errorf("the bridge trusted a stranger: %+v", r)
	}
	if runtime.GOOS == "linux" {
		s.With("SSL_CERT_FILE="+s.Path("cert.pem")).MCP("--url", server.URL, "--key-file", "token").Call("memory_list", nil)
	}
}

func TestABusyPortIsExplained(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	address := strings.TrimPrefix(serveStart(t, s, "serve").URL, "http://")
	if r := s.Try("serve", "--listen", address); r.Status != 2 || r.Stdout != "" || !strings.Contains(r.Stderr, "free port") {
		t.Errorf("%+v", r)
	}
}

func TestUIOpensItsLinkInTheBrowser(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the stand-in is for xdg-open")
	}
	// Not parallel: a process forked while the script is being written could not run it.
	s := sandbox.NewRepo(t)
	s.Write("bin/xdg-open", "#!/bin/sh\necho \"$1\" > opening && mv opening opened\n")
	serveMust(t, os.Chmod(s.Path("bin/xdg-open"), 0o700))
	server := serveStart(t, s.With("PATH="+s.Path("bin")+":"+os.Getenv("PATH")), "ui")
	for {
		if opened, err := os.ReadFile(s.Path("opened")); err == nil {
			if string(opened) != server.URL+"\n" {
				t.Errorf("opened %s, but printed %s", opened, server.URL)
			}
			return
		}
		if log := server.log(); strings.Contains(log, "no browser opened") {
			t.Fatal(log)
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func TestTheServerOutlivesTheReaderOfItsLog(t *testing.T) {
	t.Parallel()
	for _, reader := range []string{"gone", "asleep"} {
		s := sandbox.NewRepo(t)
		cmd := s.Command("open-memex", "serve", "--listen", "127.0.0.1:0")
		out, err := cmd.StdoutPipe()
		serveMust(t, err)
		cmd.Stderr = cmd.Stdout
		serveMust(t, cmd.Start())
		server := &serveProcess{t: t, cmd: cmd}
		url, err := bufio.NewReader(out).ReadString('\n')
		serveMust(t, err)
		if reader == "gone" {
			serveMust(t, out.Close())
		}
		client := &http.Client{Timeout: 20 * time.Second}
		for range 700 { // more lines than a pipe holds
			serveRequest{Route: "GET /healthz", Client: client}.send(t, strings.TrimSpace(url))
		}
		server.stop()
	}
}
