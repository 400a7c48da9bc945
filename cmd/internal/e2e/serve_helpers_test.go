package e2e

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/fakegithub"
	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

// serveProcess is a running `serve` or `ui`.
type serveProcess struct {
	// URL is the first line that it printed.
	URL string

	t       *testing.T
	cmd     *exec.Cmd
	logPath string
}

// serveStart runs the command on a free port, unless args name another, until the test ends.
func serveStart(t *testing.T, s sandbox.Shell, command string, args ...string) *serveProcess {
	t.Helper()
	log, err := os.CreateTemp(t.TempDir(), "log")
	serveMust(t, err)
	defer log.Close()
	cmd := s.Command("open-memex", append([]string{command, "--listen", "127.0.0.1:0"}, args...)...)
	cmd.Stderr = log
	out, err := cmd.StdoutPipe()
	serveMust(t, err)
	serveMust(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the end of the test has killed it
	p := &serveProcess{t: t, cmd: cmd, logPath: log.Name()}
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("%s printed no URL: %v\n%s", command, err, p.log())
	}
	p.URL = strings.TrimSpace(line)
	return p
}

func (p *serveProcess) log() string {
	data, err := os.ReadFile(p.logPath)
	serveMust(p.t, err)
	return string(data)
}

// interrupt is Ctrl-C.
func (p *serveProcess) interrupt() {
	p.t.Helper()
	if runtime.GOOS == "windows" {
		p.t.Skip("Windows cannot send an interrupt")
	}
	serveMust(p.t, p.cmd.Process.Signal(os.Interrupt))
}

// stop interrupts the server, which must then exit cleanly.
func (p *serveProcess) stop() {
	p.t.Helper()
	p.interrupt()
	serveMust(p.t, p.cmd.Wait())
}

// cloneOfGitHub returns a shell in a clone of a repository on the stand-in for GitHub.
func cloneOfGitHub(t *testing.T) (sandbox.Shell, *fakegithub.Hub) {
	t.Helper()
	s := sandbox.New(t)
	hub, err := fakegithub.Start(s.Path("../github"), s.Env)
	serveMust(t, err)
	t.Cleanup(hub.Close)
	s = s.With(hub.Env()...)
	s.Git("clone", "-q", hub.Remote(fakegithub.Owner), ".")
	return s, hub
}

func serveToken(s sandbox.Shell, args ...string) string {
	return strings.TrimSpace(s.Run(append([]string{"token", "create"}, args...)...))
}

// serveRequest is an HTTP request as a test writes it down.
type serveRequest struct {
	// Route is a method and a path.
	Route, Body string
	Token       string
	// Header overrides the defaults, which are those of an MCP client.
	Header map[string]string
	Client *http.Client
}

type serveReply struct {
	Status int
	Header http.Header
	Body   string
}

func (r serveRequest) send(t *testing.T, base string) serveReply {
	t.Helper()
	method, path, _ := strings.Cut(r.Route, " ")
	request, err := http.NewRequestWithContext(t.Context(), method, base+path, strings.NewReader(r.Body))
	serveMust(t, err)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	if r.Token != "" {
		request.Header.Set("Authorization", "Bearer "+r.Token)
	}
	for name, value := range r.Header {
		request.Header.Set(name, value)
	}
	request.Host = r.Header["Host"]
	if r.Header["Transfer-Encoding"] == "chunked" {
		request.ContentLength = -1
	}
	if r.Client == nil {
		r.Client = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	}
	response, err := r.Client.Do(request)
	serveMust(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	serveMust(t, err)
	return serveReply{response.StatusCode, response.Header, string(body)}
}

// cookie returns the header that a browser would send after this reply.
func (r serveReply) cookie() map[string]string {
	pair, _, _ := strings.Cut(r.Header.Get("Set-Cookie"), ";")
	return map[string]string{"Cookie": pair}
}

// serveCall is the body of one MCP tool call.
func serveCall(tool, arguments string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"` + tool + `","arguments":` + arguments + `}}`
}

func serveDecode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func serveMust(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
