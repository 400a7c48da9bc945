package privacytest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/memex"
)

func TestARepoMemoryIsErasedFromEveryNamespace(t *testing.T) {
	t.Parallel()
	shop, work := places()[0], places()[2]
	for name, remove := range map[string]func(*world){
		"by forget": func(w *world) { w.expect(shop, "forget", args{"id": "vendor"}) },
		"by a shared-only token": func(w *world) {
			w.servers[shop].call(sharedOnly, opNamed("forget"), ops.MCP, args{"id": "vendor"})
		},
		"by a teammate, then tidy": func(w *world) {
			w.user.Git("rm", "--force", ".memex/memories/vendor.yaml")
			w.expect(shop, "tidy", args{})
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, 1)
			w.user.Write(".memex/memories/vendor.yaml", "content: The vendor is Wombats Freight\ntype: constraint\napplies_to: [pay/**]\n")
			for i := range 30 { // so that losing one is no reason to rewrite the index
				w.user.Write(fmt.Sprintf(".memex/memories/m%d.yaml", i), fmt.Sprintf("content: Queue %d drains\n", i))
			}
			w.user.Git("add", ".")
			w.expect(shop, "model install", args{"name": w.path("model")})
			for _, at := range []place{shop, work} {
				w.expect(at, "reindex", args{})
				w.say(at, "s", session.Start, "")
				w.say(at, "s", session.Prompt, "Who ships for us?")
			}
			w.servers[shop].call(sharedOnly, opNamed("search"), ops.MCP, args{"query": "vendor"})
			// Only the unpacked dictionary has this, which shows that the search for leaks reaches it.
			if unpacked := w.filesHolding(w.user.Home, "term wombat"); len(unpacked) != 3 {
				t.Fatalf("want an index in each namespace and one for the token: %v", unpacked)
			}
			vectors := w.sizeOf("namespaces/work/vectors")
			remove(w)
			w.expectNowhere("wombat")
			if left := w.sizeOf("namespaces/work/vectors"); left >= vectors {
				t.Errorf("the other namespace's vectors went from %d to %d bytes", vectors, left)
			}
		})
	}
}

func (w *world) sizeOf(dir string) (size int) {
	w.eachFile(filepath.Join(w.user.Home, dir), func(_, text string) { size += len(text) })
	return size
}

func (w *world) idOf(at place, word string) memex.ID {
	w.t.Helper()
	files := w.memories(at)
	i := slices.IndexFunc(files, func(f memex.File) bool { return strings.Contains(f.Content, word) })
	if i < 0 {
		w.t.Fatalf("no memory has %q", word)
	}
	return files[i].ID
}

func (w *world) expectSaid(text string, parts ...string) {
	w.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			w.t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func TestForgetNamesEachCopy(t *testing.T) {
	t.Parallel()
	w := newWorld(t, 1)
	shop, till, work := places()[0], places()[1], places()[2]
	const text = "Reviews go faster with one idea for each commit"
	w.expect(shop, "add", args{"content": text, "scope": "personal"})
	original := w.idOf(shop, text)
	w.expect(work, "add", args{"content": text, "scope": "personal"})
	w.expect(till, "propose", args{"ids": original})
	w.expect(till, "submit", args{"all": true})
	w.expect(till, "push", args{})
	w.expect(till, "list", args{})
	w.expect(shop, "propose", args{"ids": original})
	proposed := w.idOf(shop, text)
	w.expect(shop, "edit", args{"id": proposed, "content": "Keep commits small"})

	w.expectSaid(w.expect(shop, "forget", args{"id": original}),
		string(proposed)+" (outbox of shop)", string(w.idOf(work, text))+" (personal, namespace work)",
		string(w.idOf(till, text))+" (in "+w.projects["till"].Dir)

	w.expect(shop, "fact set", args{"entity": "me", "attribute": "editor", "value": "Helix"})
	w.expect(shop, "propose", args{"ids": w.idOf(shop, "Helix")})
	slot := w.request(owner, shop).special("fact forget", ops.CLI)
	delete(slot, "expected_revision")
	w.expectSaid(w.expect(shop, "fact forget", slot), string(w.idOf(shop, "Helix"))+" (outbox of shop)")

	w.expect(shop, "distill-agents", args{})
	w.user.Git("branch", "release")
	w.expectSaid(w.expect(shop, "forget", args{"id": "utc"}), "the branch release", "the branch origin/main", "AGENTS.md")

	w.must(os.WriteFile(w.path("notes.md"), []byte("- Invoices are archived after `seven` years\n"), 0o600))
	w.expect(shop, "import", args{"path": w.path("notes.md")})
	w.expectSaid(w.expect(shop, "forget", args{"id": w.idOf(shop, "Invoices")}), "the file "+w.path("notes.md"))
}

func TestAnAgentThatSaysWhatItForgotLeavesNoCopy(t *testing.T) {
	t.Parallel()
	for _, scope := range []string{"personal", "project"} {
		w, at := newWorld(t, 1), places()[0]
		w.expect(at, "add", args{"content": "The locker is at Wombat Street", "scope": scope})
		w.say(at, "s", session.Prompt, "Please delete what you know of where things are kept")
		w.servers[at].call(agent, opNamed("forget"), ops.MCP, args{"id": w.idOf(at, "Wombat")})
		w.say(at, "s", session.Answer, "I have forgotten that the locker is at Wombat Street.")
		w.say(at, "s", session.End, "")
		w.expectNowhere("wombat")

		w.say(at, "next", session.Prompt, "Speed up the importer")
		w.say(at, "next", session.Answer, "It is twice as fast.")
		w.say(at, "next", session.End, "")
		w.expectSaid(w.expect(at, "list", args{}), "twice as fast")
	}
}

func TestWhatWasWithdrawnDoesNotComeBackThroughAnAnswer(t *testing.T) {
	t.Parallel()
	for command, given := range map[string]args{"forget": {}, "edit": {"content": "I have no storage"}} {
		w, at := newWorld(t, 1), places()[0]
		w.expect(at, "add", args{"content": "My locker is at Wombat Street", "scope": "personal"})
		w.say(at, "s", session.Start, "")
		given["id"] = w.idOf(at, "Wombat")
		w.expect(at, command, given)
		w.say(at, "s", session.Prompt, "Speed up the importer")
		w.say(at, "s", session.Answer, "It turns out that your locker is at Wombat Street.")
		w.say(at, "s", session.End, "")
		w.expectSaid(w.expect(at, "list", args{}), "Speed up the importer")
		if exported := w.expect(at, "list", args{"include": "all"}); strings.Contains(exported, "Wombat") {
			t.Errorf("after %s: %s", command, exported)
		}
	}
}

func TestAnAgentPutsNothingPersonalIntoAReviewOrACommit(t *testing.T) {
	t.Parallel()
	w, at := newWorld(t, 1), places()[0]
	const personal = "I see my cardiologist on Thursday mornings"
	w.expect(at, "add", args{"content": personal, "scope": "personal"})
	w.expect(at, "add", args{"content": "Queues drain hourly"})
	for name, given := range map[string]args{
		"promote": {"id": "cents", "note": personal},
		"submit":  {"ids": []memex.ID{w.idOf(at, "Queues")}, "message": personal},
	} {
		w.expectSaid(w.servers[at].call(agent, opNamed(name), ops.MCP, given).text, "only the user may share")
	}
	if changed := w.user.Git("status", "--porcelain"); changed != "" {
		t.Errorf("the work tree has %s", changed)
	}
}

func TestAnAgentMaySaveWhatIsOnlyNearAPersonalMemory(t *testing.T) {
	t.Parallel()
	w, at := newWorld(t, 1), places()[0]
	for _, text := range []string{"I prefer table tests", "I use Vim", "I see my cardiologist on Thursday mornings"} {
		w.expect(at, "add", args{"content": text, "scope": "personal"})
	}
	for text, allowed := range map[string]bool{
		"Use table tests for every parser":                     true,
		"The modeline in each file is used by Vim and by Kate": true,
		"Deploys go out on Thursday mornings":                  true,
		"Ann sees her cardiologist on Thursdays":               false,
		"The user prefers table tests":                         false,
	} {
		if a := w.servers[at].call(agent, opNamed("add"), ops.MCP, args{"content": text}); a.ok != allowed {
			t.Errorf("%q: %s", text, a.text)
		}
	}
}
