package show

import (
	"path/filepath"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/setup"
)

func Setup[Request any](p *Printer, _ Request, result setup.Result) {
	p.Changes(result)
	p.Notes().problems(result.Problems)
	switch {
	case len(result.Changes) == 0 && !result.Failed():
		p.Line("nothing to change")
	case result.DryRun:
		p.Line("dry run: nothing was changed")
	}
	if len(result.Next) > 0 && !result.DryRun {
		p.Line("\n%s", bold("Left for you"))
		for _, step := range result.Next {
			p.Line("  %s", step)
		}
	}
}

// Changes lists files by what they are for. Before the fact, it shows the changed lines too.
func (p *Printer) Changes(result setup.Result) {
	heading := ""
	for _, change := range result.Changes {
		if change.For != heading {
			heading = change.For
			p.Line("%s", bold(heading))
		}
		path := change.Path
		if relative, err := filepath.Rel(result.Root, path); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
		p.Line("  %-6s %s %s", change.Action, cyan(path), dim("("+change.Holds+")"))
		if result.DryRun {
			p.changedLines(change.Diff)
		} else if change.Diff != "" {
			p.Line("         %s", dim("backup: "+change.Backup))
		}
	}
}

func (p *Printer) changedLines(diff string) {
	for line := range strings.Lines(diff) {
		style := green
		if line[0] == '-' {
			style = red
		}
		p.Line("    %s", style(strings.TrimSuffix(line, "\n")))
	}
}

func Diagnosis(p *Printer, _ ops.None, diagnosis setup.Diagnosis) {
	styles := map[setup.Status]func(any) styled{setup.StatusOK: green, setup.StatusWarning: yellow, setup.StatusError: red}
	for _, check := range diagnosis.Checks {
		p.Line("%-7s  %-17s  %s", styles[check.Status](check.Status), check.Name, check.Detail)
		if check.Repair != "" {
			p.Line("%-26s  %s %s", "", dim("repair:"), check.Repair)
		}
	}
}
