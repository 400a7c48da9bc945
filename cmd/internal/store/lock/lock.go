// Package lock keeps processes apart with file locks, for which they wait asleep.
package lock

import (
	"context"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// patience is long enough for another process's import or commit hooks.
const patience = 2 * time.Minute

// Release ends the hold on a lock.
type Release func()

// Take waits for the lock at path. With a ctx that has ended, it only tries.
func Take(ctx context.Context, path string) (Release, error) {
	file := flock.New(path)
	return take(ctx, file, file.TryLock, file.Lock)
}

// Share is Take for a lock that many may hold at once.
func Share(ctx context.Context, path string) (Release, error) {
	file := flock.New(path)
	return take(ctx, file, file.TryRLock, file.RLock)
}

// NoWait returns a context with which a lock is only tried.
func NoWait() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

func take(ctx context.Context, file *flock.Flock, try func() (bool, error), wait func() error) (Release, error) {
	if err := durable.MkdirAll(filepath.Dir(file.Path()), durable.Private); err != nil {
		return nil, err
	}
	release := func() { _ = file.Close() } // the lock ends with the descriptor
	if free, err := try(); free || err != nil {
		return release, err
	}
	if ctx.Err() != nil {
		return nil, errBusy(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	// The kernel's wait cannot be cut short, so a lock that comes too late is given back.
	taken := make(chan error)
	go func() {
		select {
		case taken <- wait():
		case <-ctx.Done():
			release()
		}
	}()
	select {
	case err := <-taken:
		return release, err
	case <-ctx.Done():
		return nil, errBusy(ctx)
	}
}

func errBusy(ctx context.Context) error {
	return memex.Errorf(memex.CodeFailed, "another open-memex is still writing to the store: %w", ctx.Err()).
		WithHint("try again when it has finished")
}
