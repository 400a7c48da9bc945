package sync

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// PersonalRequest holds what Sync can be told.
type PersonalRequest struct {
	Remote  string `help:"the repository's <URL>, which is then remembered"`
	Yes     bool   `help:"send deletions that no forget made" flag:"yes y"`
	Restore bool   `help:"bring back memories that were deleted without forget"`
	Request
}

var SyncOp = ops.Op[PersonalRequest, Synced]{
	Run: Sync, Effect: ops.Writes, Remote: true, Command: "sync",
	Failed: func(r Synced) bool { return len(r.Conflicts)+len(r.Disputed) > 0 }, FailedAs: memex.CodeConflict,
	Summary:  "Exchange personal memories with your other machines",
	About:    "They travel through a private git repository of your own, whose history keeps what you forget.",
	Examples: []string{"open-memex sync --remote git@example.com:ann/memories.git", "open-memex sync"},
}

// Synced is the result of Sync.
type Synced struct {
	// Remote has its password masked.
	Remote   string `json:"remote"`
	Received News   `json:"received"`
	Sent     News   `json:"sent"`
	// Conflicts wait for resolve. Each side keeps its version until then.
	Conflicts []memex.ID `json:"conflicts"`
	// Disputed are the fact slots that this sync left with several values.
	Disputed []Slot `json:"disputed"`
}

// Slot names a fact slot.
type Slot struct {
	Entity    string `json:"entity"`
	Attribute string `json:"attribute"`
}

// The remote has personal/ID.yaml, or the same below namespaces/NAME.
const (
	personalFolder   = "personal"
	namespacesFolder = "namespaces"
)

// maxAttempts is how often a sync may lose the race to push.
const maxAttempts = 8

type syncer struct {
	ws      *store.Workspace
	req     PersonalRequest
	state   state
	mirror  *gitsync.Mirror
	folder  string
	commits map[gitsync.Hash]files
}

// Sync merges the personal store with the user's own remote. The store changes
// only after the remote has taken the push, so a failure leaves both as they were.
func Sync(ctx context.Context, ws *store.Workspace, req PersonalRequest) (Synced, error) {
	timeout, err := req.timeout()
	if err != nil {
		return Synced{}, err
	}
	if req.Yes && req.Restore {
		return Synced{}, memex.Errorf(memex.CodeUsage, "--yes sends the deletions, and --restore undoes them").
			WithHint("choose one of the two")
	}
	unlock, err := lockState(ctx, ws)
	if err != nil {
		return Synced{}, err
	}
	defer unlock()
	s := &syncer{ws: ws, req: req, folder: personalFolder, commits: map[gitsync.Hash]files{}}
	if ws.Paths.Data != ws.Paths.Home {
		s.folder = path.Join(namespacesFolder, ws.Settings.Namespace, personalFolder)
	}
	if err := s.chooseRemote(ctx, strings.TrimSpace(req.Remote)); err != nil {
		return Synced{}, err
	}
	// The clone is not kept, since its history would hold what is forgotten.
	clone := filepath.Join(ws.Paths.Sync().Dir, "clone")
	remove := func() error { return os.RemoveAll(clone) } //nolint:forbidigo // git's clone, in no store
	if err := remove(); err != nil {
		return Synced{}, err
	}
	defer func() { _ = remove() }() // or else the next sync does
	if s.mirror, err = gitsync.CloneMirror(ctx, s.state.Remote, clone, timeout); err != nil {
		return Synced{}, err
	}
	for attempt := 1; ; attempt++ {
		result, err := s.exchange(ctx)
		if !errors.Is(err, gitsync.ErrBehind) {
			return result, err
		}
		if attempt == maxAttempts {
			return Synced{}, memex.Errorf(memex.CodeGit, "another machine pushed first, %d times in a row", attempt).
				WithHint("nothing was changed; run `open-memex sync` again")
		}
		time.Sleep(rand.N(time.Duration(attempt) * 100 * time.Millisecond)) //nolint:gosec // jitter
	}
}

func (s *syncer) chooseRemote(ctx context.Context, typed string) (err error) {
	if s.state, err = loadState(s.ws); err != nil {
		return err
	}
	if typed != "" {
		s.state.Remote = rules.AbsoluteRemote(typed, s.ws.Dir, s.ws.Paths.UserHome)
	}
	if s.state.Remote == "" {
		return memex.Errorf(memex.CodeUsage, "sync has no remote yet").WithHint(privateRemoteHint)
	}
	return refuseProjectRemote(ctx, s.ws, typed, s.state.Remote)
}

func (s *syncer) exchange(ctx context.Context) (Synced, error) {
	shown, _, err := s.ws.Mask(s.state.Remote)
	if err = cmp.Or(err, s.checkRemote(ctx)); err != nil {
		return Synced{}, err
	}
	p, err := s.plan(ctx)
	if err == nil && !s.req.Yes {
		err = p.refuseAccident()
	}
	if err != nil {
		return Synced{}, err
	}
	changes, sent, err := p.outgoing(s.folder)
	if err == nil && len(changes) > 0 {
		message := fmt.Sprintf("Sync memories: %d new, %d changed, %d forgotten", len(sent.Arrived), len(sent.Changed), len(sent.Gone))
		err = s.mirror.Publish(ctx, message, changes)
	}
	if err != nil {
		return Synced{}, err
	}
	result := Synced{Remote: shown, Received: noNews(), Sent: sent, Conflicts: []memex.ID{}, Disputed: []Slot{}}
	for _, c := range p.conflicts {
		result.Conflicts = append(result.Conflicts, c.ID)
	}
	err = s.ws.Update(ctx, memex.Personal, func(tx *store.Tx) error {
		if err := p.apply(tx, &result); err != nil {
			return err
		}
		return s.remember(tx, p)
	})
	return result, err
}

// checkRemote refuses a project's repository, and drops the base where a
// missing file would not mean "forgotten": the remote is another one or was
// rewritten, or this machine's store has been wiped or restored.
func (s *syncer) checkRemote(ctx context.Context) error {
	names, err := s.mirror.TopNames(ctx)
	if err = cmp.Or(err, refuseForeignRemote(names)); err != nil || s.state.Commit == "" {
		return err
	}
	related, err := s.mirror.Holds(ctx, s.state.Commit)
	if err == nil && !related {
		s.ws.Warn("forget again whatever comes back", "the remote lacks the history of the last sync, so both sides keep all they have")
	}
	replaced := storeRound(s.ws) < s.state.Round
	if replaced {
		s.ws.Warn("forget again whatever comes back", "the folder of personal memories was removed or replaced since the last sync, so both sides keep all they have")
	}
	if !related || replaced {
		s.state.Commit, s.state.Held = "", nil
	}
	return err
}

// remember makes this sync the base of the next.
func (s *syncer) remember(tx *store.Tx, p plan) error {
	next := state{Remote: s.state.Remote, Commit: s.mirror.Tip.Commit, Held: map[memex.ID]gitsync.Hash{}}
	for _, id := range p.held {
		next.Held[id] = s.state.baseOf(id)
		delete(p.forgotten, id)
	}
	for id := range p.forgotten {
		tx.RemoveFile(filepath.Join(tx.Paths.Sync().Forgotten, string(id)))
	}
	next.Round = max(s.state.Round, storeRound(s.ws)) + 1
	tx.WriteFile(roundFile(s.ws), fmt.Appendln(nil, next.Round))
	return cmp.Or(setAside(tx, p.conflicts), next.save(tx))
}
