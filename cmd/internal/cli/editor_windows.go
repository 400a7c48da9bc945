package cli

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"syscall"
)

// editorCommand writes the line itself, since cmd.exe does not read Go's quoting of arguments.
func editorCommand(ctx context.Context, editor, path string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "cmd")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: fmt.Sprintf(`cmd /d /s /c "%s "%s""`, cmp.Or(editor, "notepad"), path)}
	return cmd
}
