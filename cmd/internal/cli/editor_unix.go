//go:build !windows

package cli

import (
	"cmp"
	"context"
	"os/exec"
)

func editorCommand(ctx context.Context, editor, path string) *exec.Cmd {
	return exec.CommandContext(ctx, "sh", "-c", cmp.Or(editor, "vi")+` "$@"`, "editor", path)
}
