//go:build wine

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/open-memex/open-memex/cmd/internal/encoder"
	"github.com/open-memex/open-memex/cmd/internal/hub"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/sandbox"
	"github.com/open-memex/open-memex/memex"
)

func TestWineKeepsTextAsItWasTyped(t *testing.T) {
	t.Parallel()
	s := wineRepo(t)
	const quoted = `Zoë 说 "hi" to C:\tmp\ at 100% 🙂`
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Piped by PowerShell: café\r\n")
	serveMust(t, err)
	for id, want := range map[string]string{
		s.Add(quoted): quoted,
		s.Input("Two lines\r\nfrom Notepad\r\n").Add("-"): "Two lines\nfrom Notepad",
		s.Input(wide).Add("-"):                            "Piped by PowerShell: café",
	} {
		var got memex.Memory
		if s.JSON(&got, "get", id); got.Content != want {
			t.Errorf("got %q, want %q", got.Content, want)
		}
	}
	s.Write(".memex/memories/hand.yaml", "\ufeffid: hand\r\ncontent: |\r\n  The wombat is written by hand.\r\n")
	wineWant(t, "the search", s.Run("search", "café wombat"), "Piped", "by hand")
}

func TestWineTakesAMemoryThroughItsLife(t *testing.T) {
	t.Parallel()
	s := wineRepo(t)
	first := s.Add("The quokka retries three times", "--anchor", `pay\retry.go:3`, "--anchor", onDrive(s.Path("pay/retry.go")))
	var got memex.Memory
	if s.JSON(&got, "get", first); len(got.Anchors) != 2 || got.Anchors[0].Path != "pay/retry.go" || got.Anchors[1].Path != "pay/retry.go" {
		t.Errorf("the anchors are %+v", got.Anchors)
	}
	s.Run("edit", first, "The quokka retries four times")
	otherCase := strings.ToLower(onDrive(s.Path("pay")))
	wineWant(t, "a search from "+otherCase, s.Run("-C", otherCase, "search", "quokka"), "four times")

	var second struct{ ID string }
	s.JSON(&second, "supersede", first, "The quokka retries five times")
	if found := s.Run("search", "quokka"); !strings.Contains(found, "five") || strings.Contains(found, "four") {
		t.Errorf("after supersede:\n%s", found)
	}
	s.Run("reindex")
	s.Run("export", "--out", `..\all.jsonl`)
	s.Run("forget", first, second.ID)
	if files := s.FilesHolding(s.Data, "quokka"); len(files) > 0 {
		t.Errorf("after forget it is in %q", files)
	}
	s.Run("--namespace", "copy", "import", `..\all.jsonl`)
	wineWant(t, "the copy", s.Run("--namespace", "copy", "search", "quokka"), "five")
}

func TestWineStartsAnEditorWhosePathHasASpace(t *testing.T) {
	t.Parallel()
	s := wineRepo(t)
	id := s.Add("Before the editor")
	s.Write("../my editor.bat", "@echo content: After the editor with %1>%2\r\n")
	s.With(`EDITOR="..\my editor.bat" --wait`).Run("edit", id)
	wineWant(t, "the memory", s.Run("get", id), "After the editor with --wait")
}

func TestWineNeverTakesADeviceForAMemory(t *testing.T) {
	t.Parallel()
	s := wineRepo(t)
	s.Write("../in.jsonl", `{"id": "con", "content": "A console"}`+"\n"+`{"id": "fine", "content": "A plain one"}`+"\n")
	r := s.Try("import", `..\in.jsonl`)
	wineWant(t, "the import", r.Stdout+r.Stderr, "con is the name of a device")
	if list := s.Run("list"); !strings.Contains(list, "A plain one") || strings.Contains(list, "A console") {
		t.Errorf("it holds:\n%s", list)
	}
}

// Windows refuses to replace a file that is being read, and to read one that is being replaced.
func TestWineParallelWritersAndReadersLoseNothing(t *testing.T) {
	t.Parallel()
	const writers, rounds = 4, 10
	s := wineRepo(t)
	shared := s.Add("Every writer edits this note")
	call := func(agent sandbox.Agent, tool string, args sandbox.Args) string {
		reply, failed := agent.Try(tool, args)
		if failed || strings.Contains(reply, "arning") {
			t.Errorf("%s: %s", tool, reply)
		}
		return reply
	}
	run := func(args ...string) {
		if r := s.Try(args...); r.Status != 0 || r.Stderr != "" {
			t.Errorf("%q: %+v", args, r)
		}
	}
	var writing, reading sync.WaitGroup
	done := make(chan struct{})
	for range 2 {
		reader := s.MCP()
		reading.Go(func() {
			for {
				select {
				case <-done:
					return
				default:
					wineWant(t, "a read", call(reader, "memory_get", sandbox.Args{"id": shared}), "edits this")
					wineWant(t, "a search", call(reader, "memory_search", sandbox.Args{"query": "edits"}), "edits this")
				}
			}
		})
	}
	for writer := range writers {
		agent := s.MCP()
		writing.Go(func() {
			for n := range rounds {
				run("add", fmt.Sprintf("Writer %d saved number %d", writer, n))
				run("edit", shared, fmt.Sprintf("Every writer edits this note, now %d in round %d", writer, n))
				passing := call(agent, "memory_add", sandbox.Args{"content": fmt.Sprintf("Passing thought %d of %d", n, writer)})
				call(agent, "memory_forget", sandbox.Args{"id": sandbox.FirstID(passing)})
			}
		})
	}
	writing.Wait()
	close(done)
	reading.Wait()
	var page memories.Page
	if s.JSON(&page, "list"); page.Total != 1+writers*rounds {
		t.Errorf("got %d memories, want %d", page.Total, 1+writers*rounds)
	}
}

func TestWineSearchesWithAModelThatIsReplacedWhileInUse(t *testing.T) {
	t.Parallel()
	s := wineRepo(t)
	model, _ := hub.Named("minilm")
	client := hub.Client{Endpoint: os.Getenv("HF_ENDPOINT"), Progress: func(int, int) {}}
	for _, file := range []string{encoder.ConfigFile, encoder.PoolingFile, encoder.TokenizerFile, encoder.WeightsFile} {
		data, err := client.Read(t.Context(), model, file)
		serveMust(t, err)
		s.Write("../my model/"+file, string(data))
	}
	const memory, query = "Our kitten naps on a couch", "feline dozing upon furniture"
	s.Add(memory)
	s.Add("Invoices are numbered without gaps")
	server := s.MCP()
	serverFinds := func() bool {
		return strings.Contains(server.Call("memory_search", sandbox.Args{"query": query}), memory)
	}
	if serverFinds() {
		t.Fatal("words alone find it")
	}
	for range 2 {
		s.Run("model", "install", `..\my model`)
		wineWant(t, "the search", s.Run("search", query), memory)
		if !serverFinds() {
			t.Error("the server does not use the model")
		}
	}
	s.Run("model", "remove")
	if _, err := os.Stat(filepath.Join(s.Data, "model")); err == nil || serverFinds() {
		t.Error("the model is still there")
	}
}

func TestWineServes(t *testing.T) {
	t.Parallel()
	s := wineRepo(t)
	token := serveToken(s, "laptop")
	server := serveStart(t, s, "serve")
	save := serveRequest{Route: "POST /mcp", Token: token, Body: serveCall("memory_add", `{"content": "Came over HTTP"}`)}
	if reply := save.send(t, server.URL); reply.Status != http.StatusOK {
		t.Errorf("with a token: %+v", reply)
	}
	wineWant(t, "the list", s.Run("list"), "Came over HTTP")
	s.Run("token", "revoke", "laptop")
	if reply := save.send(t, server.URL); reply.Status != http.StatusUnauthorized {
		t.Errorf("with a revoked token: %+v", reply)
	}
}
