//go:build !unix

package segment

// mapFile reads instead: Windows cannot delete a file while it is mapped.
func mapFile(path string, _ int, version uint64) (*Segment, error) { return readFile(path, version) }
