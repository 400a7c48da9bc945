package show

import (
	"fmt"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops/check"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/memex"
)

func Checked(p *Printer, req check.Request, report check.Report) {
	switch req.Format {
	case "markdown":
		p.summary(req, report)
	case "github":
		for _, problem := range report.Problems {
			p.annotation(problem)
		}
	default:
		for _, problem := range report.Problems {
			p.diagnostic(problem)
		}
	}
	p.Line("%s checked: %s, %s", textutil.Plural(report.Checked, "repository memory", "repository memories"),
		textutil.Plural(report.Count(memex.SeverityError), "error", "errors"),
		textutil.Plural(report.Count(memex.SeverityWarning), "warning", "warnings"))
}

// diagnostic prints a problem as compilers do, so that editors can jump to it.
func (p *Printer) diagnostic(problem memex.Problem) {
	p.Line("%s:%d: %s %s", bold(problem.Path), problem.Line, severity(problem), problem.Message)
	p.Text("  ")
	p.Hint(problem.Hint)
}

// annotation prints a workflow command of GitHub Actions. The escapes keep a
// file's name or text from ending it and starting another.
func (p *Printer) annotation(problem memex.Problem) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer(":", "%3A", ",", "%2C")
	p.Line("::%s file=%s,line=%d,title=open-memex::%s", problem.Severity,
		property.Replace(data.Replace(problem.Path)), problem.Line, data.Replace(problem.Message+"\nhint: "+problem.Hint))
}

// summary prints Markdown for a job's summary or a comment, which hosts limit in size.
func (p *Printer) summary(req check.Request, report check.Report) {
	const most = 40
	if req.Base != "" {
		p.Line("## Memories that bear on this change\n")
		if len(report.Bearing) == 0 {
			p.Line("None.")
		}
		for _, b := range report.Bearing[:min(most, len(report.Bearing))] {
			p.Line("- %s (%s, %s)", markdownText(b.Text), markdownCode(string(b.ID)), b.State)
			for _, why := range b.Why {
				p.Line("  - %s", markdownText(why))
			}
		}
		p.more(len(report.Bearing) - most)
	}
	if len(report.Problems) > 0 {
		p.Line("## Findings\n")
		for _, problem := range report.Problems[:min(most, len(report.Problems))] {
			place := markdownCode(fmt.Sprint(problem.Path, ":", problem.Line))
			p.Line("- %s **%s**: %s", place, string(problem.Severity), markdownText(problem.Message))
		}
		p.more(len(report.Problems) - most)
	}
}

func (p *Printer) more(left int) {
	if left > 0 {
		p.Line("- and %d more; `--json` lists them all", left)
	}
	p.Line("")
}

// markdownText keeps text from becoming markup, a link or a mention. Its own `code` stays code.
func markdownText(text string) string {
	escape := strings.NewReplacer(`\`, `\\`, "*", `\*`, "[", `\[`, "]", `\]`, "~", `\~`, "$", `\$`, "#", `\#`,
		"&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@&#8203;", "://", ":&#8203;//", "www.", "www&#8203;.",
		" _", ` \_`, "_ ", `\_ `)
	parts := strings.Split(strings.Join(strings.Fields(text), " "), "`")
	for i, part := range parts {
		switch {
		case i%2 == 0:
			parts[i] = escape.Replace(part)
		case i == len(parts)-1 || part == "" || parts[i-1] == "" && i > 1:
			parts[i] = "'" + escape.Replace(part)
		default:
			parts[i] = markdownCode(part)
		}
	}
	return strings.Join(parts, "")
}

func markdownCode(text string) string {
	return "`" + strings.NewReplacer("`", "'", "\n", " ").Replace(text) + "`"
}
