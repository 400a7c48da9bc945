package web

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestWorkIsCancelledOnlyAfterTheGrace(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		w := newWork(shutdownGrace)
		ctx, done := w.begin(t.Context())
		finish := w.windDown()
		time.Sleep(shutdownGrace - time.Second)
		if ctx.Err() != nil {
			t.Error("cancelled within the grace")
		}
		time.Sleep(2 * time.Second)
		if !errors.Is(ctx.Err(), context.Canceled) {
			t.Errorf("after the grace: %v", ctx.Err())
		}
		done()
		finish()
	})
}
