package store

import (
	"context"
	"sync"
	"time"
)

// idler makes a server's missing vectors once no request has come for a moment.
type idler struct {
	mu      sync.Mutex
	cancel  context.CancelFunc
	working sync.WaitGroup
}

// restart ends what is being done, and waits anew before it does work, if that is set.
func (i *idler) restart(work func(context.Context)) {
	const moment = time.Second
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.cancel != nil {
		i.cancel()
	}
	if work == nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	i.cancel = cancel
	i.working.Go(func() {
		select {
		case <-ctx.Done():
		case <-time.After(moment):
			work(ctx)
		}
	})
}

func (s *Store) embedWhenIdle(opts Options) {
	s.idler.restart(func(ctx context.Context) {
		if w, err := s.workspace(ctx, opts); err == nil {
			w.Embed(ctx)
			w.Close()
		}
	})
}
