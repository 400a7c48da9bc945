package lock

import (
	"context"
	"errors"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

func TestAWaiterGetsTheLockOnlyAfterItsRelease(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	release, err := Take(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Take(NoWait(), path); !errors.Is(err, context.Canceled) {
		t.Fatalf("a second Take = %v", err)
	}
	var waiters sync.WaitGroup
	inside := 0 // the race detector cannot see a file lock, so turns holds the count
	turns := make(chan struct{}, 1)
	for range 8 {
		waiters.Go(func() {
			release, err := Take(t.Context(), path)
			if err != nil {
				t.Error(err)
				return
			}
			defer release()
			select {
			case turns <- struct{}{}:
				inside++
				time.Sleep(time.Millisecond)
				<-turns
			default:
				t.Error("two hold the lock")
			}
		})
	}
	release()
	waiters.Wait()
	if inside != 8 {
		t.Errorf("%d of 8 got the lock", inside)
	}
}

func TestALockThatComesTooLateIsGivenBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	release, err := Share(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	brief, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := Take(brief, path); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("Take beside a sharer = %v", err)
	}
	release()
	if release, err = Take(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	release()
}
