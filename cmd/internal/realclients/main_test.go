//go:build clients

package realclients

import (
	"bytes"
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

func TestMain(m *testing.M) { sandbox.Main(m) }

// patience bounds every wait. It is only ever reached by a failure.
const patience = 6 * time.Minute

const (
	preference = "I prefer tabs over spaces in every language."
	gist       = "tabs over spaces"

	skillDescription = "long-term memories with open-memex"
)

// user has one client, a scripted model, a scratch home and a repository.
type user struct {
	sandbox.Shell
	t      *testing.T
	model  *model
	kind   client
	client string // the path of its command
}

// installed returns a path in the folder where .ci/clients has put a client.
func installed(path ...string) string {
	return filepath.Join(os.Getenv("OPEN_MEMEX_CLIENTS"), filepath.Join(path...))
}

// newUser finds the client that .ci/clients installed, and never the developer's own.
func newUser(t *testing.T, c client) *user {
	t.Helper()
	command := installed(c.name, "node_modules", ".bin", c.command)
	if _, err := os.Stat(command); err != nil || !filepath.IsAbs(command) {
		t.Fatalf("%s is not installed for the tests: run them with .ci/clients", c.name)
	}
	onlyLoopback(t)
	u := &user{Shell: sandbox.NewRepo(t), t: t, model: newModel(t), kind: c, client: command}
	c.prepare(u)
	return u
}

// setUp runs `init`, and takes the steps that it leaves to the user.
func (u *user) setUp(flags ...string) {
	u.Run(append([]string{"init", "--client", u.kind.command, "--yes"}, flags...)...)
	if u.kind.trust != nil {
		u.kind.trust(u)
	}
}

// say has a conversation of one prompt, and returns the requests to the model.
func (u *user) say(prompt string) []request {
	u.t.Helper()
	return u.converse(u.kind.args(prompt)...)
}

// process is a program in the background. It and its children end with the test.
type process struct {
	cmd *exec.Cmd
	log string
}

func (u *user) start(program string, args ...string) process {
	u.t.Helper()
	log, err := os.CreateTemp(u.Root, "log-")
	u.must(err)
	defer log.Close()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = u.Dir, u.Env, log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	u.must(cmd.Start())
	p := process{cmd, log.Name()}
	u.t.Cleanup(func() {
		p.kill()
		cancel()
		if u.t.Failed() {
			u.t.Logf("%s %q printed:\n%.4000s", filepath.Base(program), args, p.output())
		}
	})
	return p
}

func (p process) kill() {
	_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL) // the group may be gone
	_ = p.cmd.Wait()
}

func (p process) output() string {
	data, _ := os.ReadFile(p.log)
	return string(data)
}

// run runs the client to its end, and returns what it printed.
func (u *user) run(args ...string) string {
	u.t.Helper()
	p := u.start(u.client, args...)
	if err := p.cmd.Wait(); err != nil {
		u.t.Fatalf("%q: %v", args, err)
	}
	return p.output()
}

// converse runs the client, and returns its requests to the model.
func (u *user) converse(args ...string) []request {
	u.t.Helper()
	u.run(args...)
	return u.requests()
}

func (u *user) requests() []request {
	u.t.Helper()
	requests := u.model.take()
	if len(requests) == 0 {
		u.t.Fatal("the model was not called")
	}
	return requests
}

// url waits for a server to print its address.
func (u *user) url(p process) (url string) {
	u.t.Helper()
	u.await("a server's address", func() bool {
		_, rest, _ := bytes.Cut([]byte(p.output()), []byte("http://"))
		address, _, complete := bytes.Cut(rest, []byte("\n"))
		url = "http://" + strings.TrimSpace(string(address))
		return complete
	})
	return url
}

func (u *user) await(what string, done func() bool) {
	u.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// stored returns the texts of the memories that `list` gives with these flags.
func (u *user) stored(flags ...string) []string {
	u.t.Helper()
	var list struct{ Memories []struct{ Content string } }
	u.JSON(&list, append([]string{"list", "--scope", "both", "--include", "all"}, flags...)...)
	texts := []string{}
	for _, m := range list.Memories {
		texts = append(texts, m.Content)
	}
	return texts
}

func (u *user) digests() []string { return u.stored("--type", "digest") }

func (u *user) must(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

// want checks how often part occurs in text.
func (u *user) want(what, text, part string, times int) {
	u.t.Helper()
	if got := strings.Count(text, part); got != times {
		u.t.Errorf("%s holds %q %d times, want %d:\n%s", what, part, got, times, excerpt(text))
	}
}

func (u *user) wantSome(what, text, part string) {
	u.t.Helper()
	u.want(what, text, part, max(1, strings.Count(text, part)))
}

func withoutStyles(text string) string {
	return regexp.MustCompile(`\x1b\[[0-9;?]*[a-zA-Z]`).ReplaceAllString(text, "")
}

// freePort is for opencode, which takes port 0 to mean 4096.
func freePort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return port
}

// excerpt shortens a request to its lines that can tell why a test failed.
func excerpt(text string) string {
	if len(text) < 1000 {
		return text
	}
	return strings.Join(regexp.MustCompile(`(?s)(<|u003c)open-memex.{0,600}`).FindAllString(text, -1), "\n…\n")
}
