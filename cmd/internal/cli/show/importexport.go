package show

import (
	"fmt"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops/importexport"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/memex"
)

func Imported(p *Printer, req importexport.ImportRequest, result importexport.Imported) {
	defer p.updated(result)
	if req.Path != "" {
		p.imported(result)
		return
	}
	taken, waiting := false, false
	for _, f := range result.Sources {
		about := fmt.Sprintf("%s, %s: %d new, %d here already", textutil.Join(f.Formats, " and "), f.Scope, f.New, f.Known)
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
		about := strings.Join(append([]string{""}, m.Tags...), " #")
		if len(m.AppliesTo) > 0 {
			about += "  for " + strings.Join(m.AppliesTo, ", ")
		}
		if m.Status != memex.Active {
			about += "  " + string(m.Status)
		}
		p.Line("%s  %s  %s", m.Type, dim(m.Scope), dim(about))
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

func (p *Printer) updated(r importexport.Imported) {
	Outdated(p, r.Outdated)
	switch {
	case r.Updated:
		p.Line("retired %s", memoryCount(len(r.Outdated)))
	case len(r.Outdated) > 0:
		p.Hint("to retire these for what their files say now, run the command again with --update")
	}
}

// Outdated lists the memories that their files no longer say.
func Outdated(p *Printer, outdated []importexport.Outdated) {
	why := map[importexport.Change]string{
		importexport.Changed: "changed in", importexport.Gone: "gone from", importexport.Bare: "lacks its context in",
	}
	for _, o := range outdated[:min(len(outdated), mostProblems)] {
		p.Line("%s  %s %s", dim(o.ID), yellow(why[o.Change]), cyan(o.Path))
		was, now := difference(o.Content, o.Replacement)
		if len(o.AppliesTo) > 0 {
			now += "  (for " + strings.Join(o.AppliesTo, ", ") + ")"
		}
		p.Line("  - %s", was)
		if o.Replacement != "" {
			p.Line("  + %s", now)
		}
	}
	if more := len(outdated) - mostProblems; more > 0 {
		p.Line("and %d more; --json lists them all", more)
	}
}

// difference returns a line of each text, from shortly before where the two part.
func difference(a, b string) (string, string) {
	const lead, width = 8, 160
	was, now := strings.Fields(a), strings.Fields(b)
	same := 0
	for same < min(len(was), len(now)) && was[same] == now[same] {
		same++
	}
	if same > 2*lead {
		was, now = append([]string{"…"}, was[same-lead:]...), append([]string{"…"}, now[same-lead:]...)
	}
	return modeltext.Gist(strings.Join(was, " "), width), modeltext.Gist(strings.Join(now, " "), width)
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
