// Package long keeps `go test ./...` quick. The build tag long, which .ci/run sets, adds the rest.
package long

import "testing"

// Only skips a test that takes many seconds, unless the tag is set.
func Only(t testing.TB) {
	t.Helper()
	if !tagged {
		t.Skip("this runs with -tags long")
	}
}

// Lacks skips a test for want of something. With the tag it fails, so that CI passes over nothing.
func Lacks(t testing.TB, what string) {
	t.Helper()
	if tagged {
		t.Fatal("this needs", what)
	}
	t.Skip("this needs", what)
}
