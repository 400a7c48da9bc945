//go:build wine

package main

import _ "unsafe" // for go:linkname

// Wine 8 lacks the call with which os.RemoveAll deletes, and says so with a status
// that Go does not expect. This makes Go delete as it does on FAT or an older Windows.
//
//go:linkname deleteAsOnOlderWindows internal/syscall/windows.TestDeleteatFallback
var deleteAsOnOlderWindows = true
