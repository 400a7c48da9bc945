package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/check"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name: "check", Aliases: []string{"audit"}, Usage: "Find broken, secret, private and doubtful memory files",
		Description: examples("Exits with 2 if there is an error, and with 0 if there are only warnings.",
			"open-memex check", "open-memex check --base origin/main --format github"),
		Flags: []cli.Flag{
			stringFlag("base", "also say what a reviewer should know of the change since `REF`"),
			&cli.StringFlag{Name: "format", Usage: "`FORMAT`: text, or github for annotations in Actions", DefaultText: "text"},
		},
		Action: action(0, 0, runCheck),
	}
}

func runCheck(c *call) error {
	format, err := store.Optional("format", c.flags.String("format"), []string{"text", "github"})
	if err != nil {
		return err
	}
	report, err := check.Run(c.ctx, c.ws, check.Request{Base: c.flags.String("base")})
	if err != nil {
		return err
	}
	failures := report.Count(memex.SeverityError)
	err = c.print(report, func(p *printer) {
		for _, problem := range report.Problems {
			if format == "github" {
				p.annotation(problem)
			} else {
				p.diagnostic(problem)
			}
		}
		p.line("%s checked: %s, %s", store.Plural(report.Checked, "repository memory", "repository memories"),
			store.Plural(failures, "error", "errors"), store.Plural(report.Count(memex.SeverityWarning), "warning", "warnings"))
	})
	return failIf(failures > 0, exitFailed, err)
}

// diagnostic prints a problem as compilers do, so that editors can jump to it.
func (p *printer) diagnostic(problem memex.Problem) {
	severity := yellow(problem.Severity + ":")
	if problem.Severity == memex.SeverityError {
		severity = red(problem.Severity + ":")
	}
	p.line("%s:%d: %s %s", bold(problem.Path), problem.Line, severity, problem.Message)
	p.text("  ")
	p.hint(problem.Hint)
}

// annotation prints a workflow command of GitHub Actions. The escapes keep a
// file's name or text from ending it and starting another.
func (p *printer) annotation(problem memex.Problem) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer(":", "%3A", ",", "%2C")
	p.line("::%s file=%s,line=%d,title=open-memex::%s", problem.Severity,
		property.Replace(data.Replace(problem.Path)), problem.Line, data.Replace(problem.Message+"\nhint: "+problem.Hint))
}
