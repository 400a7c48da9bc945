package crashtest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/admin"
	"github.com/open-memex/open-memex/cmd/internal/ops/conflicts"
	"github.com/open-memex/open-memex/cmd/internal/ops/digest"
	"github.com/open-memex/open-memex/cmd/internal/ops/facts"
	"github.com/open-memex/open-memex/cmd/internal/ops/follow"
	"github.com/open-memex/open-memex/cmd/internal/ops/importexport"
	"github.com/open-memex/open-memex/cmd/internal/ops/links"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/cmd/internal/ops/setup"
	"github.com/open-memex/open-memex/cmd/internal/ops/stale"
	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
	"github.com/open-memex/open-memex/cmd/internal/ops/sync"
	"github.com/open-memex/open-memex/cmd/internal/ops/tidy"
	"github.com/open-memex/open-memex/cmd/internal/ops/tokens"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
	"github.com/open-memex/open-memex/memex"
)

// operation is a request that writes, and what it needs beyond furnish.
type operation struct {
	run     func(*store.Workspace) error
	prepare func(*storetest.Store)
	// commits says that git's branches and index are a part of the outcome.
	commits bool
}

func call[Request, Result any](op ops.Op[Request, Result], req Request) operation {
	return operation{commits: op.Commits, run: func(ws *store.Workspace) error {
		_, err := op.Run(context.Background(), ws, req)
		return err
	}}
}

func (op operation) given(prepare func(*storetest.Store)) operation {
	op.prepare = prepare
	return op
}

// furnish gives every trial a memory in each source, and some others.
func furnish(s *storetest.Store, random *rand.Rand) {
	s.Put(memex.InRepo, memex.Memory{ID: "shared", Content: "Amounts are cents", ReviewState: memex.Proposed, ProposedBy: "Bob"})
	s.Git("add", ".")
	s.Git("commit", "--message=Share a memory")
	s.Git("switch", "--create", "work")
	s.Put(memex.InOutbox, memex.Memory{ID: "draft", Content: "Retries back off"})
	s.Put(memex.InOutbox, memex.Memory{ID: "successor", Content: "Amounts are decimals", Supersedes: "shared"})
	s.Put(memex.InPersonal, memex.Memory{ID: "mine", Content: "I write table tests"})
	for n := range random.IntN(3) {
		at := []memex.Location{memex.InOutbox, memex.InPersonal}[random.IntN(2)]
		s.Put(at, memex.Memory{ID: memex.ID(fmt.Sprint("other", n)), Content: fmt.Sprint("Queue ", random.Int(), " drains daily")})
	}
}

// operations are named by their command, and then by what is special about them.
func operations() map[string]operation {
	editor := facts.Name{Entity: "me", Attribute: "editor"}
	setEditor := func(s *storetest.Store) { storetest.Run(s, facts.Set, facts.SetRequest{Name: editor, Value: "Helix"}) }
	claude := setup.Request{Clients: []string{"claude"}}
	proposal := `{"entity": "me", "attribute": "drink", "value": "tea", "kind": "fact", "operation": "assert",
		"source": {"id": "s", "text": "I drink tea", "occurred_at_ms": 1700000000000}}`
	return map[string]operation{
		"add":               call(memories.AddOp, memories.AddRequest{Content: "Deploys wait for Monday"}),
		"add, a known text": call(memories.AddOp, memories.AddRequest{Content: "Retries back off"}),
		"edit":              call(memories.EditOp, memories.EditRequest{ID: "shared", Tags: []string{"money"}}),
		"supersede":         call(memories.SupersedeOp, memories.SupersedeRequest{ID: "draft", Content: "Retries stop at 30 s"}),
		"status":            call(memories.StatusOp, memories.StatusRequest{ID: "draft", Status: "archived"}),
		"useful":            call(memories.UsefulOp, memories.UsefulRequest{IDs: []string{"draft", "mine"}}),
		"forget":            call(memories.ForgetOp, memories.ForgetRequest{ID: "mine"}).given(converse("I write table tests, you know")),
		"forget, a submitted successor": call(memories.ForgetOp, memories.ForgetRequest{ID: "successor"}).given(func(s *storetest.Store) {
			storetest.Run(s, submit.Submit, submit.Request{IDs: []string{"successor"}})
		}),
		"relate":           call(links.RelateOp, links.RelateRequest{From: "successor", Type: "supersedes", To: "draft"}),
		"stale":            call(stale.ActOp, stale.ActRequest{Action: "flag", ID: "mine", Reason: "no more"}),
		"stale flag":       call(stale.FlagOp, stale.FlagRequest{ID: "shared", Reason: "we moved on"}),
		"stale revalidate": call(stale.RevalidateOp, stale.RevalidateRequest{IDs: []string{"shared"}, Anchors: []string{"README.md"}}),

		"fact set":    call(facts.SetOp, facts.SetRequest{Name: editor, Value: "Helix"}),
		"fact apply":  call(facts.ApplyOp, facts.ApplyRequest{Proposal: []byte(proposal)}),
		"fact forget": operation{run: forgetSlot(editor)}.given(setEditor),

		"propose":          call(submit.ProposeOp, submit.ProposeRequest{IDs: []string{"mine"}}),
		"submit":           call(submit.SubmitOp, submit.Request{IDs: []string{"draft", "successor"}}),
		"submit, a branch": call(submit.SubmitOp, submit.Request{IDs: []string{"draft"}, Branch: "memories"}),
		"promote":          call(submit.PromoteOp, submit.PromoteRequest{ID: "shared", Commit: true}),
		"resolve":          staging(call(conflicts.ResolveOp, conflicts.ResolveRequest{Target: "shared", Take: []string{"content=theirs"}})).given(conflict),
		"sync":             call(sync.SyncOp, sync.PersonalRequest{}).given(laptop),
		"follow":           call(follow.Op, follow.Request{URL: ".", Name: "acme"}).given(publish),
		"unfollow": call(follow.UnfollowOp, follow.UnfollowRequest{Name: "acme"}).given(func(s *storetest.Store) {
			publish(s)
			storetest.Run(s, follow.Follow, follow.Request{URL: ".", Name: "acme"})
		}),

		"import": {run: importLines(`{"content": "Logs are JSON"}`, `{"content": "I like tea", "scope": "personal"}`)},
		"distill-agents": call(importexport.DistillOp, importexport.DistillRequest{}).given(func(s *storetest.Store) {
			storetest.Run(s, submit.Promote, submit.PromoteRequest{ID: "shared"})
		}),
		"migrate": call(admin.MigrateOp, admin.MigrateRequest{From: "project", To: "project__till__0123456789ab"}),
		"init":    call(setup.InitOp, setup.InitRequest{Request: claude}),
		"uninstall": call(setup.UninstallOp, claude).given(func(s *storetest.Store) {
			storetest.Run(s, setup.Init, setup.InitRequest{Request: claude})
		}),
		"config set":   call(admin.SetOp, admin.SetRequest{Key: "recall_limit", Value: "3"}),
		"token create": call(tokens.CreateOp, tokens.CreateRequest{Name: "ci", Out: "../key"}),
		"token revoke": call(tokens.RevokeOp, tokens.RevokeRequest{Name: "ci"}).given(func(s *storetest.Store) {
			storetest.Run(s, tokens.Create, tokens.CreateRequest{Name: "ci"})
		}),
		"tidy": call(tidy.Op, tidy.Request{Apply: true}).given(func(s *storetest.Store) {
			s.Put(memex.InOutbox, memex.Memory{ID: "draft2", Content: "Retries back off"})
			s.Put(memex.InPersonal, memex.Memory{ID: "mine2", Content: "I write table tests"})
		}),
		// Without a session, since a conversation's log is kept even if a capture fails.
		"hook, captures": {run: prompt("", "Remember that releases are cut on Tuesdays. Remember that I prefer short answers.")},
		"hook, a digest": operation{run: closeIdle}.given(converse("Find out why the till is slow")),
	}
}

func publish(s *storetest.Store) {
	s.Put(memex.InRepo, memex.Memory{ID: "utc", Content: "Times are UTC", ReviewState: memex.Published})
	s.Git("add", ".memex/memories/utc.yaml")
	s.Git("commit", "--message=Publish a memory")
}

func staging(op operation) operation {
	op.commits = true
	return op
}

func prompt(id, text string) func(*store.Workspace) error {
	return func(ws *store.Workspace) error {
		_, err := session.Handle(context.Background(), ws, session.Event{Kind: session.Prompt, Session: id, Text: text})
		return err
	}
}

func converse(text string) func(*storetest.Store) {
	return func(s *storetest.Store) {
		s.Must(prompt("s1", text))
		s.Now = s.Now.AddDate(0, 0, 1)
	}
}

func closeIdle(ws *store.Workspace) error {
	_, err := digest.CloseIdle(context.Background(), ws)
	return err
}

func forgetSlot(name facts.Name) func(*store.Workspace) error {
	return func(ws *store.Workspace) error {
		seen, err := facts.Inspect(context.Background(), ws, facts.InspectRequest{Name: name})
		if err != nil {
			return err
		}
		return call(facts.ForgetOp, facts.ForgetRequest{Name: name, Revision: seen.Result.Revision}).run(ws)
	}
}

func importLines(lines ...string) func(*store.Workspace) error {
	return func(ws *store.Workspace) error {
		stdin := strings.NewReader(strings.Join(lines, "\n"))
		return call(importexport.ImportOp, importexport.ImportRequest{Path: "-", Stdin: stdin}).run(ws)
	}
}

// conflict stops in a merge of two wordings of the shared memory.
func conflict(s *storetest.Store) {
	s.Git("branch", "theirs")
	for _, branch := range []string{"theirs", "work"} {
		s.Git("switch", branch)
		s.Put(memex.InRepo, memex.Memory{ID: "shared", Content: "Amounts are as on " + branch})
		s.Git("commit", "--all", "--message=Reword")
	}
	_ = exec.Command("git", "-C", s.Dir, "merge", "theirs").Run() // it fails, as it should
}

// laptop has forgotten one personal memory, and saved two, since the last sync.
func laptop(s *storetest.Store) {
	remote := sync.PersonalRequest{Remote: filepath.Join(root(s), "remote.git")}
	s.Git("init", "--bare", "--template=", remote.Remote)
	storetest.Run(s, sync.Sync, remote)
	other := *s
	other.Home = filepath.Join(root(s), "laptop")
	storetest.Run(&other, sync.Sync, remote)
	other.Put(memex.InPersonal, memex.Memory{ID: "tea", Content: "I drink tea"})
	other.Put(memex.InPersonal, memex.Memory{ID: "vim", Content: "I use Vim"})
	storetest.Run(&other, memories.Forget, memories.ForgetRequest{ID: "mine"})
	storetest.Run(&other, sync.Sync, remote)
}
