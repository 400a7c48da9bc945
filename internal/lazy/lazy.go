// Package lazy puts off work that would otherwise slow the start of every hook.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles expr when it is first needed.
func Regexp(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
