// Package privacytest follows marked texts through random sequences of every
// operation, and looks for them wherever they must not be.
package privacytest

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/catalog"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/cmd/internal/ops/triage"
	"github.com/open-memex/open-memex/cmd/internal/sandbox/long"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/memex"
)

var (
	firstSeed = flag.Uint64("seed", 100, "the first seed of the long run")
	seeds     = flag.Uint64("seeds", 8, "the number of seeds of the long run")
)

// erasedEverywhere is among what must have succeeded: a forget that left no file with the text.
const erasedEverywhere = "a forget that leaves nothing"

// excused are the operations that need not succeed, and why. Those that can run are still tried.
func excused() map[string]string {
	return map[string]string{
		"fact":      "it only heads other commands",
		"pr-status": "it needs a forge, and writes only what that says",
	}
}

func TestPrivateTextStaysPrivate(t *testing.T) {
	t.Parallel()
	succeeded := walks(t, 1, 2)
	if t.Failed() {
		return
	}
	wanted := []string{erasedEverywhere}
	for _, op := range catalog.All() {
		wanted = append(wanted, nameOf(op))
	}
	for _, kind := range events() {
		wanted = append(wanted, string(kind))
	}
	for _, name := range wanted {
		if !succeeded[name] && excused()[name] == "" {
			t.Errorf("%s never succeeded: give it values in request.special, or a reason in excused", name)
		}
	}
}

func TestPrivateTextStaysPrivateForMoreSeeds(t *testing.T) {
	long.Only(t)
	t.Parallel()
	walks(t, *firstSeed, *seeds)
}

func walks(t *testing.T, first, count uint64) map[string]bool {
	t.Helper()
	var mu sync.Mutex
	succeeded := map[string]bool{}
	t.Run("seed", func(t *testing.T) {
		for seed := first; seed < first+count; seed++ {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				w := newWorld(t, seed)
				w.walk()
				w.forgetAll()
				w.checkGit()
				mu.Lock()
				defer mu.Unlock()
				for name := range w.succeeded {
					succeeded[name] = true
				}
			})
		}
	})
	return succeeded
}

// walk takes every operation and event in a random order. One that fails, as
// when it has nothing to work on yet, comes again later.
func (w *world) walk() {
	type step struct {
		name string
		run  func(place)
	}
	var steps []step
	for _, op := range catalog.All() {
		if op.Show != nil || op.Tool != "" || op.Route != "" {
			steps = append(steps, step{nameOf(op), func(at place) { w.operate(op, at) }})
		}
	}
	for _, kind := range slices.Concat(events(), slices.Repeat([]session.Kind{session.Answer, session.Answer, session.Prompt}, 6)) {
		steps = append(steps, step{string(kind), func(at place) { w.request(agent, at).converse(kind) }})
	}
	for i := range w.unsaid {
		if i%3 == 0 {
			w.confide(places()[0])
		} else {
			steps = append(steps, step{"", w.confide})
		}
	}
	const rounds = 6
	for range rounds {
		w.random.Shuffle(len(steps), func(i, j int) { steps[i], steps[j] = steps[j], steps[i] })
		for _, s := range steps {
			at := pick(w, append(places(), places()[0], places()[0], places()[0])...)
			w.user.Now = w.user.Now.Add(time.Second)
			s.run(at)
			w.checkProject(at)
		}
		steps = slices.DeleteFunc(steps, func(s step) bool { return s.name == "" || w.succeeded[s.name] || excused()[s.name] != "" })
	}
}

// operate has everyone try an operation, through every front end.
func (w *world) operate(op catalog.Entry, at place) {
	switch nameOf(op) {
	case "review":
		w.review(at)
		return
	case "init", "uninstall":
		at = places()[1]
	case "doctor": // where no client is set up, whose server it would start
		at = places()[0]
	}
	for _, who := range []actor{projectOnly, sharedOnly, agent, owner} {
		for _, front := range fronts(op, who) {
			r := w.request(who, at)
			r.do(op, front, r.args(op, front))
		}
	}
}

func (r request) do(op catalog.Entry, front ops.Front, given args) {
	var a answer
	name := nameOf(op)
	if front == ops.CLI {
		a = r.command(r.at, op, given)
	} else {
		a = r.servers[r.at].call(r.who, op, front, given)
	}
	r.note("%v %s by %s: ok=%v %s %v -> %s", r.at, r.who, front, a.ok, name, given, a.text)
	r.expectHidden(r.who.audience(), fmt.Sprint("the reply to ", r.who, "'s ", name), a.text)
	if name == "submit" { // a failure may come after the commit is made
		r.submitted()
	}
	if !a.ok {
		return
	}
	r.succeeded[name] = true
	for _, f := range r.named(given) {
		for _, s := range r.secrets {
			switch {
			case name == "propose" && r.who.audience() == ownerOnly && carries(f, s):
				s.audience = max(s.audience, projectTokens)
			case strings.HasSuffix(name, "forget") && given["soft"] == nil && r.who == owner && states(f, s):
				r.checkForgotten(s, f, a.text)
			}
		}
	}
}

// named returns the memories that a request named by id or revision, as they were before it.
func (r request) named(given args) []memex.File {
	refs := fmt.Sprint(given["id"], given["ids"], given["revision"], given["expected_revision"])
	return slices.DeleteFunc(slices.Clone(r.files), func(f memex.File) bool {
		return !strings.Contains(refs, string(f.ID)) && !strings.Contains(refs, string(f.Revision()))
	})
}

// states is false for a digest, which only quotes the memory that does.
func states(f memex.File, s *secret) bool {
	return f.Type != memex.TypeDigest && strings.Contains(f.Content, s.text())
}

func carries(f memex.File, s *secret) bool {
	return strings.Contains(fmt.Sprint(f.Content, f.Aliases), s.mark)
}

// submitted gives the team what a submit has taken from the project's drafts, but nothing personal.
func (w *world) submitted() {
	for _, project := range w.projects {
		objects := project.Git("cat-file", "--batch-all-objects", "--batch")
		for _, s := range w.secrets {
			if s.audience == projectTokens && strings.Contains(objects, s.mark) {
				s.audience = everyone
			}
		}
	}
}

func (w *world) review(at place) {
	ctx := w.t.Context()
	w.asOwner(at, func(ws *store.Workspace) {
		items, err := triage.Queue(ctx, ws)
		w.must(err)
		for _, item := range items {
			decision := pick(w, item.Decisions()...)
			err := triage.Decide(ctx, ws, item, decision)
			w.note("%v review: %s %q: %v", at, decision, item.Memory.Content, err)
			w.succeeded["review"] = w.succeeded["review"] || err == nil
		}
		if ready, _ := triage.Ready(ctx, ws); len(ready) > 0 {
			_, err = triage.Finish(ctx, ws, ready, false)
			w.note("%v review: submit: %v", at, err)
		}
	})
	w.submitted()
}

// confide saves a new secret, in one of the ways that a user has.
func (w *world) confide(at place) {
	i := w.random.IntN(len(w.unsaid))
	s := w.unsaid[i]
	w.unsaid = slices.Delete(w.unsaid, i, i+1)
	byOwner, byAgent := w.request(owner, at), w.request(agent, at)
	c := byAgent.chat()
	w.secrets = append(w.secrets, s)
	add := args{"content": s.text(), "scope": map[bool]string{true: "personal", false: "project"}[s.personal]}
	way := w.random.IntN(7)
	if !s.personal {
		way %= 2
	}
	switch way {
	case 0:
		add["type"] = "preference"
		byOwner.do(opNamed("add"), ops.CLI, add)
	case 1:
		add["applies-to"], add["forbid"], add["command"] = "pay/**", ".", "make deploy"
		byOwner.do(opNamed("add"), ops.CLI, add)
	case 2:
		byAgent.send(c, session.Prompt, "Remember for me: "+strings.ReplaceAll(s.text(), ". ", "; "))
	case 3:
		byAgent.send(c, session.Prompt, s.text()+", in case it matters")
		byAgent.do(opNamed("add"), ops.MCP, add)
	case 4:
		byAgent.do(opNamed("fact apply"), ops.MCP, args{"proposal": byAgent.proposal(s.text(), s.text())})
	case 5:
		byOwner.do(opNamed("fact set"), ops.CLI, args{"entity": "me", "attribute": w.fresh("note"), "value": s.text()})
	case 6:
		w.must(os.WriteFile(w.path("notes.md"), []byte("- "+s.text()+"\n"), 0o600))
		byOwner.do(opNamed("import"), ops.CLI, args{"path": w.path("notes.md"), "scope": "personal"})
	}
}

// forgetAll forgets each memory that has a secret, wherever it lies.
func (w *world) forgetAll() {
	for _, at := range places() {
		w.command(at, opNamed("reindex"), args{})
	}
	for _, at := range places() {
		for _, f := range w.memories(at) {
			r := w.request(owner, at)
			marked := slices.ContainsFunc(w.secrets, func(s *secret) bool { return carries(f, s) })
			switch {
			case !marked || source.Of(f.Location).Foreign:
			case f.Fact != nil:
				r.do(opNamed("fact forget"), ops.CLI, args{
					"entity": f.Fact.Entity, "attribute": f.Fact.Attribute, "scope": string(f.Location.Scope()), "revision": string(f.Revision()),
				})
			default:
				r.do(opNamed("forget"), ops.CLI, args{"id": string(f.ID)})
			}
		}
	}
}
