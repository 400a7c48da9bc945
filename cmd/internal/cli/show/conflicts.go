package show

import (
	"cmp"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops/conflicts"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

func Resolved(p *Printer, req conflicts.ResolveRequest, result conflicts.Resolved) {
	if len(result.Files) == 0 {
		p.Line("no memory has a conflict")
	}
	for _, file := range result.Files {
		p.conflictedFile(file, slices.Clone(req.Take))
	}
}

// conflictedFile repeats in its hint the choices that are already taken.
func (p *Printer) conflictedFile(file conflicts.ConflictedFile, taken []string) {
	switch {
	case file.Error != nil:
		p.Line("%s %s", cyan(file.ID), red(file.Error.Message))
		p.Hint(file.Error.Hint)
	case file.Deleted:
		p.Line("%s is deleted", cyan(file.ID))
	case file.Merged:
		p.Line("%s is merged", cyan(file.ID))
	case len(file.Conflicts) == 0:
		p.Line("%s merges cleanly with: open-memex resolve %s", cyan(file.ID), file.ID)
	default:
		p.Line("%s %s", cyan(file.ID), yellow("needs your choice; nothing was written"))
		for _, conflict := range file.Conflicts {
			p.conflict(file, conflict)
			taken = append(taken, string(conflict.Field)+"=SIDE")
		}
		// Not "ours|theirs": pasted into a shell, that would choose ours.
		p.Hint("with ours or theirs for SIDE: open-memex resolve " + string(file.ID) + " --take " + strings.Join(taken, " --take "))
	}
}

func (p *Printer) conflict(file conflicts.ConflictedFile, conflict review.Conflict) {
	missing := "(none)"
	if conflict.Field == review.WholeFile {
		missing = "(no file)"
	}
	p.Line("  %s", bold(conflict.Field))
	for _, side := range [][2]string{{"base", conflict.Base}, {"ours (" + file.Ours + ")", conflict.Ours}, {"theirs (" + file.Theirs + ")", conflict.Theirs}} {
		p.Line("    %s\n      %s", dim(side[0]+":"), indent(cmp.Or(strings.TrimSpace(side[1]), missing), "      "))
		if text := file.Successors[memex.ID(strings.TrimSpace(side[1]))]; text != "" {
			p.Line("      %s", indent(text, "      "))
		}
	}
}
