package cli

import (
	"cmp"
	"os"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/memex"
)

// wantsEditor reports whether edit was given nothing to change.
func (c *call) wantsEditor() bool {
	changes := func(flag string) bool { return flag != "revision" && !isGlobal(flag) }
	return len(c.args) == 1 && !slices.ContainsFunc(c.flags.LocalFlagNames(), changes)
}

// editInEditor works on a private copy, which stays if the edit is refused.
func (c *call) editInEditor(req memories.EditRequest) (memories.Edited, error) {
	source, err := memories.Checkout(c.ws, req.ID)
	if err != nil {
		return memories.Edited{}, err
	}
	source.Revision = cmp.Or(req.Revision, source.Revision)
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"))
	if editor == "" && !c.interactive() {
		return memories.Edited{}, c.usageError("there is no terminal for an editor; give the new text or a flag")
	}
	file, err := os.CreateTemp("", "open-memex-"+string(source.ID)+"-*.yaml")
	if err != nil {
		return memories.Edited{}, err
	}
	_, err = file.Write(source.YAML)
	if err = cmp.Or(err, file.Close()); err == nil {
		err = runEditor(c, editor, file.Name())
	}
	if err == nil {
		source.YAML, err = os.ReadFile(file.Name())
	}
	if err != nil {
		_ = os.Remove(file.Name()) // it holds no edit worth keeping
		return memories.Edited{}, err
	}
	edited, err := memories.Rewrite(c.ctx, c.ws, source)
	if err != nil {
		refusal := memex.Explain(err)
		return memories.Edited{}, refusal.WithHint("%s; your edit is kept in %s", refusal.Hint, file.Name())
	}
	return edited, os.Remove(file.Name())
}

// runEditor goes through the shell as git does, since the setting may hold flags.
func runEditor(c *call, editor, path string) error {
	cmd := editorCommand(c.ctx, editor, path)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.streams.In, c.streams.Err, c.streams.Err
	if err := cmd.Run(); err != nil {
		return memex.Errorf(memex.CodeFailed, "the editor failed, and nothing was changed: %w", err).WithHint("check $VISUAL and $EDITOR")
	}
	return nil
}
