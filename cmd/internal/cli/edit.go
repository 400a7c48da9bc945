package cli

import (
	"cmp"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/memex"
)

func editCommand() *cli.Command {
	return &cli.Command{
		Name: "edit", Usage: "Change a memory in place", ArgsUsage: "ID [TEXT]",
		Description: examples("With no text or flag, the file opens in $VISUAL or $EDITOR. New text needs a new approval.",
			"open-memex edit 6YF1KS", `open-memex edit 6YF1KS "Amounts are int64 cents" --tag money,db`),
		Flags: slices.Concat(labelFlags(), weightFlags(), []cli.Flag{
			stringFlag("revision", "refuse if the memory is no longer at `REVISION`"),
		}),
		Action: action(1, unlimited, runEdit),
	}
}

func runEdit(c *call) error {
	edit := editInEditor
	if len(c.args) > 1 || slices.ContainsFunc(slices.Concat(labelFlags(), weightFlags()), func(f cli.Flag) bool { return c.flags.IsSet(f.Names()[0]) }) {
		edit = editFields
	}
	edited, err := edit(c)
	if err != nil {
		return err
	}
	return c.print(edited, func(p *printer) {
		p.memory(edited.View)
		p.redacted(edited.Redacted)
		p.uncommitted(edited.ID, edited.Location)
	})
}

func editFields(c *call) (memories.Edited, error) {
	req := memories.EditRequest{
		ID: c.arg(0), Revision: memex.Revision(c.flags.String("revision")), Type: c.flags.String("type"),
		Tags: c.tags(), Aliases: c.list("aliases", ";"),
		Origin: c.flags.String("origin"), Importance: c.optionalInt("importance"), Expires: c.flags.String("expires"),
	}
	if len(c.args) > 1 {
		content, err := c.text(1)
		if err != nil {
			return memories.Edited{}, err
		}
		req.Content = &content
	}
	return memories.Edit(c.ctx, c.ws, req)
}

// editInEditor works on a private copy, which stays if the edit is refused.
func editInEditor(c *call) (memories.Edited, error) {
	source, err := memories.Checkout(c.ws, c.arg(0))
	if err != nil {
		return memories.Edited{}, err
	}
	source.Revision = cmp.Or(memex.Revision(c.flags.String("revision")), source.Revision)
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
	cmd := exec.CommandContext(c.ctx, "sh", "-c", cmp.Or(editor, "vi")+` "$@"`, "editor", path)
	if runtime.GOOS == "windows" {
		cmd = exec.CommandContext(c.ctx, "cmd", slices.Concat([]string{"/c"}, strings.Fields(cmp.Or(editor, "notepad")), []string{path})...)
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.streams.In, c.streams.Err, c.streams.Err
	if err := cmd.Run(); err != nil {
		return memex.Errorf(memex.CodeFailed, "the editor failed, and nothing was changed: %w", err).WithHint("check $VISUAL and $EDITOR")
	}
	return nil
}
