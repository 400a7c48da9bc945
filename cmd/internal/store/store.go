// Package store knows where memories lie and who may see them, and is the only
// code that writes them.
//
// A Store lives as long as the process, and opens a Workspace for each request.
// A Workspace reads. Only the Tx of its Update can write.
package store

import (
	"errors"
	"os"
	"sync"
	"time"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// MaxRequestBytes bounds what any front end reads for one request. The
// operations apply their own, lower limits.
const MaxRequestBytes = 4 << 20

// Config is all that a Store takes from outside. The zero value suits a command.
type Config struct {
	// Home is the data directory, unless the environment is to say.
	Home string
	// Getenv and Now are the process's own unless set.
	Getenv func(string) string
	Now    func() time.Time
	// Server is set in a long-lived process, which watches for changes rather than scanning.
	Server bool
	// Progress, if set, is told how far an index rebuild, or the making of vectors, has come.
	Progress func(done, total int)
	// Step, if set, is called before each step of a write, and fails it with its error.
	Step func() error
}

// Store holds what outlives a request. It is safe for concurrent use.
type Store struct {
	config Config

	mu      sync.Mutex
	indexes map[string]*index.Index // by cache directory

	modelMu sync.Mutex
	model   openModel
	idler   idler
}

// Open does no I/O.
func Open(config Config) *Store {
	if config.Getenv == nil {
		config.Getenv = os.Getenv
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	if config.Step == nil {
		config.Step = func() error { return nil }
	}
	return &Store{config: config, indexes: map[string]*index.Index{}}
}

func (s *Store) index(dir memex.Dir, cacheDir string) *index.Index {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.indexes[cacheDir] == nil {
		s.indexes[cacheDir] = index.New(dir, cacheDir, index.Options{Watch: s.config.Server, Progress: s.config.Progress})
	}
	return s.indexes[cacheDir]
}

// Close releases the indexes. Every Workspace must be closed first.
func (s *Store) Close() error {
	s.idler.restart(nil)
	s.idler.working.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	var err error
	for _, ix := range s.indexes {
		err = errors.Join(err, ix.Close())
	}
	clear(s.indexes)
	return err
}
