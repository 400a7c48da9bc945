// Package crashtest shows that each operation happens whole or not at all. It
// fails each of its steps on the file system in turn, and stops it at each.
package crashtest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/open-memex/open-memex/cmd/internal/sandbox/long"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
)

var seed = flag.Uint64("seed", 1, "chooses the rest of the store, and the second faults")

// trial is one operation, with what it finds and what it should leave.
type trial struct {
	*storetest.Store
	operation
	t      *testing.T
	random *rand.Rand

	start         image
	before, after string
	// crashes has the files as they are ahead of each step.
	crashes []image
}

func TestEachOperationHappensWholeOrNotAtAll(t *testing.T) {
	for name, op := range operations() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if name != "supersede" && name != "forget" {
				long.Only(t)
			}
			r := rehearse(t, op)
			t.Logf("%d steps; replay with -seed %d", len(r.crashes), *seed)
			t.Run("failure", r.failEachStep)
			t.Run("crash", r.crashAtEachStep)
		})
	}
}

func rehearse(t *testing.T, op operation) *trial {
	r := &trial{Store: storetest.NewRepo(t), operation: op, t: t, random: rand.New(rand.NewPCG(*seed, 0))}
	furnish(r.Store, r.random)
	if op.prepare != nil {
		op.prepare(r.Store)
	}
	r.before = r.state()
	r.start = capture(t, r.Store)
	r.crashes = r.film(r.run, func() bool { return true })
	r.after = r.state()
	if r.after == r.before || len(r.crashes) == 0 {
		t.Fatal("the operation changed nothing through the store")
	}
	return r
}

func (r *trial) state() string {
	if r.commits {
		return state(r.t, r.Store) + gitState(r.Store)
	}
	return state(r.t, r.Store)
}

func (r *trial) with(step func() error, request func(*store.Workspace) error) error {
	r.Step = step
	defer func() { r.Step = nil }()
	return r.Try(request)
}

// film runs a request, and returns the files as they were ahead of the steps that are wanted.
func (r *trial) film(request func(*store.Workspace) error, wanted func() bool) (images []image) {
	keep := func() error {
		if wanted() {
			images = append(images, capture(r.t, r.Store))
		}
		return nil
	}
	if err := r.with(keep, request); err != nil {
		r.t.Fatal(err)
	}
	return images
}

// outcome names what the next command finds.
func (r *trial) outcome() string {
	switch got := r.state(); got {
	case r.before:
		return "none"
	case r.after:
		return "all"
	default:
		return fmt.Sprintf("a part:\n%s", diff.Diff("all", []byte(r.after), "got", []byte(got)))
	}
}

func (r *trial) failEachStep(t *testing.T) {
	for failing := range r.crashes {
		r.start.restore(t, r.Store)
		// Some disks stay full, so that the way back fails too.
		lasting, step := r.random.IntN(3) == 0, -1
		err := r.with(func() error {
			step++
			if step == failing || lasting && step > failing {
				return syscall.ENOSPC
			}
			return nil
		}, r.run)
		switch got := r.outcome(); {
		case got == "all" && (err == nil || lasting):
		case got == "none" && err != nil:
		default:
			t.Fatalf("step %d fails (lasting: %v); the operation returns %v, and leaves %s", failing, lasting, err, got)
		}
	}
}

func (r *trial) crashAtEachStep(t *testing.T) {
	repeated := r.random.IntN(len(r.crashes))
	for step, crash := range r.crashes {
		crash.restore(t, r.Store)
		r.crashInRepair(t)
		got := r.outcome()
		if got != "all" && got != "none" {
			t.Fatalf("a crash ahead of step %d leaves %s", step, got)
		}
		if got == "none" && step == repeated {
			if err := r.Try(r.run); err != nil || r.outcome() != "all" {
				t.Fatalf("after a crash ahead of step %d, a second try returns %v, and leaves %s", step, err, r.outcome())
			}
		}
	}
}

// crashInRepair sometimes stops the next command too, while it repairs what the last one left.
func (r *trial) crashInRepair(t *testing.T) {
	left := r.random.IntN(30)
	last := func() bool {
		left--
		return left == 0
	}
	for _, crash := range r.film(func(*store.Workspace) error { return nil }, last) {
		crash.restore(t, r.Store)
	}
}
