// Package store is the one gateway between the front ends and the store.
//
// A Gateway lives as long as the process and opens a Workspace for each
// request. The Workspace knows where memories lie and who may see them, and
// holds the one write path. The operations themselves are functions in the
// sub-packages, one package for each capability: a typed request goes in, a
// typed result comes out, and nothing is printed.
package store

import (
	"errors"
	"sync"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// MaxRequestBytes bounds what any front end reads for one request. The
// operations apply their own, lower limits.
const MaxRequestBytes = 4 << 20

// Gateway holds what outlives a request. It is safe for concurrent use.
type Gateway struct {
	indexOptions index.Options
	// writer queues this process's writers, so that only one polls the lock file.
	writer chan struct{}

	mu      sync.Mutex
	indexes map[string]*index.Index // by cache directory
}

// GatewayOptions describe the process that a Gateway serves.
type GatewayOptions struct {
	// Server is set in a long-lived process, which watches for changes rather than scanning.
	Server bool
	// Progress, if set, is told how far an index rebuild has come.
	Progress func(done, total int)
}

// NewGateway does no I/O.
func NewGateway(opts GatewayOptions) *Gateway {
	return &Gateway{
		indexOptions: index.Options{Watch: opts.Server, Progress: opts.Progress},
		writer:       make(chan struct{}, 1),
		indexes:      map[string]*index.Index{},
	}
}

func (g *Gateway) index(dir memex.Dir, cacheDir string) *index.Index {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.indexes[cacheDir] == nil {
		g.indexes[cacheDir] = index.New(dir, cacheDir, g.indexOptions)
	}
	return g.indexes[cacheDir]
}

// Close releases the indexes. Every Workspace must be closed first.
func (g *Gateway) Close() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	var err error
	for _, ix := range g.indexes {
		err = errors.Join(err, ix.Close())
	}
	clear(g.indexes)
	return err
}
