package show

import (
	"io"
	"os"

	"golang.org/x/sys/windows"
)

// takesEscapes asks a console to read escape sequences, which the older one otherwise prints.
func takesEscapes(out io.Writer) bool {
	file, ok := out.(*os.File)
	if !ok {
		return false
	}
	console := windows.Handle(file.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
