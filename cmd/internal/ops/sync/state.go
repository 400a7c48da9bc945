package sync

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// state is what sync remembers. It names commits and holds no text, so a
// forgotten memory leaves nothing behind on this machine.
type state struct {
	Remote string `json:"remote"`
	// Commit is the remote's branch after the last sync: the base of the next merge.
	Commit gitsync.Hash `json:"commit"`
	// Held are the memories that the last sync left alone, each with the older
	// commit that is still its base, if there is one.
	Held map[memex.ID]gitsync.Hash `json:"held,omitempty"`
	// Round counts the syncs. The personal folder holds the count too, so a
	// lower one there shows that it was wiped or restored from a backup.
	Round int `json:"round"`
}

func roundFile(ws *store.Workspace) string {
	return filepath.Join(ws.Place(memex.InPersonal).Path, ".synced")
}

// storeRound is 0 if the folder does not say, which is the safe side.
func storeRound(ws *store.Workspace) int {
	data, _ := os.ReadFile(roundFile(ws))
	round, _ := strconv.Atoi(strings.TrimSpace(string(data)))
	return round
}

// advance saves s as the next round. The folder's count goes first, so that no crash leaves it the lower.
func (s state) advance(ws *store.Workspace) error {
	s.Round = max(s.Round, storeRound(ws)) + 1
	if err := durable.Write(roundFile(ws), []byte(strconv.Itoa(s.Round)+"\n"), durable.Private); err != nil {
		return err
	}
	return s.save(ws)
}

func (s state) baseOf(id memex.ID) gitsync.Hash {
	if commit, held := s.Held[id]; held {
		return commit
	}
	return s.Commit
}

func loadState(ws *store.Workspace) (state, error) {
	var s state
	path := ws.SyncFiles().State
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return state{}, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	if err != nil {
		return state{}, memex.Errorf(memex.CodeUnreadable, "cannot read %s: %w", path, err).
			WithHint("delete it and run `open-memex sync --remote URL`; no memory is lost")
	}
	return s, nil
}

func (s state) save(ws *store.Workspace) error {
	data, err := json.MarshalIndent(s, "", "  ")
	if err != nil {
		return err
	}
	return durable.Write(ws.SyncFiles().State, append(data, '\n'), durable.Private)
}

// lockState admits one sync at a time. The store's own lock is not held across
// the network, so that saving never waits for a remote.
func lockState(ctx context.Context, ws *store.Workspace) (unlock func(), err error) {
	const patience = 2 * time.Minute
	if _, err := ws.Narrow(memex.Personal); err != nil {
		return nil, err
	}
	dir := ws.SyncFiles().Dir
	if err := errors.Join(ws.Writable(), durable.MkdirAll(dir, durable.Private)); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	lock := flock.New(filepath.Join(dir, "lock"))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, memex.Errorf(memex.CodeFailed, "cannot take the lock of sync: %w", err).WithHint("try again when the other sync has finished")
	}
	return func() { _ = lock.Unlock() }, nil // closing the file releases the lock in any case
}
