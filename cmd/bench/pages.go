package main

import (
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// pagesSuite times each page's data beside a whole `search` process: on the usual
// store, and on one where half of the memories are anchored and a tenth are in doubt.
func pagesSuite(l *lab) error {
	plain, err := l.newStore(l.size)
	if err != nil {
		return err
	}
	if err := plain.commit(); err != nil {
		return err
	}
	if err := plain.timePages("The pages' data"); err != nil {
		return err
	}
	tree, err := l.newBigTree(l.size, l.size)
	if err != nil {
		return err
	}
	anchored := &store{user: tree.user, memories: make([]memex.Memory, l.size), queries: plain.queries}
	return anchored.timePages("The pages' data, with half of the memories anchored in " + thousands(l.size) + " files")
}

func (s *store) timePages(title string) error {
	const conversations = 20
	for i := range conversations {
		hook := s.memex("hook", "opencode")
		hook.Stdin = strings.NewReader(fmt.Sprintf(`{"event":"start","session_id":"%d"}`, i))
		if _, err := output(hook); err != nil {
			return err
		}
	}
	server, err := s.signIn()
	if err != nil {
		return err
	}
	defer server.kill()
	files, err := output(s.command("git", "ls-files", ".memex/memories"))
	if err != nil {
		return err
	}
	id := strings.TrimSuffix(strings.TrimPrefix(strings.Fields(files)[0], ".memex/memories/"), ".yaml")
	page := func(label, path string) named {
		return named{label, func(int) error {
			_, err := server.send(http.MethodGet, "/api/"+path, nil)
			return err
		}}
	}
	return s.lab.againstSearch(title, s, s.lab.rounds,
		page("The survey, after a page is drawn", "attention?survey=true"),
		page("Inbox", "board"),
		page("Search, at each key", "search?q=the+conf"),
		page("Search, without words", "search"),
		page("A memory", "memories/"+id),
		page("Needs attention", "attention"),
		page("Graph", "graph?limit=30"),
		page("Statistics", "stats"),
		page("Is it helping: conversations", "helping"),
		page("Is it helping: folders", "folders"),
	)
}

// signIn runs `ui` and follows its link, since only the owner gets all of the pages.
func (s *store) signIn() (*httpServer, error) {
	server, err := startServer(s.memex("ui", "--no-browser", "--listen", "127.0.0.1:0"), "")
	if err != nil {
		return nil, err
	}
	server.client.Jar, _ = cookiejar.New(nil) // it fails for no options
	if _, err := server.send(http.MethodGet, "", nil); err != nil {
		server.kill()
		return nil, err
	}
	server.url, _, _ = strings.Cut(server.url, "/login")
	return server, nil
}
