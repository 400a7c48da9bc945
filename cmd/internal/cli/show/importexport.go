package show

import (
	"fmt"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops/importexport"
)

func Imported(p *Printer, req importexport.ImportRequest, result importexport.Imported) {
	if req.Path != "" {
		p.imported(result)
		return
	}
	taken, waiting := false, false
	for _, f := range result.Sources {
		about := fmt.Sprintf("%s, %s: %d new, %d here already", join(f.Formats, " and "), f.Scope, f.New, f.Known)
		p.Line("%s  %s", cyan(f.Path), dim(about))
		taken = taken || f.Taken
		waiting = waiting || !f.Taken && f.New > 0
	}
	if taken {
		p.imported(result)
	} else {
		p.Notes().firstProblems(result.Problems)
	}
	switch {
	case len(result.Sources) == 0:
		p.Line("found nothing to import")
		p.Hint("name a file, a folder or - for standard input: open-memex import PATH")
	case waiting:
		p.Hint("take them all with `open-memex import --yes`; --dry-run shows what would come in")
	}
}

func (p *Printer) imported(r importexport.Imported) {
	for _, m := range r.Memories {
		p.Line("%s  %s  %s", m.Type, dim(m.Scope), dim(strings.Join(append([]string{""}, m.Tags...), " #")))
		p.Line("  %s", indent(m.Content, "  "))
	}
	p.Notes().firstProblems(r.Problems)
	verb := "imported"
	if r.DryRun {
		verb = "would import"
	}
	p.Text("%s %s", verb, memoryCount(r.Imported))
	if r.Personal > 0 {
		p.Text(" (%d personal)", r.Personal)
	}
	if r.Skipped > 0 {
		p.Text(", skipped %d", r.Skipped)
	}
	if r.Refused > 0 {
		p.Text(", %s", red(fmt.Sprintf("refused %d", r.Refused)))
	}
	p.Line("")
	p.redacted(r.Redacted)
	if r.Unreviewed > 0 {
		p.Line("%s had a review record, which only --keep-review keeps", memoryCount(r.Unreviewed))
	}
	if r.Imported > r.Personal && !r.DryRun {
		p.Hint("they are private drafts: read them with `open-memex list`, share them with `open-memex submit --all`")
	}
}

// Exported prints nothing of an export that went straight to standard output.
func Exported(p *Printer, _ importexport.ExportRequest, result importexport.Exported) {
	if result.Path != "" {
		p.Line("exported %s (%d personal) to %s", memoryCount(result.Exported), result.Personal, result.Path)
	}
	for _, line := range result.Memories {
		p.Text("%s", string(line))
	}
}
