//go:build !windows

package show

import "io"

func takesEscapes(out io.Writer) bool { return IsTerminal(out) }
