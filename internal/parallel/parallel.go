// Package parallel spreads many small jobs over all cores.
package parallel

import (
	"runtime"
	"sync"
)

// For calls do with each index below n, and waits for all the calls.
func For(n int, do func(i int)) {
	var group sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for first := range workers {
		group.Go(func() {
			for i := first; i < n; i += workers {
				do(i)
			}
		})
	}
	group.Wait()
}
