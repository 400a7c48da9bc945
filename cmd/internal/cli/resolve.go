package cli

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
	"github.com/open-memex/open-memex/review"
)

func resolveCommand() *cli.Command {
	return &cli.Command{
		Name: "resolve", Usage: "List conflicted memories, or merge one field by field", ArgsUsage: "[ID|PATH]",
		Description: examples("A merged file is written and staged. Where both sides changed one field differently, nothing is written until you choose.",
			"open-memex resolve",
			"open-memex resolve --all",
			"open-memex resolve 6YF1KS --take content=theirs"),
		Flags: []cli.Flag{
			listFlag("take", "choose a side, as `FIELD=ours|theirs`; the field of a deletion is file"),
			switchFlag("all", "merge every file that needs no choice"),
			switchFlag("dry-run", "write nothing"),
		},
		Action: action(0, 1, runResolve),
	}
}

func runResolve(c *call) error {
	take, err := submit.ParseTake(c.list("take", ","))
	if err != nil {
		return err
	}
	result, err := submit.Resolve(c.ctx, c.ws, submit.ResolveRequest{Target: c.arg(0), All: c.flags.Bool("all"), Take: take, DryRun: c.flags.Bool("dry-run")})
	if err != nil {
		return err
	}
	err = c.print(result, func(p *printer) {
		if len(result.Files) == 0 {
			p.line("no memory has a conflict")
		}
		for _, file := range result.Files {
			p.conflictedFile(file, c.list("take", ","))
		}
	})
	return failIf(result.Unsettled, exitConflict, err)
}

// conflictedFile repeats in its hint the choices that are already taken.
func (p *printer) conflictedFile(file submit.ConflictedFile, taken []string) {
	switch {
	case file.Error != nil:
		p.line("%s %s", cyan(file.ID), red(file.Error.Message))
		p.hint(file.Error.Hint)
	case file.Deleted:
		p.line("%s is deleted", cyan(file.ID))
	case file.Merged:
		p.line("%s is merged", cyan(file.ID))
	case len(file.Conflicts) == 0:
		p.line("%s merges cleanly with: open-memex resolve %s", cyan(file.ID), file.ID)
	default:
		p.line("%s %s", cyan(file.ID), yellow("needs your choice; nothing was written"))
		for _, conflict := range file.Conflicts {
			p.conflict(file, conflict)
			taken = append(taken, string(conflict.Field)+"=SIDE")
		}
		// Not "ours|theirs": pasted into a shell, that would choose ours.
		p.hint("with ours or theirs for SIDE: open-memex resolve " + string(file.ID) + " --take " + strings.Join(taken, " --take "))
	}
}

func (p *printer) conflict(file submit.ConflictedFile, conflict review.Conflict) {
	missing := "(none)"
	if conflict.Field == review.WholeFile {
		missing = "(no file)"
	}
	p.line("  %s", bold(conflict.Field))
	for _, side := range [][2]string{{"base", conflict.Base}, {"ours (" + file.Ours + ")", conflict.Ours}, {"theirs (" + file.Theirs + ")", conflict.Theirs}} {
		p.line("    %s\n      %s", dim(side[0]+":"), indent(cmp.Or(strings.TrimSpace(side[1]), missing), "      "))
	}
}

func mergeDriverCommand() *cli.Command {
	return &cli.Command{
		Name: "merge-driver", Usage: "Merge one memory for git", ArgsUsage: "BASE OURS THEIRS MARKER-SIZE PATH", Hidden: true,
		Description: examples("Git runs this once `open-memex init --git` has registered it.", "open-memex merge-driver %O %A %B %L %P"),
		Action: bareAction(5, 5, func(c *call) error {
			size, err := strconv.Atoi(c.arg(3))
			if err != nil || size < 1 || size > 1000 {
				return c.usageError("%.40q is not a marker size", c.arg(3))
			}
			clean, err := submit.MergeForGit(c.ctx, submit.DriverCall{Base: c.arg(0), Ours: c.arg(1), Theirs: c.arg(2), MarkerSize: size, Path: c.arg(4)})
			if err != nil || clean {
				return err
			}
			c.notes().line("open-memex: %s needs a person; `open-memex resolve` shows both sides", c.arg(4))
			return exitStatus(exitConflict)
		}),
	}
}
