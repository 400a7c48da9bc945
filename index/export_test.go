package index

import "time"

// SetClock replaces the clock by which x judges the age of a file.
func (x *Index) SetClock(now func() time.Time) { x.now = now }
