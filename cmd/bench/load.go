package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	loadClients = 32
	// writeEvery makes one call in this many a memory_add.
	writeEvery = 5
)

// loadSuite has many clients call one `serve` without a pause, for a second a
// round. A failed call or a lost write fails the suite.
func loadSuite(l *lab) error {
	s, err := l.newStore(l.size) // its own, since it will grow
	if err != nil {
		return err
	}
	server, err := s.serve()
	if err != nil {
		return err
	}
	defer server.kill()

	length := time.Duration(l.rounds) * time.Second
	clients, start := make([]loadClient, loadClients), time.Now()
	var group errgroup.Group
	for i := range clients {
		group.Go(func() error { return clients[i].run(server, s, i, start.Add(length)) })
	}
	var held []string
	for third := range time.Duration(3) {
		time.Sleep(time.Until(start.Add(length * (third + 1) / 3)))
		held = append(held, megabytes(memory(server.cmd.Process, resident)))
	}
	if err := group.Wait(); err != nil {
		return err
	}
	server.kill() // an acknowledged write needs no clean shutdown

	var all loadClient
	for _, c := range clients {
		all.searches, all.adds, all.saved = append(all.searches, c.searches...), append(all.adds, c.adds...), append(all.saved, c.saved...)
	}
	if err := s.holds(all.saved); err != nil {
		return err
	}
	l.table(fmt.Sprintf("%d clients on one `serve` for %d s, from %s memories", loadClients, l.rounds, thousands(l.size)), "Call", "Calls", "Median", "p99", "Slowest")
	l.row(spread("`memory_search`", all.searches)...)
	l.row(spread("`memory_add`", all.adds)...)
	l.printf("\nNo call failed. After a kill, the store held all %s acknowledged writes. Resident memory after each third of the run: %s.\n",
		thousands(len(all.saved)), strings.Join(held, ", "))
	return nil
}

func spread(name string, times []time.Duration) []string {
	if slices.Sort(times); len(times) == 0 {
		return []string{name, "0", absent, absent, absent}
	}
	at := func(percent int) string { return duration(times[(len(times)-1)*percent/100]) }
	return []string{name, thousands(len(times)), at(50), at(99), at(100)}
}

// loadClient is one agent, and what it saw.
type loadClient struct {
	searches, adds []time.Duration
	saved          []savedMemory
}

type savedMemory struct{ ID, Content string }

func (c *loadClient) run(server *httpServer, s *store, client int, until time.Time) error {
	for i := client; time.Now().Before(until); i++ {
		query, start := s.query(client*7+i), time.Now()
		if i%writeEvery != 0 {
			if _, err := server.tool("memory_search", object{"query": query.question}); err != nil {
				return err
			}
			c.searches = append(c.searches, time.Since(start))
			continue
		}
		content := fmt.Sprintf("Client %d settled point %d: %s", client, i, query.question)
		id, err := server.tool("memory_add", object{"content": content})
		if err != nil {
			return err
		}
		c.adds, c.saved = append(c.adds, time.Since(start)), append(c.saved, savedMemory{id, content})
	}
	return nil
}

// holds asks a new process for each of the memories.
func (s *store) holds(saved []savedMemory) error {
	out, err := output(s.memex("list", "--json", "--limit", strconv.Itoa(len(saved)+1)))
	if err != nil {
		return err
	}
	var list struct{ Memories []savedMemory }
	if err := json.Unmarshal([]byte(out), &list); err != nil {
		return err
	}
	stored := map[savedMemory]bool{}
	for _, m := range list.Memories {
		stored[m] = true
	}
	if i := slices.IndexFunc(saved, func(m savedMemory) bool { return !stored[m] }); i >= 0 {
		return fmt.Errorf("the acknowledged memory %s is lost", saved[i].ID)
	}
	return nil
}

// httpServer is a running `serve` or `ui`.
type httpServer struct {
	cmd        *exec.Cmd
	client     *http.Client
	url, token string
}

// commit makes the store as a team's would be.
func (s *store) commit() error {
	return cmp.Or(s.git("add", "-A"), s.git("commit", "-qm", "Memories"))
}

func (s *store) serve() (*httpServer, error) {
	token, err := output(s.memex("token", "create", "load"))
	if err := cmp.Or(err, s.commit()); err != nil {
		return nil, err
	}
	return startServer(s.memex("serve", "--listen", "127.0.0.1:0"), strings.TrimSpace(token))
}

func startServer(cmd *exec.Cmd, token string) (*httpServer, error) {
	server := &httpServer{cmd: cmd, token: token, client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: loadClients}}}
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		server.kill()
		return nil, fmt.Errorf("the server printed no URL: %w", err)
	}
	server.url = strings.TrimSpace(line)
	return server, nil
}

// kill may be called twice, and being killed is no failure here.
func (h *httpServer) kill() { _, _ = h.cmd.Process.Kill(), h.cmd.Wait() }

func (h *httpServer) send(method, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequest(method, h.url+path, bytes.NewReader(body)) //nolint:noctx // an interrupt ends the server, and so the call
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	if h.token != "" {
		request.Header.Set("Authorization", "Bearer "+h.token)
	}
	response, err := h.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s %s: %s: %.300s", method, path, response.Status, reply)
	}
	return reply, err
}

// tool returns the first id in the reply, which must have one.
func (h *httpServer) tool(name string, arguments object) (id string, err error) {
	body, err := json.Marshal(object{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": object{"name": name, "arguments": arguments}})
	if err != nil {
		return "", err
	}
	reply, err := h.send(http.MethodPost, "/mcp", body)
	if err != nil {
		return "", err
	}
	_, rest, _ := bytes.Cut(reply, []byte("id="))
	if end := bytes.IndexAny(rest, " .,;\\\""); end > 0 && !bytes.Contains(reply, []byte(`"isError":true`)) {
		return string(rest[:end]), nil
	}
	return "", fmt.Errorf("%s: %.300s", name, reply)
}
