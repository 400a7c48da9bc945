package sync

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/lock"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/internal/osfile"
	"github.com/open-memex/open-memex/memex"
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
	return filepath.Join(ws.Source(memex.InPersonal).Path, ".synced")
}

// storeRound is 0 if the folder does not say, which is the safe side.
func storeRound(ws *store.Workspace) int {
	data, _ := osfile.Read(roundFile(ws))
	round, _ := strconv.Atoi(strings.TrimSpace(string(data)))
	return round
}

func (s state) baseOf(id memex.ID) gitsync.Hash {
	if commit, held := s.Held[id]; held {
		return commit
	}
	return s.Commit
}

func loadState(ws *store.Workspace) (state, error) {
	var s state
	path := ws.Paths.Sync().State
	data, err := osfile.Read(path)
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

func (s state) save(tx *store.Tx) error {
	data, err := json.MarshalIndent(s, "", "  ")
	tx.WriteFile(tx.Paths.Sync().State, append(data, '\n'))
	return err
}

// lockState admits one sync at a time. No other writer needs this lock, so saving never waits for a remote.
func lockState(ctx context.Context, ws *store.Workspace) (lock.Release, error) {
	_, err := ws.Access.Narrow(memex.Personal)
	if err := cmp.Or(err, ws.Access.Writable()); err != nil {
		return nil, err
	}
	return lock.Take(ctx, filepath.Join(ws.Paths.Sync().Dir, "lock"))
}
