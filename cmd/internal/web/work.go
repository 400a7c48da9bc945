package web

import (
	"context"
	"sync"
	"time"
)

// work is the operations in hand. One can outlive its connection, and must not
// be left half done when the process ends.
type work struct {
	grace   time.Duration
	running sync.RWMutex // each operation is a reader
	allowed context.Context
	cutOff  context.CancelFunc
}

func newWork(grace time.Duration) *work {
	allowed, cutOff := context.WithCancel(context.Background())
	return &work{grace: grace, allowed: allowed, cutOff: cutOff}
}

// begin returns the context of one operation, which calls done at its end.
func (w *work) begin(ctx context.Context) (_ context.Context, done func()) {
	w.running.RLock()
	ctx, cancel := context.WithTimeout(ctx, workTimeout)
	detach := context.AfterFunc(w.allowed, cancel)
	return ctx, func() {
		detach()
		cancel()
		w.running.RUnlock()
	}
}

// windDown cancels what still runs after the grace. finish waits for all of it, and admits no more.
func (w *work) windDown() (finish func()) {
	time.AfterFunc(w.grace, w.cutOff)
	return w.running.Lock
}
