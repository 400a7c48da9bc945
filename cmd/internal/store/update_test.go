package store_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/lock"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
	"github.com/open-memex/open-memex/memex"
)

func put(at memex.Location, id memex.ID) func(*store.Tx) error {
	return func(tx *store.Tx) error {
		_, err := tx.Put(at, memex.Memory{ID: id, Content: "Text of " + string(id)})
		return err
	}
}

func TestAnUpdateThatFailsWritesNothing(t *testing.T) {
	t.Parallel()
	s, regret := storetest.New(t), errors.New("regret")
	err := s.Open().Update(t.Context(), memex.Project, func(tx *store.Tx) error {
		if err := put(memex.InOutbox, "cents")(tx); err != nil {
			return err
		}
		if _, err := tx.Find("cents"); err != nil {
			t.Errorf("a Tx cannot read what it wrote: %v", err)
		}
		return regret
	})
	if _, findErr := s.Open().Find("cents"); !errors.Is(err, regret) || !memex.HasCode(findErr, memex.CodeNotFound) {
		t.Errorf("Update = %v, then Find = %v", err, findErr)
	}
}

func TestChangeChecksTheRevision(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	seen := s.Put(memex.InOutbox, memex.Memory{ID: "cents", Content: "Amounts are cents"})
	current := s.Put(memex.InOutbox, memex.Memory{ID: "cents", Content: "Amounts are int64 cents"})
	calls := 0
	count := func(*store.Tx, memex.File) error { calls++; return nil }
	err := s.Open().Change(t.Context(), store.Ref{ID: "cents", Revision: seen.Revision()}, count)
	if calls != 0 || memex.Explain(err).Revision != current.Revision() {
		t.Errorf("an old revision gave %v", err)
	}
	err = s.Open().Change(t.Context(), store.Ref{ID: "cents", Revision: current.Revision()}, count)
	if calls != 1 || err != nil {
		t.Errorf("the current revision gave %v", err)
	}
}

func TestRefusedWrites(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	for name, c := range map[string]struct {
		opts   store.Options
		locked memex.Scope
		at     memex.Location
		want   memex.Code
	}{
		"read-only":            {store.Options{Access: store.Access{ReadOnly: true}}, memex.Both, memex.InOutbox, memex.CodeForbidden},
		"another scope":        {store.Options{Access: store.Access{Scope: memex.Project}}, memex.Both, memex.InPersonal, memex.CodeForbidden},
		"not locked":           {store.Options{}, memex.Project, memex.InPersonal, memex.CodeState},
		"a read-only source":   {store.Options{}, memex.Project, source.Waiting, memex.CodeState},
		"an agent in the home": {store.Options{Agent: true, Dir: s.Env["HOME"]}, memex.Project, memex.InOutbox, memex.CodeNoProject},
	} {
		if err := s.OpenAs(c.opts).Update(t.Context(), c.locked, put(c.at, "cents")); !memex.HasCode(err, c.want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnUpdateWithinAnotherFailsAtOnce(t *testing.T) {
	t.Parallel()
	err := storetest.New(t).Open().Update(t.Context(), memex.Project, func(tx *store.Tx) error {
		return tx.Update(t.Context(), memex.Project, put(memex.InOutbox, "cents"))
	})
	if err == nil || !strings.Contains(err.Error(), "within another") {
		t.Errorf("got %v", err)
	}
}

func TestPutMasksSecrets(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	f := s.Put(memex.InPersonal, memex.Memory{Content: "The door code is <private>4711</private>", Tags: []string{"door"}})
	if data, err := os.ReadFile(f.Path); err != nil || strings.Contains(string(data), "4711") {
		t.Errorf("the file holds %q, %v", data, err)
	}
}

func TestAWriterWaitsOnlyForItsOwnSource(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	other := store.Options{Dir: t.TempDir()}
	err := s.Open().Update(t.Context(), memex.Project, func(*store.Tx) error {
		if err := s.Open().Update(lock.NoWait(), memex.Project, put(memex.InOutbox, "same")); !errors.Is(err, context.Canceled) {
			t.Errorf("a second writer to the project got %v", err)
		}
		return errors.Join(
			s.Open().Update(lock.NoWait(), memex.Personal, put(memex.InPersonal, "mine")),
			s.OpenAs(other).Update(lock.NoWait(), memex.Project, put(memex.InOutbox, "theirs")),
		)
	})
	if err != nil {
		t.Error(err)
	}
}

func TestAWriterWaitsForTheFirstRelease(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	release, err := lock.Take(t.Context(), filepath.Join(s.Home, "lock"))
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	if err := s.Open().Update(lock.NoWait(), memex.Personal, put(memex.InPersonal, "mine")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestWritersAtOnceLoseNoChange(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	s.Put(memex.InOutbox, memex.Memory{ID: "cents", Content: "Amounts are cents"})
	shared := store.Open(s.Config())
	defer shared.Close()
	var writers sync.WaitGroup
	for n := range 16 {
		writers.Go(func() {
			ws, err := shared.Workspace(t.Context(), store.Options{Dir: s.Dir})
			if err != nil {
				t.Error(err)
				return
			}
			defer ws.Close()
			err = ws.Change(t.Context(), store.Ref{ID: "cents"}, func(tx *store.Tx, f memex.File) error {
				f.Tags = append(f.Tags, fmt.Sprint("tag", n))
				_, err := tx.Put(f.Location, f.Memory)
				return err
			})
			if _, readErr := ws.Snapshot(memex.Both); err != nil || readErr != nil {
				t.Error(err, readErr)
			}
		})
	}
	writers.Wait()
	if tags := s.Get("cents").Tags; len(tags) != 16 {
		t.Errorf("the tags are %v", tags)
	}
}
